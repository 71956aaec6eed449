"""One colour per class on every page: Okabe and Ito's colour-blind-safe set, then Tol's muted one."""

from collections.abc import Sequence

_CLASS_COLOURS = (
    *("#E69F00", "#0072B2", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442"),
    *("#999999", "#882255", "#44AA99", "#999933", "#AA4499", "#DDCC77", "#117733"),
)
_LOW, _HIGH = "#56B4E9", "#D55E00"


def class_colour(index: int, classes: Sequence[str] = ()) -> str:
    """A class's colour. They repeat after fourteen, so a name must always stand beside one.

    Two classes take theirs by name, so that Yes, True and 1 are blue whichever row comes first.
    """
    if len(classes) == 2 and classes[0].casefold() > classes[1].casefold():
        index = 1 - index
    return _CLASS_COLOURS[index % len(_CLASS_COLOURS)]


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def value_colour(share: float) -> str:
    """The colour of a numeric target's value: 0 is its lowest and 1 its highest."""
    return mix(_LOW, _HIGH, min(max(share, 0.0), 1.0))


def mix(start: str, end: str, share: float) -> str:
    """The colour that lies this share of the way from one to the other."""
    channels = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + "".join(f"{round(first + share * (last - first)):02X}" for first, last in channels)
