"""The decision surface, with its choice of axes."""

from collections.abc import Collection
from functools import partial

import streamlit as st

from dtree_app.render.charts.surface_chart import surface_figure, surface_notes
from dtree_app.render.templates import html
from dtree_app.render.tree.drawing import so_far
from dtree_app.widgets.shared.chart import show_chart
from dtree_app.widgets.state import controls, session
from dtree_app.widgets.state.memory import memo
from dtree_core.explain.steps import Phase, Walkthrough
from dtree_core.model import Model
from dtree_core.tree import Tree
from dtree_core.what_if.surface.plane import axis_choices, default_axes, plane_for
from dtree_core.what_if.surface.slicing import through

_NOTES_STYLE = "font-size: 0.9rem; line-height: 1.25"


def has_surface(model: Model) -> bool:
    """Whether the table has a number to put on an axis."""
    return bool(model.sample.source.numeric[axis_choices(model)].any())


def surface_at(
    walkthrough: Walkthrough, step: int, node: int | None = None, *, key: str, height: int = 380
) -> None:
    """The surface of the tree so far, with the clicked node outlined, or else the step's."""
    position = walkthrough.position(step)
    if node is None and position.phase != Phase.DONE:
        node = position.node
    tree, waiting = so_far(walkthrough, step)
    surface(walkthrough.model, tree, node, key=key, height=height, waiting=waiting)


def surface(
    model: Model,
    tree: Tree | None = None,
    node: int | None = None,
    *,
    key: str,
    height: int = 380,
    waiting: Collection[int] = (),
) -> None:
    """The surface of the model's tree, or of another stage of it. Axes and notes go below."""
    tree = tree or model.tree
    if node is not None:
        node = tree.lowest_present(node)
    box = st.container(gap="xsmall")
    chart, side = box.container(), box.container(gap="xsmall")
    with side:
        axes = _choose_axes(model)
    plane = memo("plane", (model.grown, axes), lambda: plane_for(model, axes), size=4)
    if node is not None:
        plane = through(plane, tree, node)
    notes = surface_notes(plane, tree, node)
    figure = surface_figure(plane, tree, node, waiting, height)
    with chart:
        show_chart(figure, key, alt="The rows as points, over the regions that the tree predicts")
    if notes:
        side.html(html(t'<p class="surface-notes" style="{_NOTES_STYLE}">{" ".join(notes)}</p>'))


def _choose_axes(model: Model) -> tuple[int, int | None]:
    """The choices `across` and `up`, which hold on every page."""
    features = model.sample.source.features
    names = {features[feature].name: feature for feature in sorted(axis_choices(model))}
    usual = default_axes(model)
    across = session.choice("across", names.__getitem__, usual[0])
    others = {name: feature for name, feature in names.items() if feature != across}
    axes = across, session.choice("up", others.__getitem__, usual[0] if across == usual[1] else usual[1])
    if len(names) <= 2:
        return axes

    def choose(at: int, feature: int) -> None:
        chosen = list(axes[::-1] if feature in axes else axes)  # taking the other axis's feature swaps them
        chosen[at] = feature
        first, second = (None if one is None else features[one].name for one in chosen)
        session.choose(across=first, up=second)

    with st.container(horizontal=True):
        for at, label in enumerate(("Across", "Up")):
            titles = {feature: f"{label}: {name}" for name, feature in names.items()}
            write = partial(choose, at)
            controls.select(
                st.selectbox, label.lower(), label, titles, axes[at], write, label_visibility="collapsed"
            )
    return axes
