import io
from collections import Counter

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from dtree_app.render.tree import drawing
from dtree_app.render.tree.picture_parts import cut_into_parts
from dtree_core import grow
from tests.paths import FAULTS


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(1, 45)), max_size=40))
def test_every_branch_is_in_one_small_part(moves):
    parents, path = [-1], [0]
    for up, siblings in moves:
        path = path[: max(1, len(path) - up)]
        parents += [path[-1]] * siblings
        path.append(len(parents) - 1)
    parts = cut_into_parts(parents)
    assert Counter(node for part in parts for node in part.below) == Counter(range(1, len(parents)))
    for part in parts:
        above = {parents[node] for node in part.below}
        assert above <= {part.top, *part.below}
        assert len(set(part.below) - above) <= 36
        assert part.levels <= 24


def test_a_png_of_400_leaves_is_not_shrunk():
    tree = grow(pd.read_csv(FAULTS / "wide_png.csv")).tree
    width, height = Image.open(io.BytesIO(drawing.picture(tree, "png"))).size
    # Rows of 20 leaves, each at least 100 pixels square.
    assert 20 * 100 < width < 4000
    assert 20 * 100 < height < 8000
