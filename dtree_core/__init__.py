"""The learner: `grow(frame, target=..., algorithm=...)` returns a tree with `predict(frame)`."""

from dtree_core.errors import InputError
lazy from dtree_core.api import DecisionTree, grow
lazy from dtree_core.settings import Bins, Forced, Settings

__all__ = ["Bins", "DecisionTree", "Forced", "InputError", "Settings", "grow"]
