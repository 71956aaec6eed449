"""Previews of exports, short enough for a page."""

import base64
from collections.abc import Collection

from dtree_app.render.escape import in_order
from dtree_app.render.templates import Html, html
from dtree_app.render.tree.drawing import small_svg
from dtree_core.tree import Tree

PREVIEW_LINES = 200
PREVIEW_WIDTH = 300


def text_preview(content: bytes, is_code: bool = True) -> tuple[str, str]:
    """The start of a text, and a note if that is not all of it. Code gets no marks of direction."""
    lines = content.decode().rstrip("\n").split("\n")
    shown = [
        line if len(line) <= PREVIEW_WIDTH else line[:PREVIEW_WIDTH] + "…" for line in lines[:PREVIEW_LINES]
    ]
    note = (
        ""
        if shown == lines
        else f"The preview is cut short. The download has all {len(lines):,} lines, whole."
    )
    return "\n".join(shown if is_code else map(in_order, shown)), note


def picture_preview(tree: Tree, waiting: Collection[int]) -> Html:
    """The tree as an image, on white in either theme, as the file is."""
    source = base64.b64encode(small_svg(tree, waiting).encode()).decode()
    style = "width: 100%; height: min(32rem, 100vw); object-fit: scale-down; background: white"
    return html(t'<img alt="The tree" src="data:image/svg+xml;base64,{source}" style="{style}">')
