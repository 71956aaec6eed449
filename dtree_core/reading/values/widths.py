"""Floats of fewer than 64 bits. The float32 that prints as 0.1 stands for 0.1, not for 0.10000000149."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtree_core.data import Floats

_EXACT_POWERS = np.array([float(10**power) for power in range(23)])


def narrow_type(series: pd.Series) -> np.dtype | None:
    """The type of a column of floats that have fewer than 64 bits."""
    dtype = getattr(series.dtype, "numpy_dtype", series.dtype)
    return dtype if isinstance(dtype, np.dtype) and dtype.kind == "f" and dtype.itemsize < 8 else None


def widened(narrow: NDArray[np.floating]) -> Floats:
    """Each number as it is printed: `narrow.astype(str).astype(float)`, but many times quicker."""
    wide = narrow.astype(np.float64)
    left = np.flatnonzero(np.isfinite(wide) & (wide != 0))
    if narrow.dtype == np.float32:
        size = np.abs(wide[left])
        is_usual = (size > 1e-13) & (size < 1e6)  # a power of ten that scales these is exact
        usual, left = left[is_usual], left[~is_usual]
        places = 5 - np.floor(np.log10(size[is_usual])).astype(np.intp)
        for _ in range(4):  # six to nine digits
            scale = _EXACT_POWERS[places]
            short = np.rint(wide[usual] * scale) / scale
            fits = short.astype(np.float32) == narrow[usual]
            wide[usual[fits]] = short[fits]
            usual, places = usual[~fits], places[~fits] + 1
    distinct, codes = np.unique(narrow[left], return_inverse=True)
    wide[left] = distinct.astype(str).astype(np.float64)[codes]
    return wide


def restored(values: Floats, known: Floats, dtype: np.dtype) -> Floats:
    """The values, with each that is a `known` one rounded to `dtype` replaced by that known one."""
    known = np.unique(known[np.isfinite(known)])
    if not len(known):
        return values
    with np.errstate(over="ignore"):
        rounded, wanted = known.astype(dtype), values.astype(dtype)
    at = np.searchsorted(rounded, wanted).clip(max=len(known) - 1)
    return np.where(
        (rounded[at] == wanted) & np.isfinite(wanted) & ~np.isin(values, known), known[at], values
    )
