"""Any script in LaTeX, and the engine and fonts that it needs. The commands are in `preamble.tex`."""

import re
import unicodedata
from itertools import groupby

from dtree_app.render import escape
from dtree_app.render.templates import Markup
from dtree_core.text.wording import listed

_SIGNS = {
    **{"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "−": "-", "∞": r"\infty", "√": r"\surd"},
    **{"★": r"\star", "→": r"\to", "₂": "{}_2", "²": "{}^2", "Δ": r"\Delta", "Σ": r"\Sigma", "Ω": r"\Omega"},
    **{"α": r"\alpha", "β": r"\beta", "γ": r"\gamma", "δ": r"\delta", "ε": r"\varepsilon", "θ": r"\theta"},
    **{"λ": r"\lambda", "μ": r"\mu", "π": r"\pi", "ρ": r"\rho", "σ": r"\sigma", "χ": r"\chi"},
}
_AS_MATHS = str.maketrans({sign: f"${command}$" for sign, command in _SIGNS.items()})
_IN_EVERY_ENGINE = re.compile("(?![ĦħĸĿŀŉŦŧ])[ -žȘ-ț–—‘’‚“”„…‹›€™•‰]")
_ACCENTS = {
    **dict(
        zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030c\u0323\u0331", "`'^~=u.\"vdb", strict=True)
    ),
    **{"\u0309": "hookabove", "\u031b": "withhorn"},
}
_UNSEEN = re.compile("[\u200b\u200e\u200f\u2060\ufeff\ufe0f]")
_JOINERS = "\u200c\u200d"

_CJK, _OTHER = "CJK", "other"
_EAST_ASIAN = re.compile(
    "[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
)
_FONTS = {
    _CJK: ("Noto Serif CJK SC", "Noto Sans CJK SC"),
    _OTHER: ("DejaVu Sans", "Noto Sans"),
    **dict.fromkeys(("Greek", "Cyrillic"), ("Noto Serif", "DejaVu Sans")),
    **{
        script: (f"Noto Sans {script}", "DejaVu Sans")
        for script in ("Arabic", "Armenian", "Georgian", "Hebrew")
    },
    **{
        script: (f"Noto Sans {script}", f"Noto Serif {script}")
        for script in (
            *("Bengali", "Devanagari", "Ethiopic", "Gujarati", "Gurmukhi", "Kannada", "Khmer", "Lao"),
            *("Malayalam", "Myanmar", "Oriya", "Sinhala", "Syriac", "Tamil", "Telugu", "Thaana", "Thai"),
        )
    },
}
"""By script: the font to use, and one to try if that is not installed."""


class Latex(Markup):
    """LaTeX. In its text, signs are set as mathematics, and each script in its own font and direction."""

    @staticmethod
    def escape_text(text: str) -> str:
        pieces = map(_set, escape.RIGHT_TO_LEFT.split(_tidy(text)))
        return "".join(rf"\rtl{{{piece}}}" if at % 2 else piece for at, piece in enumerate(pieces))


latex = Latex.escape


def declarations(source: str) -> str:
    """The lines of preamble that these characters need."""
    lines = [
        rf"\usescript{{{script}}}{{{'' if script in (_CJK, _OTHER) else f'Script={script}'}}}"
        + "".join(f"{{{font}}}" for font in _FONTS[script])
        for script in _scripts(source)
    ]
    accented = sorted(
        letter for letter in set(source) if not _IN_EVERY_ENGINE.match(letter) and _built(letter)
    )
    return "\n".join(
        [*lines, *(rf"\buildletter{{{ord(letter):04X}}}{{{_built(letter)}}}" for letter in accented)]
    )


def needs(plain: str) -> str:
    """A sentence on how to compile a document with this text."""
    if fonts := list(dict.fromkeys(_FONTS[script][0] for script in _scripts(_tidy(plain)))):
        named = f"the font{'s' * (len(fonts) > 1)} {listed(fonts, len(fonts))}"
        return f"For this table's letters the LaTeX needs XeLaTeX (on Overleaf, set Compiler) and {named}."
    return "The LaTeX compiles with pdfLaTeX or XeLaTeX."


def _tidy(plain: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFC", escape.one_line(plain)))


def _set(plain: str) -> str:
    def in_font(script: str, run: str) -> str:
        if script:
            return rf"\inscript{{{script}}}{{{run}}}"
        words = escape.latex(run).replace(",,", ",{},")  # pdfLaTeX would make a quotation mark of them
        return words.translate(_AS_MATHS)

    return "".join(in_font(*run) for run in _runs(plain))


def _scripts(plain: str) -> list[str]:
    words = {word for word in plain.split() if not word.isascii()}
    return sorted({script for word in words for script, _ in _runs(word) if script})


def _runs(plain: str) -> list[tuple[str, str]]:
    """The text as (script, stretch) pairs. The script is "" for Latin and for a lone Greek symbol."""
    if plain.isascii():
        return [("", plain)]
    script = ""

    def script_of(letter: str) -> str:
        nonlocal script
        if not (script and (letter in _JOINERS or unicodedata.combining(letter))):
            script = _script(letter)
        return script

    runs = ((name, "".join(letters)) for name, letters in groupby(plain, script_of))
    return [("" if run in _SIGNS else name, run) for name, run in runs]


def _script(letter: str) -> str:
    name = unicodedata.name(letter, "?").replace("-", " ").split()[0].title()
    if name in _FONTS:
        return name
    if letter in _SIGNS or _IN_EVERY_ENGINE.match(letter) or _built(letter):
        return ""
    return _CJK if _EAST_ASIAN.match(letter) else _OTHER


def _built(letter: str) -> str:
    """A Latin letter as accent commands, as pdfLaTeX needs for Vietnamese. Empty for any other."""
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if not (marks and base.isascii() and base.isalpha() and set(marks) <= _ACCENTS.keys()):
        return ""
    # An accent needs a single glyph under it, so a horn or a dot below goes on last.
    for mark in sorted(marks, key=lambda mark: -unicodedata.combining(mark)):
        base = rf"\{_ACCENTS[mark]}{{{base}}}"
    return base
