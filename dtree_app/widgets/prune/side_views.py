"""What stands beside the tree on the Prune page, and the same page stepped cut by cut."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dtree_app.render import escape
from dtree_app.render.charts.error_curve import curve_caption, error_curve
from dtree_app.render.panels.ghosts import pruned_node_panel
from dtree_app.render.viewer import pruning_controls as pruning
from dtree_app.render.words.settings_text import METHOD_TITLES, RULES
from dtree_app.widgets.prune.pruning_tree import CURVE, slide
from dtree_app.widgets.shared.chart import show_chart
from dtree_app.widgets.shared.showing import show_html
from dtree_app.widgets.shared.stage import linked_stage
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.memory import memo
from dtree_app.widgets.state.running import fragment
from dtree_app.workspace import edits
from dtree_core.explain.steps import Walkthrough
from dtree_core.model import Model
from dtree_core.pruning.by_hand import cut_node, has_own_test, restore_node
from dtree_core.pruning.methods import PARAMETERS
from dtree_core.scoring.validation import can_validate
from dtree_core.settings import Settings
from dtree_core.text.wording import counted
from dtree_core.what_if.slider_values import positions
from dtree_core.what_if.sweep import Sweep


def errors_view(model: Model, swept: Sweep | None) -> None:
    if swept is None:
        return
    alt = f"Training and validation error against {RULES[swept.name].label}"
    show_chart(error_curve(model, swept), CURVE, alt)
    if not can_validate(model):
        if model.settings.edited_by_hand:
            st.caption(
                "Other folds cannot repeat edits by hand. To score this tree, hold out a share of the rows."
            )
        return
    if not swept.validation:
        return
    with st.container(horizontal=True, gap="xsmall"):
        for label, at, tip in (
            ("Best", swept.best(), "The least validation error along this slider."),
            (
                "One standard error",
                swept.one_standard_error(),
                "The smallest tree at or under the dotted line.",
            ),
        ):
            size = counted(swept.leaves[at], "leaf", "leaves")
            controls.button(f"{label}: {size}", slide, swept.name, swept.values[at], help=tip)
    st.caption(curve_caption(model))


def node_view(model: Model, node: int | None) -> None:
    if node is None:
        st.markdown(
            "Click a node to see its table, to cut it or to restore it. A ghost says which rule cut it."
        )
        return
    tree = model.tree
    present = tree.depth[node] >= 0
    can_cut = present and not tree.is_leaf(node)

    def by_hand(edit: Callable[[Model, int], Settings]) -> None:
        if model.settings == session.work().settings:  # else it is a second click
            session.rework(edits.by_hand, model.grown.path(node), edit(model, node))

    with st.container(horizontal=True, gap="xsmall"):
        if can_cut:
            controls.button("Cut here", by_hand, cut_node)
        if not has_own_test(model, node):
            controls.button("Undo the raising" if can_cut else "Restore", by_hand, restore_node)
        if model.settings.cut or model.settings.restored:
            controls.button(
                "Drop all hand cuts", partial(session.change, cut=(), restored=()), type="tertiary"
            )
    show_html(pruned_node_panel(model, node))


def cut_by_cut(model: Model) -> None:
    if model.cuts:
        _step_through(memo("cut by cut", model, lambda: Walkthrough(model), size=1))
        return
    method = METHOD_TITLES[pruning.method_shown(model)]
    st.markdown(escape.markdown(f"{method}: no cuts with these settings. Stopping rules act during growth."))
    name = pruning.main_sliders(model)[-1]
    if name in PARAMETERS and not PARAMETERS[name].levels and not model.tree.is_leaf(0):
        label = "Step through every cut, down to the root"
        controls.button(label, lambda: slide(name, positions(model, name)[-1]), type="primary")


@fragment
def _step_through(walkthrough: Walkthrough) -> None:
    linked_stage(walkthrough, key="cut", first=walkthrough.growth_steps)
