"""The usual way to build this page: a button, `st.graphviz_chart`, a table and a chart."""

import graphviz
import pandas as pd
import plotly.express as px
import streamlit as st

from dtree_app.render.tree.drawing import picture
from dtree_app.workspace import catalogue
from dtree_core import grow
from dtree_core.explain.candidates import node_table
from dtree_core.text import labels


@st.cache_resource
def grown():
    tree = grow(
        catalogue.load("titanic"), catalogue.entry("titanic").reading.target, "cart", max_leaves=30
    ).tree
    return tree, [node_table(tree, node) for node in tree.nodes if not tree.is_leaf(node)]


tree, tables = grown()
st.session_state["step"] = step = st.session_state.get("step", 0) + st.button("Next")
table = tables[step % len(tables)]

if "bare" in st.query_params:  # plain text in boxes, with no class bars
    graph = graphviz.Digraph(
        graph_attr={"label": f"tree at {step}."}, node_attr={"shape": "box", "style": "filled"}
    )
    for node in tree.nodes:
        text = labels.prediction_text(tree, node) if tree.is_leaf(node) else tree.split(node).subject()
        colour = "gold" if node == table.node else "white"
        graph.node(
            str(node),
            f"{text}\n{tree.weight[node]:.0f} rows\nGini {tree.impurity[node]:.3f}",
            fillcolor=colour,
        )
        if node:
            graph.edge(str(tree.parent[node]), str(node), labels.branch_label(tree, node))
else:  # the nodes that our own page shows
    graph = picture(tree, "dot").decode().rstrip().removesuffix("}") + f'label="tree at {step}." }}'

left, right = st.columns(2)
left.graphviz_chart(graph)
gains = pd.DataFrame({row.split.subject(): row.measures for row in table.candidates}).T
right.table(gains[["information_gain", "gini_index"]].rename_axis(f"table at {step}."))
right.plotly_chart(px.bar(gains, y="information_gain"))
