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

READ = '''\
def read(row):
    """The columns that the tree tests, read as its own rows were: see READERS at the end."""
    cells = cells_of(row, {names})
    return {{name: reader(cells[name]) for name, reader in READERS.items()}}'''

READING = "# The rest reads cells, with the code that read the tree's own table."
