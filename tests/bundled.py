"""The bundled tables, read as the catalogue says."""

from dtree_app.workspace import catalogue
from dtree_core.model import fit
from dtree_core.reading import prepare
from dtree_core.settings import Settings


def data_of(name):
    return prepare(catalogue.load(name), catalogue.entries()[name].reading).data


def model_of(name, algorithm="id3", **changes):
    return fit(data_of(name), Settings.preset(algorithm, **changes), full=True)
