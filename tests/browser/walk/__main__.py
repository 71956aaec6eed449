"""A long walk: `python -m tests.browser.walk --seeds 1 2 3 --acts 200`."""

import argparse
import sys
from pathlib import Path

from tests.browser import harness
from tests.browser.walk.walking import walk
from tests.paths import ROOT

parser = argparse.ArgumentParser(prog="python -m tests.browser.walk", description=__doc__)
parser.add_argument("--seeds", type=int, nargs="+", default=range(10))
parser.add_argument("--acts", type=int, default=200, help="for each seed")
parser.add_argument("--app", type=Path, default=ROOT / "app.py", help="another checkout's app.py")
arguments = parser.parse_args()

failures = 0
with harness.chromium() as browser:
    for seed in arguments.seeds:
        try:
            walk(browser, seed, arguments.acts, arguments.app)
        except AssertionError as failure:
            failures += 1
            print(failure, flush=True)
        else:
            print(f"Seed {seed}: {arguments.acts} acts are clean.", flush=True)
sys.exit(failures)
