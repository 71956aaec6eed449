"""The link between a tree viewer in the browser and the script. viewer.js describes the protocol."""

import itertools
import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from dtree_app.render import viewer
from dtree_app.render.frames import PANEL_CSS
from dtree_app.render.scene import Scene

_VIEWER = st.components.v2.component(
    "tree_viewer", js=viewer.script("streamlit"), css=viewer.styles() + PANEL_CSS
)
_FEED = st.components.v2.component("tree_viewer_feed", js=viewer.read("feed.js"), isolate_styles=False)
_NUMBERS = itertools.count(time.time_ns() // 1000)  # a browser tab can outlive the server


@dataclass
class Link:
    """What the script knows of a viewer, kept for the session."""

    key: str
    subject: object = None
    story: str = ""
    scene: Scene | None = None
    scene_text: str = ""
    seek_number: int = 0
    step: int = 0
    node: int | None = None
    """The node that the user clicked."""
    more: bool = False
    """The sliders that are one click away are in view."""
    heard: int = 0
    """The number of the last move that was dealt with."""
    has_reported: bool = False
    choice: str | None = None
    """What the user took from the menu, until it is dealt with."""
    sent: list[int] = field(default_factory=list)
    """The steps whose frames went out lately."""
    sent_nodes: list[int] = field(default_factory=list)
    """The nodes whose panels went out before any click."""

    @staticmethod
    def of(key: str) -> Link:
        link: Link = st.session_state.setdefault(f"{key}_link", Link(key))
        return link

    @property
    def drawn(self) -> frozenset[int]:
        return self.scene.drawn if self.scene else frozenset()

    def tell_of(self, subject: object, step: int = 0) -> None:
        """Begins a new story if the subject has changed: the viewer then forgets all that it was sent."""
        if subject != self.subject:
            self.subject, self.story, self.scene = subject, str(next(_NUMBERS)), None
            self.sent, self.sent_nodes = [], []
            self.seek(step)

    def seek(self, step: int) -> None:
        self.seek_number, self.step, self.node = next(_NUMBERS), step, None

    def set_scene(self, scene: Scene) -> None:
        self.scene, self.scene_text = scene, json.dumps(scene.content, separators=(",", ":"))

    def mount(
        self, mode: str, on_report: Callable[[dict[str, Any]], object] | None = None, **options: Any
    ) -> None:
        """`on_report` is given only the moves that are new.

        Between layouts this message does not change, so Streamlit sends only its hash.
        """

        def hear() -> None:
            report = st.session_state[self.key].get("view")
            # A report from before the latest seek is about a position that no longer holds.
            if report and report["seek"] == self.seek_number:
                self.step, self.node, self.more = report["step"], report["node"], bool(report.get("more"))
                self.has_reported = True
                moves = [move for move in report.get("moves", ()) if move["number"] > self.heard]
                self.heard = moves[-1]["number"] if moves else self.heard
                self.choice = next((move["choice"] for move in moves if "choice" in move), self.choice)
                if on_report:
                    on_report(report | {"moves": moves})

        data = {"key": self.key, "mode": mode, "scene": self.scene_text, **options}
        _VIEWER(key=self.key, data=data, on_view_change=hear)

    def feed(self, slot: str, **news: Any) -> None:
        data = {"key": self.key, "slot": slot, "news": {"story": self.story, "heard": self.heard, **news}}
        _FEED(key=f"{self.key}_{slot}", data=data)

    def menu(self, label: str, options: dict[str, str]) -> str | None:
        """Offers these among the step controls in lecture mode. The one that was just chosen, if any."""
        self.feed("menu", menu={"label": label, "options": options})
        choice, self.choice = self.choice, None
        return choice if choice in options else None

    def position(self, **fields: object) -> dict[str, Any]:
        """The viewer takes this after a seek, and when it is mounted afresh."""
        return {"number": self.seek_number, "step": self.step, "node": self.node, "more": self.more, **fields}
