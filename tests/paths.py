"""Where the tests' files are."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DATASETS = ROOT / "datasets"
CASES = ROOT / "tests" / "data" / "cases"
FAULTS = ROOT / "tests" / "data" / "faults"
TEXTBOOK = ROOT / "tests" / "data" / "textbook"
PUBLIC = ROOT.parent / "shared" / "public"

needs_public = pytest.mark.skipif(
    not PUBLIC.is_dir(), reason="the reference data in ../shared/public is absent"
)
