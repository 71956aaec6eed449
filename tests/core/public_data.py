"""The public tables in ../shared/public, and what peers made of them."""

import gzip
import json
import re
from functools import cache

import pandas as pd

from dtree_core import grow
from tests.paths import PUBLIC

SUMMARY = json.loads((PUBLIC / "summary.json").read_text()) if PUBLIC.is_dir() else {}


def cases(peer):
    return [name for name, case in SUMMARY.items() if peer in case]


def expected_text(name, peer):
    path = PUBLIC / SUMMARY[name][peer]["expected"]
    return gzip.decompress(path.read_bytes()).decode() if path.suffix == ".gz" else path.read_text()


@cache
def frame_of(name):
    case = SUMMARY[name]
    frame = pd.read_csv(PUBLIC / case["file"], dtype=str, keep_default_na=False).drop(columns=case["ignore"])
    return frame[~(frame == case["missing_token"]).any(axis=1)] if case["drop_incomplete_rows"] else frame


def grown(name, algorithm, **options):
    case, frame = SUMMARY[name], frame_of(name)
    missing = [case["missing_token"]] if case["missing_token"] else []
    keep = [column for column in frame if column != case["target"]]
    return grow(frame, case["target"], algorithm, missing=missing, keep=keep, **options)


def weka_lines(text):
    """(depth, feature, operator, value, class, rows, errors) for each branch."""
    pattern = r"((?:\| +)*)(\S+) (<=|>|=) (.+?)(?:: (\S+)(?: \(([\d.]+)(?:/([\d.]+))?\))?)?"
    found = [re.fullmatch(pattern, line) for line in text.splitlines()]
    return [(match[1].count("|"), *match.groups()[1:]) for match in found if match]
