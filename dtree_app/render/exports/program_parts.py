"""The pieces of the exported Python program that are the same for every tree. Each is used only if needed."""

PREDICT = '''\
def predict(row):
    """`row` is a dict from column names to values. None, NaN or "" is a missing value."""
    row = read(row)
    return blend(row) if None in row.values() else decide(row)'''

PREDICT_DEEP = '''\
def predict(row):
    """`row` is a dict from column names to values. None, NaN or "" is a missing value."""
    return blend(read(row))  # this tree is too deep to write as if and else'''

BLEND = '''\
def blend(row):
    """Walks down NODES. A missing value takes every branch, each with its share of the rows."""
    total = {start}
    pending = [(0, 1.0)]
    while pending:
        at, weight = pending.pop()
        node = NODES[at]
        branches = follow(node, row)
        pending += [(child, weight * share) for child, share in branches]
        if not branches:
{finish}'''

BLEND_CLASSES = BLEND.format(
    start="dict.fromkeys(CLASSES, 0.0)",
    finish="""\
            for name, probability in node["outcome"].items():
                total[name] += weight * probability
    most = max(total.values())
    return next(name for name in CLASSES if total[name] >= most * (1 - 1e-9))  # a tie goes to the first""",
)

BLEND_NUMBERS = BLEND.format(
    start="0.0",
    finish="""\
            total += weight * node["outcome"]
    return total""",
)

FOLLOW = '''\
def follow(node, row):
    """The children to go to, with their shares: none at a leaf, or for a category with no branch."""
    if "children" not in node:
        return []
    value = {value}
    if value is None:
        return [(child, NODES[child]["rows"] / node["rows"]) for child in node["children"]]
    if "threshold" in node:
        left, right = node["children"]
        return [(left if value <= node["threshold"] else right, 1.0)]
    return [(child, 1.0) for child, group in zip(node["children"], node["groups"]) if value in group]'''

FOLLOW_PLAIN = FOLLOW.format(value='row[node["feature"]]')

FOLLOW_LINEAR = (
    FOLLOW.format(value='weighted_sum(node["terms"], row) if "terms" in node else row[node["feature"]]')
    + """


def weighted_sum(terms, row):
    total = 0.0
    for name, factor in terms.items():
        if row[name] is None:
            return None
        total += factor * row[name]
    return total"""
)

TEXT = '''\
def text(value):
    """Any value as tidy text. None, and the missing values of pandas, are empty."""
    if not isinstance(value, str) and str(value) in ("None", "nan", "NaT", "<NA>"):
        return ""
    return unicodedata.normalize("NFC", " ".join(str(value).split()))'''

CATEGORY = '''\
def category(value, known, missing, exact=False):
    """The known spelling of a category: "sunny" is "Sunny", and 1.0 is "1"."""
    value = text(value)
    if value in missing:
        return None
    if exact or value in known:
        return value
    return next((name for name in known if loosely(name) == loosely(value)), value)


def loosely(name):
    try:
        return float(name) if name[-1:].isdigit() else name.casefold()
    except ValueError:
        return name.casefold()'''

NUMBER = '''\
def number(value):
    """A number, or text such as "2.5": with a decimal point, and no unit."""
    if text(value).lower() in NO_NUMBER or float(value) in NO_NUMBER:
        return None
    return float(value)'''

DAYS = '''\
def days(value):
    """A date, or text such as "2025-03-31", as days since 1970-01-01."""
    if text(value).lower() in NO_NUMBER:
        return None
    moment = datetime.fromisoformat(text(value))
    return (moment - datetime(1970, 1, 1, tzinfo=moment.tzinfo and timezone.utc)) / timedelta(days=1)'''

INTERVAL = '''\
def interval(value, edges, names):
    """The name of the bin that a number falls in."""
    return None if value is None else names[sum(value > edge for edge in edges)]'''
