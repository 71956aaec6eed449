"""The texts and colours of a drawn node, for the viewer and for pictures."""

import math
import unicodedata
from dataclasses import dataclass
from functools import partial

import numpy as np

from dtree_app.render.palette import class_colour, value_colour
from dtree_app.render.words.criterion_words import CRITERION_WORDS
from dtree_app.render.words.facts import impurity_text
from dtree_app.render.words.phrases import LABEL_LENGTH, shorten
from dtree_app.render.words.sample_notes import noise_tag
from dtree_core.splits import ThresholdSplit
from dtree_core.text import display, labels
from dtree_core.text.wording import counted
from dtree_core.tree import Tree

_CLASSES_NAMED = 8


@dataclass(frozen=True)
class Card:
    """What one node shows. The `full_` texts are for tooltips, and are hardly shortened."""

    branch: str
    full_branch: str
    test: str | None
    full_test: str | None
    prediction: str
    full_prediction: str
    rows: str
    impurity: str
    summary: str
    colour: str
    bar: list[tuple[str, float]]
    """Colours and their shares. For a numeric target, how far the mean lies along the target's range."""
    thickness: float
    """The width of the branch that leads here."""
    empty: bool
    forced: bool
    """Whether the user chose its test."""


class Cards:
    """The cards of one tree: `cards[node]` is a node's `Card`."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.impurity_name = tree, CRITERION_WORDS[tree.criterion.name].on_card
        self.low, self.high = float(tree.data.y.min()), float(tree.data.y.max())

    def __getitem__(self, node: int) -> Card:
        tree = self.tree
        weight, split = float(tree.weight[node]), tree.split(node)
        subject = split.subject() if split else None
        prediction = labels.prediction_text(tree, node)
        rows = counted(weight, "row")
        impurity = f"{self.impurity_name} {impurity_text(tree.criterion, tree.impurity[node])}"
        colour, bar, counts = self._classes(node) if tree.data.classes else self._mean(node)
        return Card(
            branch=self.branch(node) if node else "",
            full_branch=shorten(labels.condition(tree, node), 300) if node else "",
            test=None if subject is None else shorten(subject).removesuffix("?") + "?",
            full_test=None if subject is None else f"Tests {shorten(subject, 300)}",
            prediction=shorten(prediction),
            full_prediction=shorten(prediction, 300),
            rows=rows,
            impurity=impurity if weight else "",
            summary=f"{rows}: {counts}" if weight else rows,
            colour=colour,
            bar=bar if weight else [],
            thickness=round(1 + 8 * math.pow(weight / tree.weight[0], 0.7), 1),
            empty=weight == 0,
            forced=split is not None and bool(tree.forced[node]),
        )

    def legend(self) -> list[tuple[str, str | None]]:
        """The legend's names and colours. It names any label noise, so that no picture hides it."""
        noise = noise_tag(self.tree.settings)
        return [*self._colours(), *([(f"with {noise}", None)] if noise else [])]

    def _colours(self) -> list[tuple[str, str | None]]:
        data = self.tree.data
        if not data.classes:
            ends = enumerate(dict.fromkeys((self.low, self.high)))
            scale = [(display.number(float(f"{end:.6g}")), value_colour(share)) for share, end in ends]
            return [(f"mean {shorten(data.target.name)}", None), *scale]
        named = [
            (shorten(name), class_colour(k, data.classes))
            for k, name in enumerate(data.classes[:_CLASSES_NAMED])
        ]
        others = len(data.classes) - len(named)
        return [(shorten(data.target.name), None), *named, *([(f"+{others:,} more", None)] if others else [])]

    def _classes(self, node: int) -> tuple[str, list[tuple[str, float]], str]:
        tree = self.tree
        counts = tree.tally.stats[:, node]
        largest = np.argsort(-counts, kind="stable")[: 3 * _CLASSES_NAMED]
        largest = largest[counts[largest] > 0]
        colour = partial(class_colour, classes=tree.data.classes)
        bar = [(colour(k), round(float(counts[k] / tree.weight[node]), 3)) for k in sorted(largest)]
        named = [f"{display.count(counts[k])} {shorten(tree.data.classes[k])}" for k in largest]
        text = ", ".join(named[:_CLASSES_NAMED]) + (", …" if len(named) > _CLASSES_NAMED else "")
        return colour(int(tree.prediction[node])), bar, text

    def _mean(self, node: int) -> tuple[str, list[tuple[str, float]], str]:
        mean = float(self.tree.prediction[node])
        share = (mean - self.low) / (self.high - self.low) if self.high > self.low else 0.0
        colour = value_colour(share)
        return colour, [(colour, round(max(share, 0.04), 3))], f"mean {display.figure(mean)}"

    def branch(self, node: int) -> str:
        """The label on the branch to a node. A long list of categories is cut short."""
        split, branch = self.tree.splits[self.tree.parent[node]], self.tree.branch(node)
        text = split.label(branch)
        if isinstance(split, ThresholdSplit):
            return text
        names = split.categories(branch)
        if len(text) <= LABEL_LENGTH or len(names) == 1:
            return shorten(text)
        room = LABEL_LENGTH - len(" +9 more")
        fitting = max(1, int(np.sum(np.cumsum([len(name) + 2 for name in names]) <= room + 2)))
        return f"{shorten(', '.join(names[:fitting]), room)} +{len(names) - fitting:,} more"


def text_width(text: str, size: float) -> float:
    """A generous estimate of a line's width in pixels. Only the browser knows its font."""
    return size * sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "MW@%…":
        return 1.0
    if character in "mw":
        return 0.84
    if character in " .,:;'!|ijlI":
        return 0.28
    if character in "ftr()[]-":
        return 0.37
    return 0.68 if character.isupper() or not character.isascii() else 0.56
