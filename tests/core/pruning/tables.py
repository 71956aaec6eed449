"""Tables and pruning settings for the tests in this folder."""

from dataclasses import replace

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from dtree_core import grow
from dtree_core.model import fit
from dtree_core.what_if.subtrees import has_raised
from tests.core.test_properties import problems

RULES = {
    "max_depth": [2, 4],
    "min_split": [5],
    "min_gain": [0.05],
    "min_impurity": [0.3],
    "min_cv": [0.4],
    "significance": [0.3],
    "max_leaves": [4],
    "holdout": [0.3],
    "label_noise": [0.2],
}
METHODS = [
    {"method": "none"},
    {"method": "cost-complexity", "alpha": 0.02},
    {"method": "error-size", "size_penalty": 0.02},
    {"method": "reduced-error"},
    {"method": "confidence"},
    {"method": "merge"},
]


def full_model(frame, **options):
    result = grow(frame, **options)
    return fit(result.table.data, result.model.settings, full=True)


def noisy_frame(seed=0, rows=150, task="classification", gaps=0.0, text=True):
    """The numbers are exact in float32, which scikit-learn converts them to."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, 3)).astype(np.float32).astype(float)
    signal = x[:, 0] + x[:, 1] * x[:, 2] + random.normal(size=rows)
    frame = pd.DataFrame(x, columns=["a", "b", "c"])
    if text:
        frame["d"] = np.where(
            signal + random.normal(size=rows) > 1.5, "high", random.choice(list("pqr"), rows)
        )
    frame = frame.mask(random.random(frame.shape) < gaps)
    return frame.assign(y=signal + 5 if task == "regression" else np.where(signal > 0, "yes", "no"))


def raising_model(gaps=False):
    """A subtree of four leaves that C4.5 raises stays in this tree."""
    model = full_model(noisy_frame(11, gaps=0.1) if gaps else noisy_frame(15), algorithm="c45")
    assert has_raised(model.grown, model.tree)
    return model


@st.composite
def pruned_models(draw, algorithms=("id3", "c45", "cart")):
    """A full model of a small table, under any method and up to two other rules."""
    frame, options = draw(problems(algorithms))
    result = grow(frame, **options)
    changes = dict(draw(st.sampled_from(METHODS)))
    for name in draw(st.lists(st.sampled_from(list(RULES)), max_size=2)):
        changes[name] = draw(st.sampled_from(RULES[name]))
    data = result.table.data
    return data, fit(data, replace(result.model.settings, **changes), full=True)


def leaves(tree):
    return {int(node) for node in tree.nodes if tree.is_leaf(node)}


def inner(tree):
    return {int(node) for node in tree.nodes if not tree.is_leaf(node)}
