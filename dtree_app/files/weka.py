"""Weka's ARFF. Its declared categories keep their order, used or not."""

import re
from typing import Any

import arff
import pandas as pd

from dtree_app.files import limits
from dtree_core.errors import InputError
from dtree_core.reading.cells import text_of, unique_names

_NAME = r"""(?:'[^'\n]*'|"[^"\n]*"|[^\s{]+)"""
_ATTRIBUTE = re.compile(rf"^[ \t]*@attribute[ \t]+({_NAME})[ \t]*(.*)$", re.IGNORECASE | re.MULTILINE)
_RELATION = re.compile(r"^[ \t]*@relation\b.*$", re.IGNORECASE | re.MULTILINE)
_COMMENT = re.compile(r"""('(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")|[ \t]*+%.*""")


def read_arff(text: str) -> pd.DataFrame:
    limits.check_rough_shape(
        text.count("\n") - text.count("\n%") - text.count("\n@"), len(_ATTRIBUTE.findall(text))
    )
    try:
        document = arff.loads(_simplified(text))
    except arff.ArffException as error:
        raise InputError(f"The ARFF file cannot be read. {_reason(error)}") from None
    except ValueError, IndexError, TypeError, OverflowError:
        raise InputError("The ARFF file cannot be read. Check its @attribute lines and its quotes.") from None
    attributes, rows = document["attributes"], document["data"]
    limits.check_shape(len(rows), len(attributes))
    columns = [_column([row[at] for row in rows], kind) for at, (_, kind) in enumerate(attributes)]
    return pd.DataFrame(dict(zip(unique_names(name for name, _ in attributes), columns, strict=True)))


def _simplified(text: str) -> str:
    """Weka allows more than liac-arff does: tabs, dates, ranges, and comments at the end of a line."""

    def attribute(match: re.Match[str]) -> str:
        name, kind = match[1], match[2].strip()
        word = re.match(r"[a-z]*", kind.lower())
        simple = {"date": "string", "integer": "numeric", "real": "numeric", "numeric": "numeric"}
        return f"@attribute {name} {simple.get(word[0] if word else '', kind)}"

    text = _COMMENT.sub(lambda match: match[1] or "", text) if "%" in text else text
    return _ATTRIBUTE.sub(attribute, _RELATION.sub("@relation table", text, 1))


def _reason(error: Any) -> str:
    # Formatting the library's own message fails if the value in it holds a per cent sign.
    return str(error.message).replace("%d", str(error.line), 1)[:200]


def _column(cells: list[Any], kind: Any) -> pd.Series:
    if isinstance(kind, list):
        categories = list(dict.fromkeys(category for category in kind if category))
        return pd.Series(pd.Categorical([cell or None for cell in cells], categories))
    return pd.Series([text_of(cell) for cell in cells], dtype="str")
