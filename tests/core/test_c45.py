"""Our C4.5 equals a naive one, which in turn equals Weka's J48 wherever Weka's files are present."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_app.workspace import catalogue
from dtree_core.model import fit
from dtree_core.reading import Reading, prepare
from dtree_core.settings import Settings
from tests.bundled import data_of
from tests.core.naive_c45 import J48
from tests.core.public_data import cases, expected_text, grown, weka_lines
from tests.paths import needs_public

TOO_SLOW = ("adult", "titanic@all-columns")


def naive_j48(data):
    def value(feature, cell):
        return None if np.isnan(cell) else feature.categories[int(cell)] if feature.categories else cell

    examples = [
        ({feature.name: value(feature, cell) for feature, cell in zip(data.features, row, strict=True)}, y, 1)
        for row, y in zip(data.x.T.tolist(), data.y.tolist(), strict=True)
    ]
    categories = {feature.name: feature.categories for feature in data.features if feature.categories}
    return J48(examples, categories, len(data.classes))


def check(data, pruned):
    """Compares the trees node by node, and returns our model."""
    model = fit(data, Settings.preset("c45", method="confidence" if pruned else "none"))
    tree, waiting = model.tree, [(0, naive_j48(data).tree(pruned))]
    while waiting:
        node, theirs = waiting.pop()
        split = tree.split(node)
        assert (split and split.subject(), getattr(split, "threshold", None)) == (
            theirs.feature,
            theirs.threshold,
        )
        assert tree.tally.stats[:, node] == pytest.approx(theirs.counts)
        assert tree.prediction[node] == theirs.label
        waiting += zip(tree.children(node), theirs.children, strict=True)
    return model


def generated(seed, rows, classes, gaps):
    """Numbers and categories that partly decide the class, with noise and missing values."""
    random = np.random.default_rng(seed)
    sizes = {"few": 4, "many": 500, "two": 2, "three": 3, "five": 5, "crowd": rows // 2 + 1}
    codes = pd.DataFrame({name: random.integers(0, size, rows) for name, size in sizes.items()})
    signal = sum(np.sin(codes[name] * 7 / size + random.uniform(0, 6)) for name, size in sizes.items())
    y = (signal + random.normal(0, 0.7, rows)).rank() * classes // (rows + 1)
    frame = codes.apply(
        lambda column: column / 4 if column.name in ("few", "many") else "v" + column.astype(str)
    )
    frame = frame.mask((random.random(frame.shape) < gaps) & (np.arange(rows) > 0)[:, None])
    return prepare(frame.assign(y="c" + y.astype(str)), Reading(target="y", keep=tuple(sizes))).data


@pytest.mark.parametrize("pruned", [True, False])
@pytest.mark.parametrize("name", [name for name in catalogue.entries() if name not in ("play_time", "cars")])
def test_bundled_tables(name, pruned):
    check(data_of(name), pruned)


@settings(max_examples=60)
@given(
    st.integers(0, 2**32),
    st.integers(4, 150),
    st.integers(2, 4),
    st.sampled_from([0, 0.1, 0.3]),
    st.booleans(),
)
def test_generated_tables(seed, rows, classes, gaps, pruned):
    check(generated(seed, rows, classes, gaps), pruned)


@pytest.mark.parametrize("gaps", [0, 0.15])
def test_subtrees_are_raised_alike(gaps):
    models = [check(generated(seed, 250, 2, gaps), pruned=True) for seed in (6, 12, 18)]
    assert any(cut.raised is not None for model in models for cut in model.cuts)


def branch_lines(node, data, depth=0):
    """As `weka_lines` gives them, with numbers for its numbers."""
    names = next((f.categories for f in data.features if f.name == node.feature), None)
    for at, child in enumerate(node.children):
        test = ("=", names[at]) if names else (">" if at else "<=", pytest.approx(node.threshold, abs=1e-6))
        figures = pytest.approx((child.weight, child.errors), abs=0.00501)
        yield depth, node.feature, *test, None if child.children else (data.classes[child.label], figures)
        yield from branch_lines(child, data, depth + 1)


@needs_public
@pytest.mark.parametrize("peer", ["j48", "j48_unpruned"])
@pytest.mark.parametrize("name", [name for name in cases("j48") if name not in TOO_SLOW])
def test_the_naive_c45_equals_j48(name, peer):
    data = grown(name, "c45", max_depth=0).table.data
    expected = [
        (
            depth,
            feature,
            sign,
            value if sign == "=" else float(value),
            label and (label, (float(n), float(e or 0))),
        )
        for depth, feature, sign, value, label, n, e in weka_lines(expected_text(name, peer))
    ]
    assert list(branch_lines(naive_j48(data).tree(pruned=peer == "j48"), data)) == expected
