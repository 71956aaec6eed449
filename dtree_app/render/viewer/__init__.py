"""The tree viewer: JavaScript modules and CSS, with no build step. protocol.d.ts describes its messages."""

import re
from pathlib import Path

_FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[\w\s,]+\} from "(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


def read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def bundle(entry: Path) -> str:
    """A module, after all that it imports, as one script: Streamlit and the offline file take no more.

    The modules then share a scope, so their top-level names must differ, and an import cannot rename.
    """
    seen: set[Path] = set()

    def joined(path: Path) -> str:
        if path in seen:
            return ""
        seen.add(path)
        source = path.read_text(encoding="utf-8")
        imported = [joined((path.parent / name).resolve()) for name in _IMPORT.findall(source)]
        return "".join(imported) + _EXPORT.sub("", _IMPORT.sub("", source))

    return joined(entry.resolve())


def script(host: str) -> str:
    """The script of one of the modules in hosts/."""
    return bundle(_FOLDER / "hosts" / f"{host}.js")


def styles() -> str:
    return read("stage/stage.css") + read("tree/tree.css")
