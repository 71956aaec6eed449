"""The tree under its pruning sliders."""

from functools import partial

import streamlit as st

from dtree_app.render import pruning_controls as controls
from dtree_app.render.sliders import Slider
from dtree_app.widgets import session
from dtree_app.widgets.memory import memo
from dtree_app.widgets.stage import pruning_stage
from dtree_app.widgets.stage_link import Link
from dtree_app.widgets.sweeps import Sweeps
from dtree_core.model import Model
from dtree_core.positions import Value, moved
from dtree_core.sweep import topmost_cuts, with_ghosts

CURVE = "prune_curve"
_STAGE = "prune"


def sliders_in_view(model: Model) -> list[str]:
    """The one that was moved last comes first: the curve is drawn against it."""
    main, others = controls.main_sliders(model), controls.other_sliders(model)
    last = st.session_state.get("prune_slider")
    first = last if last in (*main, *others) else main[-1]
    return list(dict.fromkeys([first, *main, *(others if Link.of(_STAGE).more else ())]))


def tree_is_painted() -> bool:
    return Link.of(_STAGE).has_reported


def view_in_use(views: list[str]) -> str:
    """A click on a node turns the errors into that node's table, and a move of a slider turns them back."""
    state, clicked = st.session_state, Link.of(_STAGE).node
    view = state.get("prune_view") if state.get("prune_view") in views else "Errors"
    if clicked != state.get("prune_clicked") and view != "Surface":
        view = "Errors" if clicked is None else "Node"
    state["prune_view"], state["prune_clicked"] = view, clicked
    return str(view)


def slide(name: str, value: Value) -> None:
    state = st.session_state
    # Under the surface a drag reports all along its way, but it is one change to undo.
    if state.get("prune_view") == "Surface" and state.get("prune_slid") == (name, session.work()):
        session.undo()
    before = session.work()
    session.set_settings(moved(before.settings, name, value))
    state["prune_slider"], state["prune_slid"] = (
        name,
        (name, session.work()) if session.work() is not before else None,
    )
    if state.get("prune_view") == "Node":
        state["prune_view"] = "Errors"


def reset() -> None:
    st.session_state.pop("prune_slider", None)
    session.change(**controls.reset_changes(session.work().settings))


def tree_with_sliders(model: Model, sweeps: Sweeps, names: list[str], live: bool) -> int | None:
    """Returns the clicked node."""
    whole = memo("ghosts", model, lambda: with_ghosts(model), size=2)
    cut = topmost_cuts(whole, model.tree.depth >= 0)

    def slider(name: str) -> Slider:
        swept = sweeps.get(model, name) if name in names else None
        if swept is None:
            positions = controls.waiting_positions(model, name, sweeps.earlier_values(name), cut)
        else:
            positions = memo(
                "positions", (swept, whole), partial(controls.swept_positions, model, swept, whole)
            )
        return controls.slider(model, name, positions)

    edits = {"cut by hand": model.settings.cut, "restored": model.settings.restored}
    found = {model.grown.find(path): mark for mark, paths in edits.items() for path in paths}
    return pruning_stage(
        whole,
        [slider(name) for name in (*controls.main_sliders(model), *controls.other_sliders(model))],
        key=_STAGE,
        cut=cut,
        readouts=controls.readouts(model, int(model.tree.leaves[0]), *sweeps.errors(model, names)),
        on_slide=slide,
        on_reset=reset,
        marks={node: mark for node, mark in found.items() if node is not None},
        chart=(CURVE, names[0]),
        live=live,
    )
