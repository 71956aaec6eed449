"""Escapers that keep users' text as text, one for each destination. `templates` applies them."""

import html as _html
import re
import unicodedata

import pandas as pd

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_RTL_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_ANY_RTL = re.compile(_RTL_LETTER)
_RTL_WORD = rf"{_RTL_LETTER}(?:{_RTL_LETTER}|[0-9\u200c\u200d\u200f])*"
_RTL_PHRASE = rf"{_RTL_WORD}(?:(?:[-_/.'\"…]+| +(?:[0-9]+ +)?){_RTL_WORD})*"
RIGHT_TO_LEFT = re.compile(rf"\u200e?({_RTL_PHRASE}(?: ?\({_RTL_PHRASE}\))?)\u200e?")
"""A name in Hebrew, Arabic or the like. It ends at any sign or comma that could part it from the next."""
_HARMLESS = re.compile(r"[ !#-%(-;=?-~]*")
"""Printable ASCII other than quotes, & < and >. Most texts are such, and need no more work."""
_JOINER = "\u2060"
# Without \s or \d, pandas can match a whole column in compiled code.
_FORMULA = r"[-=+@＝＋－＠]"
_NUMBER = r"[-+]?[$€£]?[.,]?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)? ?[%€]?"
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_LATEX = str.maketrans(
    {
        **{mark: "\\" + mark for mark in "$%&#_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        **{mark: mark + "{}" for mark in "-'`"},  # two in a row would become a dash or a quotation mark
    }
)


def one_line(text: str) -> str:
    """The text with its control characters as spaces."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def in_order(text: str) -> str:
    """The text with left-to-right marks around each right-to-left name. Only for display.

    Without them such a name takes the signs and numbers beside it along, and 17.5 < x ≤ 25 reads backwards.
    """
    if text.isascii() or not _ANY_RTL.search(text):
        return text
    return RIGHT_TO_LEFT.sub("\u200e\\1\u200e", text)


def html(text: str) -> str:
    """Escaped for HTML text and quoted attributes."""
    return text if _HARMLESS.fullmatch(text) else _html.escape(in_order(one_line(text)))


def markdown(text: str) -> str:
    """Escaped for Streamlit's Markdown, widget labels included.

    Backslashes alone would leave links, emoji codes and arrows live, so word joiners isolate each mark.
    """
    line = in_order(one_line(text).lstrip())
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"{_JOINER}\\{mark[0]}{_JOINER}", line)


def plotly(text: str) -> str:
    """Escaped for Plotly's titles, names and ticks. It is not safe in a `hovertemplate`."""
    return _html.escape(in_order(one_line(text)), quote=False)


def dot(text: str) -> str:
    """Escaped for Graphviz's HTML-like labels, which must not be empty."""
    return html(text).replace("\\", "\\\\") if text.strip() else "&nbsp;"


def latex(text: str) -> str:
    """Escaped for LaTeX's text mode."""
    return one_line(text).translate(_LATEX)


def python(text: str) -> str:
    """A string literal for generated code."""
    return repr(text)


def file_name(text: str) -> str:
    """A file's name, without an ending, that is safe on every system."""
    name = re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFC", text)).strip("_-")[:60] or "tree"
    return name + "_" if _WINDOWS_DEVICE.fullmatch(name) else name


def csv_cells(cells: pd.Series) -> pd.Series:
    """The cells, with an apostrophe before any that a spreadsheet would run as a formula."""
    text = cells.astype(str).str.strip()
    is_formula = text.str.match(_FORMULA) & (text.str.len() > 1) & ~text.str.fullmatch(_NUMBER)
    return cells.astype(object).mask(is_formula, "'" + cells.astype(str)) if is_formula.any() else cells


def csv_frame(frame: pd.DataFrame) -> pd.DataFrame:
    """`csv_cells` for the names, and for every column that can hold text."""
    columns = [cells if cells.dtype.kind in "biufM" else csv_cells(cells) for _, cells in frame.items()]
    return pd.concat(columns, axis="columns", keys=csv_cells(pd.Series(frame.columns)))
