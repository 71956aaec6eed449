"""The tree under its pruning sliders."""

from dataclasses import replace
from functools import partial

from dtree_app.render.viewer import pruning_controls as pruning
from dtree_app.render.viewer.sliders import Slider
from dtree_app.widgets.prune.sweeps import Sweeps
from dtree_app.widgets.shared.channel import Channel, Place
from dtree_app.widgets.shared.stage import chosen_node, pruning_stage
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.memory import memo
from dtree_app.workspace import edits
from dtree_core.model import Model
from dtree_core.tree import Tree
from dtree_core.what_if.slider_values import Value, moved
from dtree_core.what_if.sweep import topmost_cuts, with_ghosts

CURVE = "prune_curve"
_STAGE = "prune"


def place_of(model: Model) -> Place:
    """The other sliders are in view from the start if one of them is in use."""
    whole, usual = _with_ghosts(model), _uses_other_sliders(model)
    more = session.choice("more", {"true": True, "false": False}.__getitem__, usual)
    return Place(node=chosen_node(lambda node: whole.depth[node] >= 0, whole), more=more)


def sliders_in_view(model: Model, place: Place) -> list[str]:
    """The one that was moved last comes first: the curve is drawn against it."""
    main, others = pruning.main_sliders(model), pruning.other_sliders(model)
    first = controls.chosen("slider", dict.fromkeys([*main, *others]), main[-1])
    return list(dict.fromkeys([first, *main, *(others if place.more else ())]))


def tree_is_painted() -> bool:
    return Channel.of(_STAGE).report is not None


def slide(name: str, value: Value, live: bool = False) -> None:
    """A `live` drag reports all along its way, but it is one change to undo."""
    workspace = session.workspace()
    work = replace(workspace.work, settings=moved(workspace.work.settings, name, value))
    before = workspace.past[-1].work if workspace.past else None
    if live and before and replace(before, settings=moved(before.settings, name, value)) == work:
        session.rework(edits.amended, replace(workspace.screen, work=work))
    else:
        session.rework(edits.reworking, work)
    session.choose(slider=name, more=Channel.of(_STAGE).place.more)
    _turn_to("errors")


def _reset() -> None:
    session.change(**pruning.reset_changes(session.work().settings))
    session.choose(slider=None)


def _turn_to(view: str) -> None:
    """A click on a node turns the errors into that node's table, and a move of a slider turns them back."""
    if session.choice("view", str, "") != "surface":
        session.choose(view=view)


def _uses_other_sliders(model: Model) -> bool:
    return bool(model.settings.changes().keys() & set(pruning.other_sliders(model)))


def _with_ghosts(model: Model) -> Tree:
    return memo("ghosts", model, lambda: with_ghosts(model), size=2)


def tree_with_sliders(model: Model, place: Place, sweeps: Sweeps, names: list[str], live: bool) -> None:
    whole = _with_ghosts(model)
    cut = topmost_cuts(whole, model.tree.depth >= 0)

    def slider(name: str) -> Slider:
        swept = sweeps.get(model, name) if name in names else None
        if swept is None:
            positions = pruning.waiting_positions(model, name, sweeps.earlier_values(name), cut)
        else:
            positions = memo(
                "positions", (swept, whole), partial(pruning.swept_positions, model, swept, whole)
            )
        return pruning.slider(model, name, positions)

    def go(to: Place) -> None:
        session.choose(node=to.node, more=to.more)
        if to.node != place.node:
            _turn_to("errors" if to.node is None else "node")

    by_hand = {"cut by hand": model.settings.cut, "restored": model.settings.restored}
    found = {model.grown.find(path): mark for mark, paths in by_hand.items() for path in paths}
    pruning_stage(
        whole,
        [slider(name) for name in (*pruning.main_sliders(model), *pruning.other_sliders(model))],
        place,
        go,
        key=_STAGE,
        cut=cut,
        readouts=pruning.readouts(model, int(model.tree.leaves[0]), *sweeps.errors(model, names)),
        on_slide=partial(slide, live=live),
        on_reset=_reset,
        marks={node: mark for node, mark in found.items() if node is not None},
        chart=(CURVE, names[0]),
        live=live,
    )
