"""Times YDF, which has no build for Python 3.15, in a Python 3.14 environment of its own."""

import json
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import pandas as pd

ENVIRONMENT = Path(__file__).resolve().parent.parent / "build" / "ydf"
REQUIREMENTS = ("ydf>=0.17", "pandas>=3.1.2", "pyarrow>=26.0.1")


def ydf_seconds(frame, min_leaf, repeats=3):
    """The best of a few times to grow a full tree on one thread. Starting up and loading are not counted."""
    with tempfile.TemporaryDirectory() as folder:
        frame.to_feather(table := Path(folder, "table.feather"))
        command = [_python(), "-P", __file__, table, str(min_leaf), str(repeats)]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()[-1])


@cache
def _python():
    python = ENVIRONMENT / "bin" / "python"
    if not python.exists():
        # From another folder, since a version manager would obey this project's .python-version.
        subprocess.run(["python3.14", "-m", "venv", ENVIRONMENT], check=True, cwd=tempfile.gettempdir())
    subprocess.run([python, "-m", "pip", "install", "-q", *REQUIREMENTS], check=True)
    return python


def _time(frame, min_leaf, repeats):
    import ydf  # only the other environment has it

    is_number = frame.iloc[:, -1].dtype == float
    learner = ydf.CartLearner(
        label=frame.columns[-1],
        task=ydf.Task.REGRESSION if is_number else ydf.Task.CLASSIFICATION,
        max_depth=-1,
        min_examples=min_leaf,
        validation_ratio=0.0,
        num_threads=1,
    )
    for _ in range(repeats):
        start = time.perf_counter()
        learner.train(frame, verbose=0)
        yield time.perf_counter() - start


if __name__ == "__main__":
    print(min(_time(pd.read_feather(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))))
