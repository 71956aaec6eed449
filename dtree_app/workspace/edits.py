"""Edits of a workspace. Each returns the next one, with a notice of any choice that it could not keep."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from dtree_app.practice.moves import MOST_MOVES, Move
from dtree_app.render.words.settings_text import edits_under, went
from dtree_app.workspace.table_edits import after_renaming
from dtree_app.workspace.workspace import (
    MOST_ATTEMPTS,
    MOST_OWN_TABLES,
    MOST_UNDOS,
    Answers,
    Page,
    Screen,
    Work,
    Workspace,
    bundled,
    choice_key,
    choice_name,
    exercise,
)
from dtree_core.criteria import CRITERIA
from dtree_core.explain.steps import Walkthrough
from dtree_core.pruning.methods import METHOD_WITH, MethodName
from dtree_core.reading import Reading
from dtree_core.settings import ALGORITHM_NAMES, AlgorithmName, Path, Settings
from dtree_core.text.wording import quoted

RULES = ("criterion", "branching", "stop_at_zero_gain")
"""The settings that make an algorithm what it is."""

_OF_ANY_TABLE = ("view", "panel", "format", "left", "right", "more", "cut_by_cut")
_OF_ONE_TREE = (
    "node",
    "feature",
    "threshold",
    "group",
    "measure",
    "cut_step",
    "cut_node",
    "cell",
    "root",
    "resample",
)
_MOST_OWN_FILES = MOST_OWN_TABLES + 4
"""Counting those that only Undo can reach."""


# What is on show. None of these is undone.


def viewing(workspace: Workspace, **fields: Any) -> Workspace:
    """With other values for fields of the screen, such as the step."""
    return replace(workspace, screen=replace(workspace.screen, **fields))


def stepping(
    workspace: Workspace, walkthrough: Walkthrough, step: int, node: int | None, lecture: bool
) -> Workspace:
    """At another place on Grow. The chosen feature holds until the node or the candidate on show changes."""
    screen = workspace.screen

    def subject(at: int, clicked: str | None) -> tuple[str, int | None]:
        position = walkthrough.position(at)
        return (str(position.node), position.shown) if clicked is None else (clicked, None)

    step, clicked = min(max(step, 0), len(walkthrough) - 1), None if node is None else str(node)
    choices: dict[str, str | None] = {"node": clicked}
    if subject(step, clicked) != subject(screen.step, screen.choices.get(choice_key("grow", "node"))):
        choices |= dict.fromkeys(("feature", "threshold", "group"))
    return choosing(viewing(workspace, step=step, lecture=lecture), choices)


def on_page(workspace: Workspace, page: Page) -> Workspace:
    return workspace if page == workspace.screen.page else replace(viewing(workspace, page=page), notices=())


def choosing(workspace: Workspace, choices: Mapping[str, str | None]) -> Workspace:
    """With these choices on the current page. None takes one back to its default."""
    screen = workspace.screen
    merged = {**screen.choices, **{choice_key(screen.page, name): text for name, text in choices.items()}}
    return viewing(workspace, choices=frozendict({k: text for k, text in merged.items() if text is not None}))


def on_lesson(workspace: Workspace, lesson: str) -> Workspace:
    """The pieces of the lesson before it are put back as they were."""
    others = {key: text for key, text in workspace.screen.choices.items() if not key.startswith("learn.")}
    return viewing(workspace, choices=frozendict(others | {choice_key("learn", "lesson"): lesson}))


def saying(workspace: Workspace, *notices: str) -> Workspace:
    return replace(workspace, notices=tuple(dict.fromkeys(filter(None, (*workspace.notices, *notices)))))


# The table.


def showing(workspace: Workspace, screen: Screen) -> Workspace:
    """Another screen, with the one before it left to Undo if the tree or its telling differs."""
    before = workspace.screen
    if _to_undo(before) == _to_undo(screen):
        return replace(workspace, screen=screen)
    past = (*workspace.past, before)[-MOST_UNDOS:]
    return amended(replace(workspace, past=past, notices=()), screen)


def _to_undo(screen: Screen) -> tuple[object, ...]:
    return screen.work, screen.order, screen.one_by_one, screen.vote


def amended(workspace: Workspace, screen: Screen) -> Workspace:
    """Another screen as part of the latest edit, so that one Undo takes back both."""
    before, work, own = workspace.work, screen.work, workspace.own
    if work.file:
        own = (work, *(other for other in own if other.title != work.title))
    aside = None if work.exercise is None else before if before.exercise is None else workspace.aside
    workspace = replace(workspace, screen=screen, own=own[:MOST_OWN_TABLES], aside=aside)
    for dropped in own[MOST_OWN_TABLES:]:
        text = f"The menu keeps your last {MOST_OWN_TABLES} tables, so {quoted(dropped.title)} has left it."
        workspace = saying(workspace, text)
    while len(workspace.files) > _MOST_OWN_FILES:
        workspace = replace(workspace, past=workspace.past[1:])
    return workspace


def undone(workspace: Workspace) -> Workspace:
    """Back at the table, settings and step before the latest edit. The page and its open view stay."""
    if not workspace.past:
        return workspace
    now, past = workspace.screen, workspace.past[-1]
    choices = {key: text for key, text in past.choices.items() if not _is_of_any_table(key)}
    choices |= {key: text for key, text in now.choices.items() if _is_of_any_table(key)}
    choices.pop(choice_key("data", "editor"), None)
    screen = replace(past, page=now.page, lecture=now.lecture, choices=frozendict(choices))
    return amended(replace(workspace, past=workspace.past[:-1], notices=()), screen)


def opening(workspace: Workspace, work: Work, step: int = 0) -> Workspace:
    """Another table. The user's own keep their settings in the menu; a bundled table's are left behind."""
    choices = {key: text for key, text in workspace.screen.choices.items() if _is_of_any_table(key)}
    opened = showing(workspace, replace(workspace.screen, work=work, step=step, choices=frozendict(choices)))
    left = (old for old in (workspace.work, workspace.aside) if old and not old.file and old != opened.aside)
    return saying(opened, *(_left_behind(old, work) for old in left))


def opening_file(workspace: Workspace, opened: Screen) -> Workspace:
    """A file's table. A saved walkthrough also brings its step and how it was shown."""
    workspace = opening(workspace, titled(workspace, opened.work))
    if opened == Screen(opened.work):
        return workspace
    choices = workspace.screen.choices | opened.choices
    return amended(
        workspace, replace(opened, work=workspace.work, page=workspace.screen.page, choices=choices)
    )


def opening_bundled(workspace: Workspace, name: str) -> Workspace:
    return opening(workspace, replace(bundled(name), settings=preset_of(workspace)))


def opening_exercise(workspace: Workspace, number: int) -> Workspace:
    """Under the rules of the table before it."""
    return opening(workspace, replace(exercise(number), settings=rules_only(workspace.work.settings)))


def preset_of(workspace: Workspace) -> Settings:
    """What a new table starts from: only the algorithm carries over."""
    return Settings.preset(workspace.work.settings.algorithm)


def rules_only(settings: Settings) -> Settings:
    """The algorithm and its rules, as far as they suit a table of classes."""
    rules = {name: getattr(settings, name) for name in RULES}
    if CRITERIA[settings.criterion].task == "regression":
        del rules["criterion"]
    return Settings.preset(settings.algorithm, **rules)


def titled(workspace: Workspace, work: Work) -> Work:
    """With a title that no other table of the user's has, since the menu and Undo go by titles."""
    taken = {other.title for other in workspace.own if replace(other, title=work.title) != work}
    titles = (f"{work.title} ({number})" if number > 1 else work.title for number in count(1))
    return replace(work, title=next(title for title in titles if title not in taken))


def reworking(workspace: Workspace, work: Work) -> Workspace:
    """The same table with other settings, another reading or edited cells."""
    screen = workspace.screen
    before, choices = screen.work, screen.choices
    if (work.source, work.reading) != (before.source, before.reading):
        screen = replace(screen, step=0)
    if regrows(before, work):
        choices = frozendict(
            {key: text for key, text in choices.items() if choice_name(key) not in _OF_ONE_TREE}
        )
    return showing(workspace, replace(screen, work=work, choices=choices))


def with_cells(workspace: Workspace, work: Work, renamed: Mapping[str, str]) -> Workspace:
    """The table with other cells. Its choices follow the columns in `renamed`, and go with the others."""
    settings, reading = work.settings, after_renaming(work.reading, renamed)
    bins = tuple(
        replace(one, feature=renamed[one.feature]) for one in settings.bins if one.feature in renamed
    )
    forced = tuple(
        replace(one, feature=one.feature and renamed.get(one.feature, one.feature)) for one in settings.forced
    )
    lost = {"bins": idle} if (idle := [one for one in settings.bins if one.feature not in renamed]) else {}
    target = (
        [f"the target {quoted(work.reading.target)}"] if work.reading.target and not reading.target else []
    )
    work = replace(work, reading=reading, settings=replace(settings, bins=bins, forced=forced))
    return saying(reworking(workspace, work), went("A column is gone", lost, target))


def telling(workspace: Workspace, **options: Any) -> Workspace:
    """The same tree, stepped through in another way."""
    return showing(workspace, replace(workspace.screen, **options))


def regrows(before: Work, after: Work) -> bool:
    """Whether the full tree may differ, and so the meaning of a node's number or path."""
    old, new = ((work.source, work.reading, work.settings.for_growth()) for work in (before, after))
    return old != new


def _is_of_any_table(key: str) -> bool:
    return key.startswith("learn.") or choice_name(key) in _OF_ANY_TABLE


def _left_behind(old: Work, new: Work) -> str:
    usual = bundled(old.name).reading if old.name else Reading()
    has_own_reading = old.reading != usual and (old.source, old.reading) != (new.source, new.reading)
    why = f"{old.title} starts afresh" if old.source == new.source else f"You left {old.title}"
    return went(why, _lost(old.settings, new.settings), ["your choice of columns"] * has_own_reading)


# The settings.


def with_settings(workspace: Workspace, settings: Settings) -> Workspace:
    return reworking(workspace, replace(workspace.work, settings=settings))


def changing(workspace: Workspace, **fields: Any) -> Workspace:
    return with_settings(workspace, replace(workspace.work.settings, **fields))


def with_algorithm(workspace: Workspace, algorithm: AlgorithmName) -> Workspace:
    before = workspace.work.settings
    after = under_algorithm(before, algorithm)
    lost = went(f"{ALGORITHM_NAMES[algorithm]} has its own rules", _lost(before, after))
    return saying(with_settings(workspace, after), lost)


def under_algorithm(settings: Settings, algorithm: AlgorithmName) -> Settings:
    """Another preset, with every change of the user's except those to the rules that define it."""
    kept = {name: value for name, value in settings.changes().items() if name not in RULES}
    if (parameter := settings.pruning.parameter) and parameter.name in kept:
        kept["method"] = settings.method
    return Settings.preset(algorithm, **kept)


def with_method(workspace: Workspace, method: MethodName) -> Workspace:
    """Another pruning method, which starts from its default."""
    before = workspace.work.settings
    after = without_idle_parameters(replace(before, method=method))
    lost = went("One pruning method applies at a time", _lost(before, after, meant=["method"]))
    return saying(with_settings(workspace, after), lost)


def without_idle_parameters(settings: Settings) -> Settings:
    idle = {
        name: getattr(Settings, name) for name, method in METHOD_WITH.items() if method != settings.pruning
    }
    return replace(settings, **idle)


def by_hand(workspace: Workspace, path: Path, settings: Settings) -> Workspace:
    """After an overrule or a cut at this node, which takes the edits under it along."""
    lost = edits_under(workspace.work.settings, path) - edits_under(settings, path)
    return saying(
        with_settings(workspace, settings), went("The branch under that node changed", {}, edits=lost)
    )


def _lost(before: Settings, after: Settings, meant: Iterable[str] = ()) -> dict[str, Any]:
    """The user's changes to the preset that no longer hold."""
    changes = before.changes().items()
    return {name: value for name, value in changes if getattr(after, name) != value and name not in meant}


# Practice.


def moves_of(workspace: Workspace, exercise: str) -> tuple[Move, ...]:
    return next((answers.moves for answers in workspace.attempts if answers.exercise == exercise), ())


def with_moves(workspace: Workspace, exercise: str, moves: tuple[Move, ...]) -> Workspace:
    others = [answers for answers in workspace.attempts if answers.exercise != exercise]
    attempts = [Answers(exercise, moves[:MOST_MOVES])] * bool(moves) + others
    return replace(workspace, attempts=tuple(attempts[:MOST_ATTEMPTS]))
