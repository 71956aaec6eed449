import numpy as np
import pytest
from sklearn import datasets

from dtree_app.workspace import catalogue
from dtree_core.errors import InputError
from tests.bundled import data_of
from tests.paths import DATASETS


def test_the_catalogue_lists_every_file():
    assert set(catalogue.entries()) == {path.stem for path in DATASETS.glob("*.csv")}


@pytest.mark.parametrize("name", catalogue.entries())
def test_a_bundled_table_is_read_whole_and_has_its_credit(name):
    entry, data = catalogue.entries()[name], data_of(name)
    assert len(data) == len((DATASETS / f"{name}.csv").read_text("utf-8").splitlines()) - 1
    assert (data.task == "regression") == ("regression" in entry.title)
    assert entry.lesson and entry.source and entry.licence


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer"])
def test_scikit_learns_tables_are_unchanged(name):
    source, data = getattr(datasets, f"load_{name}")(), data_of(name)
    np.testing.assert_array_equal(data.x.T, source.data)
    np.testing.assert_array_equal(np.array(data.classes)[data.y], source.target_names[source.target])


def test_the_made_up_tables_follow_their_stated_rules():
    noisy, diagonal = data_of("noisy"), data_of("diagonal")
    x1, x2 = noisy.x
    assert ((((x1 > 4) & (x2 > 3)) | (x2 > 8)) != (noisy.y == noisy.classes.index("yes"))).sum() == 45
    np.testing.assert_array_equal(
        diagonal.x[1] > diagonal.x[0], diagonal.y == diagonal.classes.index("above")
    )


@pytest.mark.parametrize("name", ["../tests/data/cases/single_class", "iris.csv", "catalogue", ""])
def test_only_the_catalogues_names_load(name):
    with pytest.raises(InputError, match="no bundled table"):
        catalogue.load(name)
