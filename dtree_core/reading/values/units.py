"""What is written around a number: a currency, a unit such as % or kg, or a multiplier such as K."""

import re
from collections import Counter
from collections.abc import Sequence

import pandas as pd

MULTIPLIERS = frozendict(
    {"k": 3, "K": 3, "thousand": 3, "万": 4, "萬": 4, "M": 6, "mn": 6, "million": 6, "亿": 8, "億": 8}
    | {"B": 9, "bn": 9, "billion": 9, "trillion": 12}
)
"""Each one's power of ten."""
_MONEY_MULTIPLIERS = frozendict({**MULTIPLIERS, "m": 6, "MM": 6, "b": 9})

_CODES = (  # ISO 4217's currencies, and RMB and CFA
    "AED|AFN|ALL|AMD|ANG|AOA|ARS|AUD|AWG|AZN|BAM|BBD|BDT|BGN|BHD|BIF|BMD|BND|BOB|BRL|BSD|BTN|BWP|BYN|BZD|"
    "CAD|CDF|CFA|CHF|CLP|CNY|COP|CRC|CUP|CVE|CZK|DJF|DKK|DOP|DZD|EGP|ERN|ETB|EUR|FJD|FKP|GBP|GEL|GHS|GIP|"
    "GMD|GNF|GTQ|GYD|HKD|HNL|HRK|HTG|HUF|IDR|ILS|INR|IQD|IRR|ISK|JMD|JOD|JPY|KES|KGS|KHR|KMF|KPW|KRW|KWD|"
    "KYD|KZT|LAK|LBP|LKR|LRD|LSL|LYD|MAD|MDL|MGA|MKD|MMK|MNT|MOP|MRU|MUR|MVR|MWK|MXN|MYR|MZN|NAD|NGN|NIO|"
    "NOK|NPR|NZD|OMR|PAB|PEN|PGK|PHP|PKR|PLN|PYG|QAR|RMB|RON|RSD|RUB|RWF|SAR|SBD|SCR|SDG|SEK|SGD|SHP|SLE|"
    "SLL|SOS|SRD|SSP|STN|SVC|SYP|SZL|THB|TJS|TMT|TND|TOP|TRY|TTD|TWD|TZS|UAH|UGX|USD|UYU|UZS|VES|VND|VUV|"
    "WST|XAF|XCD|XCG|XOF|XPF|YER|ZAR|ZMW|ZWG|ZWL"
)
_SHORT_NAMES = r"(?:Rs|Rp|[Kk]r|S?Fr|[KTU][Ss]h|Tk|руб|грн|лв)\.?|FCFA|zł|Kč|TL|RM|R(?= )|[元円원đ]"
_CURRENCY = rf"(?:[A-Z]{{0,3}}[$£¥]|[₠-⃀฿৳＄￥￡]|{_CODES}|{_SHORT_NAMES})"
_ANY_MULTIPLIER = "|".join(sorted(_MONEY_MULTIPLIERS, key=len, reverse=True))
_SURE_MULTIPLIER = rf"[0-9](?:[kKM]| ?(?:{'|'.join(sorted(set(MULTIPLIERS) - set('KMB')))}))\)?$"
"""Alone, 12B may be a flat, and 290 K a temperature."""
_MEASURE = (
    r"(?:[kmµ]?g|[kcmµn]?m[²³23]?|[mc]?[lL]|[mµn]?s|[hdtyp]|[%‰¢'\"′″]|°[CF]?|[KMGT]i?[Bb](?:ps)?|[kMG]?(?:Wh?|Hz)|"
    r"km/h|m/s|(?i:kgs?|km|cm|lbs?|oz|ft|in|mi|mph|k?cal|"
    r"(?:sec|second|min|minute|hr|hour|day|wk|week|mo|month|yr|year|mile|gram|byte|cent)s?))"
)
_WORD = r"(?:[%％‰¢]|°[CF]?|(?:/|(?:sq|cu|fl)\.? )?[^\W\d_](?:[^\W\d_]|/){0,11}(?:(?<=m)[23])?\.?)"
_DIGITS = r"[.,]?\d(?:[\d.,'’ ]*\d)?"
# Other letters in front are a currency only before a sum: Ksh 5.00, but not INV 001.
_BEFORE = rf"{_CURRENCY}|(?:[A-Za-z]{{2,3}}\.?|S/\.?)(?= ?[0-9][0-9.,]*[.,][0-9]{{2,3}}$)"
_WRITTEN = re.compile(
    rf"[-+−(]?(?P<before>{_BEFORE})? ?[-+−(]?{_DIGITS}(?:[.,][-–])?\)?"
    rf"(?:(?: ?(?:{_ANY_MULTIPLIER}))? ?(?P<after>{_CURRENCY})(?!\w))?(?P<word> ?{_WORD})?\)?"
)
_KNOWN_UNIT = rf"(?:{_MEASURE}|{_CURRENCY}|{_ANY_MULTIPLIER})"
_AMOUNT = re.compile(
    rf"[-+−(~≈]?(?:{_BEFORE})? ?[-+−(]?(?:{_DIGITS} ?{_KNOWN_UNIT} ?){{0,3}}(?:{_DIGITS})?[-)]?"
    rf"|{_CURRENCY} ?{_DIGITS} ?{_WORD}|{_DIGITS} ?{_WORD} ?{_CURRENCY}"
)
_NUMBER_AND_WORD = re.compile(rf"{_DIGITS}(?: |(?![!-~])){_WORD}")
_LONGEST = 40


def substitutions(unit: str) -> list[tuple[str, str]]:
    """Arguments for `re.sub` that, in order, leave the bare number in a cell of a column with this unit.

    A unit is "", or a currency and words with spaces between, as in `$ /h`. A multiplier becomes an
    exponent, so 1.2K is 1.2e3, but only in plain numbers and money: beside km, 5K is not 5,000.
    """
    steps = []
    for part in reversed(unit.split()):
        sign = re.escape(part) + "?" * (len(part) > 2 and part.endswith(("s", ".")))  # 1 day, 2 days
        sign = sign.replace("%", "[%％]")
        steps += [(rf"^([-+−–(]?){sign} ?", r"\1"), (rf" ?{sign}(\)?)$", r"\1")]
    is_money = re.fullmatch(_CURRENCY, unit) or unit == "R"
    if is_money:
        steps.append((r"([0-9])[.,][-–]$", r"\1"))  # CHF 5.–
    multipliers = _MONEY_MULTIPLIERS if is_money else {} if unit else MULTIPLIERS
    for power in sorted(set(multipliers.values())):
        names = "|".join(name for name in multipliers if multipliers[name] == power)
        steps.append((rf"([0-9]) ?(?:{names})(\)?)$", rf"\1e{power}\2"))
    return steps


def is_sign(unit: str) -> bool:
    """Whether people often leave this unit off some cells of a column, as they do %, ° and $."""
    return bool(re.fullmatch(f"%|°[CF]?|{_CURRENCY}", unit))


def is_written_number(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_WRITTEN.fullmatch(text))


def common_unit(texts: pd.Series, are_measured: bool, drop_unit: bool) -> str | None:
    """The unit that distinct texts share, "" if they have only multipliers, or None if they have neither.

    `5more`, `4G` and `1st` are names, so a word needs more evidence than a sign, and less where the values
    `are_measured`, so that few of them recur. `drop_unit` takes the commonest unit on no evidence.
    """
    sample = texts.iloc[:: max(1, len(texts) // 200)].tolist()
    found = [match for text in sample if len(text) <= _LONGEST and (match := _WRITTEN.fullmatch(text))]
    units = Counter(filter(None, map(_unit_of, found)))
    unit, times = units.most_common(1)[0] if units else ("", 0)
    if is_sign(unit) or (drop_unit and unit):
        return unit
    is_shared = times == len(found)
    if not is_shared and units.keys() <= MULTIPLIERS.keys() and texts.str.contains(_SURE_MULTIPLIER).any():
        return ""
    if 2 * times <= len(found) or len(units) > 2 + times // 10:
        return None
    is_apart = any(match["before"] or match["word"] == f" {unit}" for match in found)
    is_known = re.fullmatch(_KNOWN_UNIT, unit) and unit not in ("B", "b")
    if are_measured and (is_apart or is_known or not unit.isascii()):
        return unit
    return unit if unit.replace("µ", "u")[0].isascii() and times > (2 if is_apart else 4) else None


def _unit_of(match: re.Match[str]) -> str:
    currency, word = match["before"] or match["after"], (match["word"] or "").strip().replace("％", "%")
    if currency and word in _MONEY_MULTIPLIERS:
        return currency
    return " ".join(filter(None, (currency, word)))


def unlike_amounts(texts: Sequence[str]) -> list[str]:
    """One example of each way of writing, if most texts are amounts, such as 500 g, 2 kg and 1h 30m."""
    sample = texts[:: max(1, len(texts) // 100)]
    short = [text for text in sample if len(text) <= _LONGEST and re.search(r"\d", text)]
    amounts = list(filter(_AMOUNT.fullmatch, short))
    worded = list(filter(_NUMBER_AND_WORD.fullmatch, short))
    if 2 * len(_ways(worded)) <= len(worded):  # a word that recurs may be a unit that is not listed here
        amounts = [text for text in short if text in amounts or text in worded]
    ways = _ways(amounts)
    return list(ways.values()) if any(ways) and 4 * len(amounts) > 3 * len(sample) else []


def _ways(texts: list[str]) -> dict[str, str]:
    """What is written around the digits, with the first text that has it."""
    ways: dict[str, str] = {}
    for text in texts:
        ways.setdefault(re.sub(r"^[-+−]|[()\d.,’ ]", "", text), text)
    return ways
