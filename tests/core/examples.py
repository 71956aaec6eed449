"""A frame as `dtree_core.textbook` takes it."""

from pandas.api.types import is_numeric_dtype

from dtree_core.textbook import Example


def examples_of(frame):
    """The examples and the categories. The last column is the target."""
    *features, target = frame
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    categories = {
        name: list(frame[name].dropna().unique()) for name in features if not is_numeric_dtype(frame[name])
    }
    return [Example({name: row[name] for name in features}, row[target]) for row in rows], categories
