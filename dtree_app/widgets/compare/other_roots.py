"""The Compare page's views of other roots: every stump, and the trees on resampled rows."""

from functools import partial

import streamlit as st

from dtree_app.render.charts import root_charts as words
from dtree_app.render.panels.tree_summaries import summary_line
from dtree_app.widgets.compare.pairs import TREE_HEIGHT, lead_sentence
from dtree_app.widgets.grow.overrule import summary_of
from dtree_app.widgets.shared.chart import show_chart
from dtree_app.widgets.shared.stage import tree_stage
from dtree_app.widgets.state import background, controls, session
from dtree_app.widgets.state.memory import memo
from dtree_core.model import Model
from dtree_core.what_if.bootstrap import Root, regrown, winning_roots


def stumps() -> None:
    model = session.model()
    pages = words.stump_pages(model)
    with st.container(horizontal=True, vertical_alignment="center"):
        lead_sentence(words.stumps_sentence(model))
        page = controls.pages(len(pages))
    if pages:
        st.html(memo("stumps", (model.grown, page), lambda: words.stump_gallery(model, pages[page])))


def instability() -> None:
    model = session.model()
    data = model.sample.train
    roots = background.job("roots", model.grown, partial(winning_roots, model), "Resampling the rows…")
    if roots is None:
        return
    lead_sentence(words.roots_sentence(data, roots))
    chart, example = st.columns([2, 3])
    with chart:
        show_chart(words.roots_figure(data, roots), "roots", alt="How many resamples each root wins")
    with example:
        _example(model, roots)


def _example(model: Model, roots: list[Root]) -> None:
    """The whole tree on one of the resamples that a root won. The runner-up's is the more surprising."""
    names = {
        str(at): f"Root: {words.root_name(model.sample.train, root)}" for at, root in enumerate(roots, 1)
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        at = controls.choice(st.selectbox, "root", "Root", names, str(min(2, len(roots))), width=220)
        won, turn = roots[int(at) - 1].resamples, controls.chosen_number("resample", range(10**6), 0)
        controls.button(
            "Another resample", partial(session.choose, resample=turn + 1), disabled=len(won) == 1
        )
    number = won[turn % len(won)]
    other = background.job("regrown", (model, number), partial(regrown, model, number), "Growing the tree…")
    if other:
        figures = summary_line(summary_of(other.tree, other.sample), other.tree.data)
        pruned = f" · pruned from {other.grown.leaves[0]:,} leaves" * bool(
            other.tree.size[0] < other.grown.size[0]
        )
        st.markdown(f"**Resample {number + 1}** · {figures}{pruned}")
        tree_stage(other.tree, key="compare_resample", height=TREE_HEIGHT - 40)
