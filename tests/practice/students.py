"""Simulated students, right and mistaken, whose arithmetic owes nothing to the app."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor, log, log2, log10

from dtree_app.practice.generator import generate
from dtree_app.practice.marking import mark_figure
from dtree_app.practice.questions import Topic
from dtree_app.practice.slips import Slip
from dtree_core.search.routing import rows_at
from tests.practice.by_hand import attempt_on

STEPS = ("share", "log", "term", "impurity", "weight", "product", "after", "gain")
RULES = {"entropy": "id3", "gini": "cart", "gain-ratio": "c45"}


def on_paper(figure, places):
    """A half goes up."""
    return (
        floor(abs(Fraction(f"{figure:.12f}")) * 10**places + Fraction(1, 2))
        / 10**places
        * (-1) ** (figure < 0)
    )


@dataclass(frozen=True)
class Student:
    criterion: str
    places: int = 3
    rounds: tuple = ()
    """The steps that they round."""
    slip: Slip | None = None

    def step(self, name, figure):
        return on_paper(figure, self.places) if name in self.rounds else figure

    def entropy(self, labels, base=log2):
        shares = [self.step("share", count / len(labels)) for count in Counter(labels).values()]
        return sum(self.step("term", p * self.step("log", -base(p))) for p in shares)

    def impurity(self, labels):
        if (self.criterion == "gini") == (self.slip in (Slip.GINI_FOR_ENTROPY, Slip.ENTROPY_FOR_GINI)):
            return self.entropy(labels, {Slip.NATURAL_LOG: log, Slip.LOG_TEN: log10}.get(self.slip, log2))
        shares = [self.step("share", count / len(labels)) for count in Counter(labels).values()]
        purity = sum(self.step("term", p * p) for p in shares)
        return purity if self.slip == Slip.NO_COMPLEMENT else 1 - purity

    def figure(self, labels, branches):
        """`branches` has each row's branch, or is None for the node's own impurity."""
        if branches is None:
            return self.impurity(labels)
        parts = [[y for y, b in zip(labels, branches, strict=True) if b == one] for one in set(branches)]
        own = [self.step("impurity", self.impurity(part)) for part in parts]
        weights = [self.step("weight", len(part) / len(labels)) for part in parts]
        after = sum(self.step("product", weight * one) for weight, one in zip(weights, own, strict=True))
        if self.slip == Slip.UNWEIGHTED:
            after = sum(own) / len(own)
        if self.slip == Slip.AFTER_FOR_GAIN or (
            self.criterion == "gini" and self.slip != Slip.GAIN_FOR_AFTER
        ):
            return after
        gain = self.step("impurity", self.impurity(labels)) - self.step("after", after)
        if self.criterion != "gain-ratio" or self.slip == Slip.GAIN_FOR_RATIO:
            return gain
        return self.step("gain", gain) / self.step("impurity", self.entropy(branches))


def slips_of(criterion, is_score):
    if criterion == "gini":
        return [Slip.ENTROPY_FOR_GINI, Slip.NO_COMPLEMENT, *[Slip.UNWEIGHTED, Slip.GAIN_FOR_AFTER] * is_score]
    of_scores = [Slip.UNWEIGHTED, Slip.AFTER_FOR_GAIN, *[Slip.GAIN_FOR_RATIO] * (criterion == "gain-ratio")]
    return [Slip.NATURAL_LOG, Slip.LOG_TEN, Slip.GINI_FOR_ENTROPY, *of_scores * is_score]


def questions(seed, criterion):
    """For each figure of a generated exercise: its marker, the node's labels, and each row's branch."""
    frame = generate(seed)
    attempt = attempt_on(frame, RULES[criterion])
    while question := attempt.question:
        if question.key:
            rows, branches = frame.iloc[rows_at(attempt.tree, attempt.node).row], None
            if question.kind == Topic.SCORE:
                split = question.candidate.split
                names = attempt.tree.data.features[split.feature].categories
                branches = [
                    next(at for at, group in enumerate(split.groups) if names.index(cell) in group)
                    if names
                    else float(cell) > split.threshold
                    for cell in rows.iloc[:, split.feature]
                ]

            def mark(figure, digits, key=question.key):
                return mark_figure(f"{on_paper(figure, digits):.{digits}f}", key, "it", "classification")

            yield mark, rows.iloc[:, -1].tolist(), branches
        attempt.give_up()


def examine(seed, criterion, random, students):
    """Sets students to every figure of an exercise, and counts how they fare."""
    tally = Counter()
    for mark, labels, branches in questions(seed, criterion):
        exact, slips = Student(criterion).figure(labels, branches), slips_of(criterion, branches is not None)
        mistakes = {slip: Student(criterion, slip=slip).figure(labels, branches) for slip in slips}
        # One that moves the figure no more than three places on the way do cannot be told from right work.
        mistakes = {slip: figure for slip, figure in mistakes.items() if abs(figure - exact) > 0.004}
        assert mark(exact, 6).right
        for _ in range(students):
            rounds = tuple(step for step in STEPS if random.random() < 0.6)
            student = Student(criterion, random.choice((2, 3)), rounds)
            digits, figure = random.choice((2, 3, 4)), student.figure(labels, branches)
            verdict = mark(figure, digits)
            assert verdict.right or not verdict.counts, (seed, student, figure, verdict)
            assert not verdict.slips
            tally["right work", "right" if verdict.right else "asked again"] += 1

        for slip, figure in mistakes.items():
            assert slip in mark(figure, 6).slips or not mark(figure, 6).counts, (seed, slip)
            for digits in (2, 3):
                verdict = mark(figure, digits)
                is_zero = on_paper(figure, digits) == 0 == round(exact, 9)
                assert is_zero or not verdict.right, (seed, criterion, slip, figure, digits)
                same = {
                    one for one in mistakes if on_paper(mistakes[one], digits) == on_paper(figure, digits)
                }
                assert verdict.right or not verdict.counts or same <= set(verdict.slips), (
                    seed,
                    slip,
                    verdict,
                )

            sloppy = replace(student, slip=slip)
            verdict = mark(sloppy.figure(labels, branches), sloppy.places)
            assert verdict.right or not verdict.counts or slip in verdict.slips, (seed, sloppy, verdict)
            tally["mistake", "right" if verdict.right else "named" if verdict.counts else "asked again"] += 1
    return tally
