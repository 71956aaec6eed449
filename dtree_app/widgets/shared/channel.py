"""The line between a tree viewer in the browser and the script. protocol.d.ts describes it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from dtree_app.render import viewer
from dtree_app.render.panels.node_panel import PANEL_CSS
from dtree_app.render.viewer.scene import Scene
from dtree_app.widgets.state.controls import numbers
from dtree_app.widgets.state.visit import Control, visit

_VIEWER = st.components.v2.component(
    "tree_viewer", js=viewer.script("streamlit"), css=viewer.styles() + PANEL_CSS
)
_FEED = st.components.v2.component("tree_viewer_feed", js=viewer.script("feed"), isolate_styles=False)

ViewerMove = dict[str, Any]


class Place(NamedTuple):
    """Where a viewer stands."""

    step: int = 0
    node: int | None = None
    """The node that the user clicked."""
    lecture: bool = False
    more: bool = False
    """The sliders that are one click away are in view."""


@dataclass
class Channel:
    """What one viewer has been sent, and where it last said that it stood."""

    key: str
    subject: object = None
    story: str = ""
    scene: Scene | None = None
    scene_text: str = ""
    seek_number: int = 0
    seeks: int = 0
    place: Place = field(default_factory=Place)
    report: Any = None
    heard: int = 0
    """The number of the last move that was dealt with."""
    sent: list[int] = field(default_factory=list)
    """The steps whose frames went out lately."""
    sent_nodes: list[int] = field(default_factory=list)
    """The nodes whose panels went out before any click."""

    @staticmethod
    def of(key: str) -> Channel:
        channel: Channel = st.session_state.setdefault(f"{key}_channel", Channel(key))
        return channel

    @property
    def drawn(self) -> frozenset[int]:
        return self.scene.drawn if self.scene else frozenset()

    def show(self, subject: object, place: Place) -> None:
        """Sends the viewer to this place unless it stands there. A new subject starts a new story."""
        if is_new := subject != self.subject:
            self.subject, self.story, self.scene = subject, str(next(numbers)), None
        if is_new or self.key not in visit().controls:  # a viewer that is mounted afresh has nothing
            self.sent, self.sent_nodes = [], []
        if is_new or place != self.place:
            self.seek_number, self.place, self.seeks = next(numbers), place, self.seeks + 1

    def set_scene(self, scene: Scene) -> None:
        self.scene, self.scene_text = scene, json.dumps(scene.content, separators=(",", ":"))

    def mount(
        self,
        mode: str,
        on_place: Callable[[Place], object] | None = None,
        on_move: Callable[[ViewerMove], object] | None = None,
        **options: Any,
    ) -> None:
        """Between layouts this message does not change, so Streamlit sends only its hash."""

        def hear(state: Any) -> None:
            report = state.get("view")
            # A report from before the latest seek is about a place that no longer holds.
            if not report or report == self.report or report["seek"] != self.seek_number:
                return
            place = Place(report["step"], report["node"], bool(report["lecture"]), bool(report.get("more")))
            has_moved, self.place, self.report = place != self.place, place, report
            if has_moved and on_place:
                on_place(place)
            for move in report.get("moves", ()):
                if move["number"] > self.heard:
                    self.heard = move["number"]
                    if on_move:
                        on_move(move)

        visit().controls[self.key] = Control(self.key, None, hear)
        data = {"key": self.key, "mode": mode, "scene": self.scene_text, **options}
        _VIEWER(key=self.key, data=data, on_view_change=lambda: None)

    def feed(self, slot: str, **news: Any) -> None:
        data = {"key": self.key, "slot": slot, "news": {"story": self.story, "heard": self.heard, **news}}
        _FEED(key=f"{self.key}_{slot}", data=data)

    def seek(self, **fields: object) -> dict[str, Any]:
        """The viewer takes this when its number is new, and when it is mounted afresh."""
        resumes = self.seeks == 1 and visit().resumes
        return {"number": self.seek_number, "resumes": resumes, **self.place._asdict(), **fields}
