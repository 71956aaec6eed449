"""The tree viewer: plain JavaScript and CSS. viewer.js describes its protocol.

There is no build step. The scripts are joined in this order into one module, so they share their names.
"""

from pathlib import Path

_FOLDER = Path(__file__).parent
_SCRIPTS = (
    "dom",
    "camera",
    "gestures",
    "cards",
    "levels",
    "tree",
    "keys",
    "stepper",
    "sliders",
    "panel",
    "viewer",
)


def read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def script(data_source: str) -> str:
    """The viewer, followed by the script that feeds it."""
    return "\n".join(read(f"{name}.js") for name in (*_SCRIPTS, data_source))


def styles() -> str:
    return read("stage.css") + read("tree.css")
