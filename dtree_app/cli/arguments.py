"""The command's flags. Each is named after the keyword of `dtree_core.grow` that it sets."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import fields
from functools import partial
from importlib.metadata import version
from typing import Any, NoReturn, get_args

from dtree_app.cli.streams import STANDARD
from dtree_app.render.exports import FORMATS
from dtree_core.criteria import CriterionName
from dtree_core.data import Task
from dtree_core.errors import InputError
from dtree_core.pruning.methods import PARAMETERS, MethodName
from dtree_core.reading.choices import DateOrder, DecimalMark, Reading
from dtree_core.settings import AlgorithmName, Bins, Branching, Settings, TieRule
lazy from dtree_app.workspace.edges import parse_edges

_KEYWORDS = {field.name for field in (*fields(Reading), *fields(Settings))} | {"unpruned"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message.rstrip('.')}. See {self.prog} --help.")


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog="dtree",
        description="Decision Tree Explorer. With no command, it opens the app.",
        allow_abbrev=False,
    )
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1, this machine only)")
    parser.add_argument("--port", type=port, help="the port to listen on (default: 8501)")
    parser.add_argument("--version", action="version", version=version("decision-tree-explorer"))
    commands = parser.add_subparsers(dest="command", title="commands")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        one = commands.add_parser(
            name, help=purpose, description=purpose, usage="%(prog)s FILE [options]", allow_abbrev=False
        )
        one.add_argument("file", metavar="FILE", help="the table to learn from, or - for standard input")
        one.add_argument("-o", "--output", metavar="OUT", default=STANDARD, help="default: standard output")
        for add_options in (_reading, _growth, _pruning):
            add_options(one)
        return one

    grow = command("grow", "grow a tree and print it")
    grow.add_argument("--format", choices=FORMATS, help="default: as OUT's ending says, else text")

    predict = command("predict", "print new rows as CSV, with a prediction column")
    predict.add_argument("--rows", metavar="NEW", required=True, help="the rows to predict")
    predict.add_argument("--rows-sheet", metavar="NAME", help="their sheet, if NEW is a workbook")
    predict.add_argument("--probabilities", action="store_true", help="add a column for each class")
    predict.add_argument("--raw", action="store_true", help="do not put ' before text such as =1+1")

    solve = command("solve", "write the worked solution, with every sum")
    solve.add_argument(
        "--format",
        choices=("html", "worksheet", "latex"),
        help="worksheet: HTML with blanks; latex: a zip of both (default: as OUT's ending says)",
    )
    solve.add_argument("--depth", metavar="N", type=int, help="the levels of tests to cover")
    return parser.parse_args(arguments)


def keywords(given: argparse.Namespace) -> dict[str, Any]:
    """The flags that `dtree_core.grow` takes."""
    return {name: value for name, value in vars(given).items() if name in _KEYWORDS}


def _reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading the table (repeat a flag to name several)").add_argument
    columns = partial(add, metavar="COL", action="append")
    add("--target", metavar="COL", help="the column to predict (default: the last)")
    add("--task", choices=get_args(Task), help="default: from the target's values")
    columns("--ignore", help="leave a column out")
    columns("--keep", help="use a column although it looks like an id or counts the rows")
    columns("--categorical", help="read a column of numbers as categories")
    columns("--numeric", help="read a column as numbers; any other cell is missing")
    columns("--keep-case", help="tell Weak from WEAK in a column")
    columns("--drop-unit", help="read 70 beside 95K or 95 kg as in the same unit")
    add("--missing", metavar="MARK", action="append", help="a mark that means a missing value")
    add("--not-missing", metavar="MARK", action="append", help="a mark that is a category in text columns")
    add("--keep-class", metavar="MARK", action="append", help="learn from final rows whose class is ?")
    add("--dates", choices=get_args(DateOrder), help="how to read 03/04/2025")
    add("--decimal", choices=get_args(DecimalMark), help="how to read 1,234")
    add("--sheet", metavar="NAME", help="the workbook's sheet")
    add("--header", action=argparse.BooleanOptionalAction, help="whether the first row names the columns")


def _growth(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("growing (the algorithm sets the other defaults)").add_argument
    add("--algorithm", choices=get_args(AlgorithmName), default="id3", help="default: id3")
    add("--criterion", choices=get_args(CriterionName), help="what a test is scored by")
    add("--branching", choices=get_args(Branching), help="how categories are split")
    add("--stop-at-zero-gain", action=argparse.BooleanOptionalAction, help="when no test gains anything")
    add("--min-leaf", metavar="N", type=int, help="a split needs two branches of at least N rows")
    add("--ties", choices=get_args(TieRule), help="which of the tied columns wins")
    add("--linear", action="store_true", help="also try a weighted sum of the numeric features")
    add(
        "--bins",
        metavar="COL=HOW",
        type=bins,
        action="append",
        help="'age=30, 50', age=width:3 or age=quantiles:4",
    )
    add("--max-nodes", metavar="N", type=int, help="the growth budget's limit on nodes, up to 1000000")
    add("--holdout", metavar="SHARE", type=float, help="keep this share of the rows out of the tree")
    add("--label-noise", metavar="SHARE", type=float, help="change the target of this share of the rows")
    add("--seed", metavar="N", type=int, help="for drawing those rows (default: 0)")


def _pruning(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("stopping early").add_argument
    add("--max-depth", metavar="N", type=int, help="at most N tests on a path")
    add("--max-leaves", metavar="N", type=int, help="at most N leaves, best splits first")
    add("--min-split", metavar="N", type=int, help="do not split fewer than N rows")
    add("--min-gain", metavar="G", type=float, help="do not split for a smaller gain")
    add("--min-impurity", metavar="E", type=float, help="do not split below this impurity")
    add("--min-cv", metavar="SHARE", type=float, help="do not split below this coefficient of variation")
    add("--significance", metavar="P", type=float, help="split only where χ² is significant at this level")

    add = parser.add_argument_group("pruning (one method; its parameter selects it)").add_argument
    for name, parameter in PARAMETERS.items():
        add(f"--{name.replace('_', '-')}", metavar=parameter.symbol, type=float, help=parameter.help)
    add("--method", choices=get_args(MethodName), help="a method by name; merge joins leaves that agree")
    add("--unpruned", action="store_true", help="turn off C4.5's pruning, as J48's -U")


def port(text: str) -> int:
    if not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(f"must be from 1 to 65535, not {text}")
    return int(text)


def bins(text: str) -> Bins:
    feature, _, how = text.rpartition("=")
    method: Any
    method, _, count = how.partition(":")
    try:
        if feature and method in ("width", "quantiles"):
            return Bins(feature, method, count=int(count))
        if feature:
            return Bins(feature, edges=parse_edges(how, is_date=bool(re.search(r"\d-\d", how))))
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"write 'COL=30, 50', COL=width:3 or COL=quantiles:4, not {text}")
