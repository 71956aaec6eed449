"""`charts.figure` passes Plotly its private `_validate`. These tests fail if an upgrade changes that."""

import plotly.graph_objects as go

from dtree_app.render.charts import figure
from dtree_app.render.charts.playgrounds import impurity_curves


def test_plotly_skips_its_checks():
    assert figure([{"type": "bar", "opacity": 7}]).to_dict()["data"][0]["opacity"] == 7


def test_a_figure_would_pass_those_checks():
    made = impurity_curves([3, 4]).to_dict()
    assert go.Figure(made).to_dict()["data"] == made["data"]
