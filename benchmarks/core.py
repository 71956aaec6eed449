"""A full CART tree through `dtree_core.grow`, beside scikit-learn and ydf. Everything uses one thread."""

import tracemalloc

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from threadpoolctl import threadpool_limits

from benchmarks import tables
from benchmarks.report import at_least, at_most, heading, ms, row, seconds
from benchmarks.ydf_peer import ydf_seconds
from dtree_core import grow


def run():
    with threadpool_limits(1):
        speed()
        scaling()
        memory()


def speed():
    heading("Growing a full tree", "Table", "Ours", "scikit-learn", "Times as fast", "ydf", "Times as fast")
    compare("100,000 × 20, two classes", tables.table("100,000 × 20"), 4)
    compare("100,000 × 20, five classes", tables.classes(count=5), 2)
    compare("100,000 × 20, regression", tables.regression(), 2, min_split=20)
    compare("Adult", tables.table("Adult"), 1)
    for name in ("mushroom", "1,000 × 500", "1,000 categories", "100 classes"):
        compare(name, tables.table(name))


def compare(name, frame, target=None, min_split=2):
    if frame is None:
        return
    x, y = tables.one_hot(frame)
    is_number = y.dtype == float
    peer = (DecisionTreeRegressor if is_number else DecisionTreeClassifier)(min_samples_split=min_split)
    y = y if is_number else pd.factorize(y)[0]
    ours = seconds(lambda: grow(frame, algorithm="cart", min_split=min_split))
    theirs = seconds(lambda: peer.fit(x, y))
    googles = ydf_seconds(frame, min_leaf=min_split // 2)  # its nearest setting to a minimum split
    ratio = at_least(theirs / ours, target) if target else f"{theirs / ours:.1f}×"
    row(name, ms(ours), ms(theirs), ratio, ms(googles), f"{googles / ours:.1f}×")


def scaling():
    heading("Ten times the rows", "Rows", "Smaller", "Larger", "Ratio")
    for rows in (10_000, 50_000):
        frames = (tables.classes(rows), tables.classes(10 * rows))
        small, large = (seconds(lambda frame=frame: grow(frame, algorithm="cart"), 2) for frame in frames)
        row(f"{rows:,} to {10 * rows:,}", ms(small), ms(large), at_most(large / small, 20))


def memory():
    heading(
        "Peak memory while growing, 100,000 × 20", "Cells missing", "Table", "Peak", "Ratio", "Time", "Note"
    )
    for missing in (0, 1 / 3):
        frame = tables.classes(missing=missing)
        size, notes = 8 * frame.size, []
        tracemalloc.start()
        taken = seconds(lambda frame=frame, notes=notes: notes.extend(grow(frame, algorithm="cart").notes), 1)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        ratio = f"{peak / size:.1f}×" if missing else at_most(peak / size, 10)
        budget = " ".join(note for note in notes if "budget" in note)
        row(f"{missing:.0%}", f"{size / 1e6:.0f} MB", f"{peak / 1e6:.0f} MB", ratio, ms(taken), budget)
