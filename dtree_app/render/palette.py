"""One colour per class on every page: Okabe and Ito's colour-blind-safe set, then Tol's muted one."""

from collections.abc import Sequence

_CLASS_COLOURS = (
    *("#E69F00", "#0072B2", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442"),
    *("#999999", "#882255", "#44AA99", "#999933", "#AA4499", "#DDCC77", "#117733"),
)
_LOW, _HIGH = (0x56, 0xB4, 0xE9), (0xD5, 0x5E, 0x00)


def class_colour(index: int, classes: Sequence[str] = ()) -> str:
    """Colours repeat after fourteen classes, so a name must always stand beside one.

    Two classes take theirs by name, so that Yes, True and 1 are blue whichever row comes first.
    """
    if len(classes) == 2 and classes[0].casefold() > classes[1].casefold():
        index = 1 - index
    return _CLASS_COLOURS[index % len(_CLASS_COLOURS)]


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def value_colour(share: float) -> str:
    """For a numeric target: 0 is its lowest value and 1 its highest."""
    share = min(max(share, 0.0), 1.0)
    return "#" + "".join(
        f"{round(low + share * (high - low)):02X}" for low, high in zip(_LOW, _HIGH, strict=True)
    )
