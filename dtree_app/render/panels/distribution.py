"""A column's values at a glance: small bars, and a line of words."""

import numpy as np

from dtree_app.render.palette import class_colour
from dtree_app.render.templates import Html, html
from dtree_app.render.words.phrases import shorten
from dtree_core.data import Floats
from dtree_core.reading import Column
from dtree_core.text import display

_BARS = 14
_NAMED = 4


def distribution(column: Column) -> Html:
    """The bars and the words, styled by widgets/data/understanding.css."""
    known = column.values[~np.isnan(column.values)]
    if not len(known):
        heights, words = [], "No values"
    elif (names := column.feature.categories) is not None:
        counts = np.bincount(known.astype(np.intp), minlength=len(names))
        shown = np.arange(len(names)) if len(names) <= _NAMED else np.argsort(-counts, kind="stable")[:_BARS]
        heights = counts[shown].tolist()
        words = " · ".join(f"{shorten(names[code], 30)} ({counts[code]:,})" for code in shown[:_NAMED])
        if len(names) > _NAMED:
            words = f"{len(names):,} values: {words} …"
    else:
        heights = _histogram(known)
        words = " to ".join(_value(column, value) for value in dict.fromkeys((known.min(), known.max())))
    classes = column.feature.categories if column.role == "target" else None
    bars = []
    for place, height in enumerate(heights):
        percent = max(100 * height / max(heights), 6) if height else 0
        colour = f";background:{class_colour(int(shown[place]), classes)}" if classes else ""
        bars.append(t'<i style="height:{percent:.0f}%{colour}"></i>')
    missing = f"{column.missing:,} missing" if column.missing else ""
    return html(
        t'<div class="distribution"><span class="bars" aria-hidden="true">{bars}</span>'
        t'<span class="words" title="{words}">{words}</span><span class="missing">{missing}</span></div>'
    )


def _histogram(known: Floats) -> list[int]:
    halves = known / 2  # so that the range cannot overflow
    span = halves.max() - halves.min()
    if not span:
        return [len(known)]
    places = np.minimum(((halves - halves.min()) / span * _BARS).astype(np.intp), _BARS - 1)
    return np.bincount(places, minlength=_BARS).tolist()


def _value(column: Column, value: float) -> str:
    exact = display.cell(column.feature, value)
    return exact if column.feature.is_date or len(exact) < 12 else display.figure(value)
