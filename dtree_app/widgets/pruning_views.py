"""What stands beside the tree on the Prune page, and the same page stepped cut by cut."""

import streamlit as st

from dtree_app.render import escape
from dtree_app.render import pruning_controls as controls
from dtree_app.render.error_curve import curve_caption, error_curve
from dtree_app.render.ghosts import pruned_node_panel
from dtree_app.render.phrases import counted
from dtree_app.widgets import session
from dtree_app.widgets.chart import show_chart
from dtree_app.widgets.memory import memo
from dtree_app.widgets.node_tabs import show_html
from dtree_app.widgets.pruning_tree import CURVE, slide
from dtree_app.widgets.stage import walkthrough_stage
from dtree_core.model import Model
from dtree_core.overruling import cut_node, has_own_test, restore_node
from dtree_core.positions import positions
from dtree_core.steps import Walkthrough
from dtree_core.sweep import Sweep
from dtree_core.validation import can_validate


def errors_view(model: Model, swept: Sweep | None) -> None:
    if swept is None:
        return
    alt = f"Training and validation error against {controls.RULES[swept.name].label}"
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
            st.button(f"{label}: {size}", help=tip, on_click=slide, args=(swept.name, swept.values[at]))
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
    with st.container(horizontal=True, gap="xsmall"):
        if can_cut:
            st.button("Cut here", on_click=lambda: session.set_settings(cut_node(model, node)))
        if not has_own_test(model, node):
            label = "Undo the raising" if can_cut else "Restore"
            st.button(label, on_click=lambda: session.set_settings(restore_node(model, node)))
        if model.settings.cut or model.settings.restored:
            st.button(
                "Drop all hand cuts", type="tertiary", on_click=lambda: session.change(cut=(), restored=())
            )
    show_html(pruned_node_panel(model, node))


def cut_by_cut(model: Model) -> None:
    if model.cuts:
        _step_through(memo("cut by cut", model, lambda: Walkthrough(model), size=1))
        return
    method = controls.METHODS[controls.method_shown(model)]
    st.markdown(escape.markdown(f"{method}: no cuts with these settings. Stopping rules act during growth."))
    name = controls.main_sliders(model)[-1]
    if name in ("alpha", "size_penalty") and not model.tree.is_leaf(0):
        st.button(
            "Step through every cut, down to the root",
            type="primary",
            on_click=lambda: slide(name, positions(model, name)[-1]),
        )


@st.fragment
def _step_through(walkthrough: Walkthrough) -> None:
    walkthrough_stage(walkthrough, key="cuts", first=walkthrough.growth_steps)
