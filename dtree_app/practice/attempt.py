"""One student's way through an exercise: node by node, depth-first, and a question at a time."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property

import numpy as np

from dtree_app.practice import questions
from dtree_app.practice.exercise import Exercise
from dtree_app.practice.marking import Verdict, mark_figure, statement
from dtree_app.practice.questions import Option, Quiz, Topic
from dtree_core.data import Floats, Ints
from dtree_core.explain.candidates import Candidate, node_table
from dtree_core.growth import grow_tree
from dtree_core.pruning.methods import Stop
from dtree_core.settings import Forced, Path
from dtree_core.tree import Tree


@dataclass(frozen=True, eq=False)
class _OwnTree(Tree):
    """A tree whose leaves predict the classes that the student named, where classes tie."""

    named: dict[Path, int] = field(default_factory=dict)

    @cached_property
    def prediction(self) -> Ints | Floats:
        prediction = super().prediction.copy()
        for path, leaf in self.named.items():
            prediction[self.find(path)] = leaf
        return prediction


class Attempt:
    """The state of one exercise. `question` is None once the tree is finished."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.tree = grow_tree(exercise.data, exercise.settings)
        """The whole tree that follows from the choices so far."""
        self.asked = self.unaided = self.skipped = self.turn = self.hints = 0
        self.verdict: Verdict | None = None
        self.question: Quiz | None = None
        self._named: dict[Path, int] = {}
        self._enter(0)

    def answer(self, text: str) -> Verdict:
        """Marks a typed figure. Text that is no number raises InputError, and is not counted."""
        question = self.question
        assert question and question.key
        return self._hear(mark_figure(text, question.key, question.name, self.tree.data.task))

    def choose(self, index: int) -> Verdict:
        assert self.question
        option = self.question.options[index]
        return self._hear(option.verdict, option)

    def hint(self) -> None:
        self.hints, self._aided = self.hints + 1, True
        if self.verdict and self.verdict.right:  # it was about the question before
            self.verdict = None

    @property
    def shows_working(self) -> bool:
        """Whether the full working is on show. It comes after the last hint."""
        return bool(self.question and self.question.key and self.hints > len(self.question.hints))

    def show_working(self) -> None:
        assert self.question
        self.hints = len(self.question.hints)
        self.hint()

    def give_up(self) -> None:
        """Answers the question for the student."""
        question, self._aided = self.question, True
        assert question
        if question.key:
            self._hear(Verdict(True, statement(question.name, question.key), told=True))
        else:
            right = next(option for option in question.options if option.verdict.right)
            self._hear(replace(right.verdict, told=True), right)

    def skip_to_choice(self) -> None:
        """Fills in the node's remaining figures, which count as skipped."""
        asked = self.asked
        while self.question and self.question.kind in (Topic.IMPURITY, Topic.THRESHOLD, Topic.SCORE):
            self.give_up()
        self.skipped += self.asked - asked
        self.verdict = None

    def so_far(self) -> tuple[Tree, set[int]]:
        """The part of the tree that the student has built, and its nodes that still wait."""
        order = self.tree.nodes.tolist()
        waiting = order[order.index(self.node) :] if self.question else []
        tree = self.tree.cut(np.array(waiting, np.intp), Stop.NONE)
        parts = {part.name: getattr(tree, part.name) for part in fields(Tree)}
        return _OwnTree(**parts, named=dict(self._named)), set(waiting)

    def _hear(self, verdict: Verdict, option: Option | None = None) -> Verdict:
        self.verdict = verdict
        if verdict.right:
            self.asked += 1
            self.unaided += not self._aided
            self._move_on(option)
        else:
            self._aided |= verdict.counts
        return verdict

    def _move_on(self, option: Option | None) -> None:
        assert self.question
        kind, candidate = self.question.kind, self.question.candidate
        if option and option.leaf is not None:
            self._make_leaf(option.leaf)
        elif kind == Topic.STOP:
            self._ask(questions.impurity_question(self.tree, self.node))
        elif kind == Topic.MEAN:
            self._leave()
        elif option and kind == Topic.THRESHOLD:
            self._ask_score(option.feature, option.threshold)
        elif option:
            self._split(option)
        else:
            self.knows_impurity = True
            self.scored += [candidate] if candidate else []
            self._next_test()

    def _enter(self, node: int) -> None:
        self.node, self.table = node, node_table(self.tree, node)
        self.measure = questions.measure_at(self.tree, node)
        self.knows_impurity = False
        self.scored: list[Candidate] = []
        if node == 0 and questions.needs_scores(self.tree, node):
            self._ask(questions.impurity_question(self.tree, node))
        else:
            self._ask(questions.stop_question(self.tree, node))

    def _ask(self, question: Quiz) -> None:
        self.question, self.hints, self._aided = question, 0, False
        self.turn += 1

    def _next_test(self) -> None:
        if len(self.scored) == len(self.table.candidates):
            self._ask(questions.choice_question(self.tree, self.table, self.scored, self.measure))
            return
        candidate = self.table.candidates[len(self.scored)]
        if question := questions.threshold_question(self.tree, self.node, candidate):
            self._ask(question)
        else:
            self._ask_score(candidate.feature, questions.threshold_of(candidate.split))

    def _ask_score(self, feature: int | None, threshold: float | None) -> None:
        tried, node = self._with_test(feature, threshold)
        candidate = node_table(tried, node).chosen
        assert candidate
        self._ask(questions.score_question(tried, node, candidate, self.measure))

    def _with_test(self, feature: int | None, threshold: float | None) -> tuple[Tree, int]:
        """The tree with this test at the current node, and the node's id in it."""
        assert feature is not None
        split = self.tree.split(self.node)
        if split and (split.feature, questions.threshold_of(split)) == (feature, threshold):
            return self.tree, self.node
        data, settings, path = self.tree.data, self.tree.settings, self.tree.path(self.node)
        forced = (*settings.forced, Forced(path, data.features[feature].name, threshold))
        tree = grow_tree(data, replace(settings, forced=forced))
        node = tree.find(path)
        assert node is not None
        return tree, node

    def _split(self, option: Option) -> None:
        self.tree, self.node = self._with_test(option.feature, option.threshold)
        self._leave()

    def _make_leaf(self, leaf: int) -> None:
        if self.tree.data.classes:
            self._named[self.tree.path(self.node)] = leaf
        elif self.tree.weight[self.node]:
            self._ask(questions.mean_question(self.tree, self.node))
            return
        self._leave()

    def _leave(self) -> None:
        order = self.tree.nodes.tolist()
        if self.node == order[-1]:
            self.question = None
        else:
            self._enter(order[order.index(self.node) + 1])
