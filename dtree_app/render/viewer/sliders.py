"""Pruning sliders as the viewer takes them: each position carries all that it changes on the screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtree_app.render.tree.folding import stub_labels
from dtree_app.render.viewer.scene import Scene
from dtree_core.data import Ints

Nodes = Sequence[int] | Ints


@dataclass(frozen=True)
class Notch:
    label: str
    cut: Nodes = ()
    """The nodes that become leaves."""
    readouts: Sequence[str] = ()
    x: float = 0.0
    """Where a chart's marker stands."""
    value: float | None = None
    """What the viewer reports. An index would not do, as positions can change during a drag."""


@dataclass(frozen=True)
class Slider:
    name: str
    label: str
    positions: Sequence[Notch]
    index: int
    primary: bool = True
    """Whether it is always in view."""
    help: str = ""
    active: bool = False
    """Whether it is away from its default. The viewer says so of a hidden slider."""


def pruning_news(
    sliders: Sequence[Slider], cut: Nodes, readouts: Mapping[str, str], scene: Scene | None
) -> dict[str, Any]:
    """The sliders as the viewer's JSON. It names only drawn nodes, so that it stays small.

    Beside each `cut` go the `stubs` of the scene whose labels it changes.
    """
    among = np.array(sorted(scene.drawn if scene else ()))

    def changes(nodes: Nodes) -> dict[str, Any]:
        stubs = stub_labels(scene.tree, scene.slots, np.asarray(nodes, np.intp)) if scene else {}
        return {"cut": among[np.isin(among, nodes)].tolist(), "stubs": stubs}

    def positions(slider: Slider) -> list[dict[str, Any]]:
        return [vars(place) | changes(place.cut) | {"x": float(place.x)} for place in slider.positions]

    return {
        "sliders": [vars(slider) | {"positions": positions(slider)} for slider in sliders],
        **changes(cut),
        "readouts": list(readouts.items()),
    }
