"""The algorithm as pseudocode that follows the settings, and the lines that a step is on."""

from enum import Enum, auto
from typing import NamedTuple

from dtree_app.render.panels.pieces import wrap
from dtree_app.render.templates import Html
from dtree_app.render.words.phrases import tie_winner
from dtree_app.render.words.pruning_words import CUT_WORDS
from dtree_app.render.words.terms import TERMS, impurity_name, score_name
from dtree_core.explain.steps import Phase, Walkthrough
from dtree_core.model import Model
from dtree_core.pruning.methods import Stop
from dtree_core.text import display
from dtree_core.text.wording import counted
from dtree_core.tree import Tree


class _Action(Enum):
    """What growth does at a node that gets a test."""

    CHOOSE = auto()
    OVERRULE = auto()
    SPLIT = auto()


type _Doing = Phase | Stop | _Action


class CodeLine(NamedTuple):
    indent: int
    text: str
    does: tuple[_Doing, ...] = ()
    """The phases, reasons and actions for which this is the current line."""
    condition: str = ""
    """For a line that returns a leaf: when it does so."""


_IN_PYTHON = t'<p class="note">The recursion in plain Python: <code>dtree_core/textbook.py</code></p>'
_OPTIONAL = {Stop.ZERO_GAIN, *(stop for stop in Stop if Stop.MAX_DEPTH <= stop <= Stop.MAX_LEAVES)}


def pseudocode(walkthrough: Walkthrough) -> list[CodeLine]:
    tree = walkthrough.model.stopped
    measure = "count the classes" if tree.data.classes else "find the mean"
    impurity = impurity_name(tree.criterion)
    recursive = walkthrough.order == "depth-first"
    return [
        CodeLine(0, "Grow(node):"),
        CodeLine(1, f"{measure} of the node's rows, and work out the {impurity}", (Phase.ROWS,)),
        *_early_stops(tree),
        *_search(tree),
        *_choice(tree),
        *_late_stops(tree),
        CodeLine(1, "split the rows by best, with a child for each branch", (_Action.SPLIT,)),
        *[
            CodeLine(
                1, "share each row that lacks the value among the children, by their sizes", (_Action.SPLIT,)
            )
        ]
        * (not tree.data.ranked.complete.all()),
        CodeLine(
            1, "for each child: Grow(child)" if recursive else "let the children wait", (_Action.SPLIT,)
        ),
        *_main(walkthrough),
    ]


def current_lines(walkthrough: Walkthrough, step: int, clicked: int | None = None) -> list[int]:
    """The places in the `pseudocode` of the lines that a step is on, or that settled a clicked node."""
    position, model, tree = walkthrough.position(step), walkthrough.model, walkthrough.model.stopped
    node, doing = position.node if clicked is None else clicked, set[_Doing]()
    if clicked is None and position.phase != Phase.DECISION:
        doing = {model.cuts[position.cuts - 1].reason if position.phase == Phase.CUT else position.phase}
    elif tree.is_leaf(node):
        doing = {tree.reason(node)}
    else:
        doing = {_Action.SPLIT, _Action.OVERRULE if tree.forced[node] else _Action.CHOOSE}
    return [at for at, line in enumerate(pseudocode(walkthrough)) if doing.intersection(line.does)]


def pseudocode_html(walkthrough: Walkthrough, step: int, clicked: int | None = None) -> Html:
    """The pseudocode as a panel, with its current lines marked."""
    current = current_lines(walkthrough, step, clicked)
    items = (
        t'<li style="--indent:{line.indent}"{" aria-current=step" * (at in current)}>{line.text}</li>'
        for at, line in enumerate(pseudocode(walkthrough))
    )
    return wrap(t'<ol class="code">{items}</ol>', _IN_PYTHON)


def stopping_conditions(tree: Tree) -> list[str]:
    """The conditions for a leaf that the settings add to the algorithm's own."""
    return [line.condition for line in (*_early_stops(tree), *_late_stops(tree)) if line.does[0] in _OPTIONAL]


def pruning_steps(model: Model) -> list[CodeLine]:
    """A line for each stage of post-pruning."""
    settings, method = model.settings, model.settings.pruning
    stages = [
        (settings.traits.collapses, (Stop.COLLAPSED,)),
        (method.stop != Stop.NONE and model.stopped.data.task in method.tasks, (method.stop, Stop.RAISED)),
        (settings.cut, (Stop.BY_HAND,)),
    ]
    return [
        CodeLine(1, CUT_WORDS[reasons[0]].code.format(value=settings.pruning_value), reasons)
        for applies, reasons in stages
        if applies
    ]


def _leaf_if(condition: str, *reasons: Stop) -> CodeLine:
    return CodeLine(1, f"if {condition}: return a leaf", reasons, condition)


def _early_stops(tree: Tree) -> list[CodeLine]:
    settings, classes = tree.settings, bool(tree.data.classes)
    impurity = impurity_name(tree.criterion)
    shared = classes and not settings.traits.splits_fractions and not tree.data.ranked.complete.all()
    empty = CodeLine(1, "if there are no rows: return a leaf that predicts as its parent", (Stop.EMPTY,))
    lines = [
        (settings.branching == "multiway" and not tree.data.numeric.all(), empty),
        (True, _leaf_if(f"all rows have the same {'class' if classes else 'value'}", Stop.PURE)),
        (shared, _leaf_if("the other classes weigh less than one row", Stop.MINORITY)),
        (settings.max_depth is not None, _leaf_if(f"the depth is {settings.max_depth}", Stop.MAX_DEPTH)),
        (settings.min_split, _leaf_if(f"there are fewer than {settings.min_split:,} rows", Stop.MIN_SPLIT)),
        (
            settings.min_impurity,
            _leaf_if(f"the {impurity} < ε = {settings.min_impurity:g}", Stop.MIN_IMPURITY),
        ),
        (
            settings.min_cv and not classes,
            _leaf_if(f"SD ÷ |mean| < {display.exact_percent(settings.min_cv)}", Stop.MIN_CV),
        ),
        ((tree.stop == Stop.BUDGET).any(), _leaf_if("the work budget is used up", Stop.BUDGET)),
    ]
    least = counted(settings.min_leaf, "row")
    impossible = _leaf_if(f"no test gives two branches of at least {least}", Stop.NO_FEATURE, Stop.MIN_LEAF)
    return [*(line for applies, line in lines if applies), impossible]


def _search(tree: Tree) -> list[CodeLine]:
    settings, numeric, key = tree.settings, tree.data.numeric, tree.criterion.impurity_key
    after, gain = TERMS[tree.criterion.after_key].name, TERMS[tree.criterion.gain_key].name
    fall = f"{TERMS[key].name} − {after}"
    categories = {
        "multiway": "one branch for each",
        "subset": "the best two groups",
        "one-vs-rest": "the best one against the rest",
    }[settings.branching]
    binned = any(feature.edges for feature in tree.data.features)
    penalised = settings.traits.penalises_thresholds and key == "entropy" and numeric.any()
    lines = [
        (True, 1, f"for each feature that can split the rows{', and one linear test' * settings.linear}:"),
        (not numeric.all(), 2, f"{'intervals or ' * binned}categories: test ← {categories}"),
        (numeric.any(), 2, f"a number: test ← the threshold with the highest {gain}"),
        (settings.linear, 2, "linear: fit a weighted sum of the numbers, then treat it as one"),
        (True, 2, f"{gain} ← {fall if tree.data.ranked.complete.all() else f'known share × ({fall})'}"),
        (penalised, 2, "a number: take log₂(thresholds) ÷ rows off the gain; drop it if nothing is left"),
        (tree.criterion.ratio, 2, "gain ratio ← gain ÷ split information"),
    ]
    search = [CodeLine(indent, text, (Phase.CANDIDATES,)) for applies, indent, text in lines if applies]
    if settings.traits.filters_by_average_gain:
        if tree.criterion.ratio:
            search.append(CodeLine(1, "drop the tests whose gain is below the average", (_Action.CHOOSE,)))
        search.append(_leaf_if("no test is left", Stop.PENALTY, Stop.NO_AVERAGE))
    return search


def _choice(tree: Tree) -> list[CodeLine]:
    score, tie = score_name(tree.criterion), tie_winner(tree.settings)
    best = CodeLine(1, f"best ← the test with the highest {score} (ties: the {tie})", (_Action.CHOOSE,))
    yours = CodeLine(1, "if you chose a test for this node: best ← yours", (_Action.OVERRULE,))
    return [best, yours] if tree.settings.forced else [best]


def _late_stops(tree: Tree) -> list[CodeLine]:
    settings, level, most = tree.settings, tree.settings.significance, tree.settings.max_leaves
    lines = [
        (settings.stop_at_zero_gain, "the best test gains nothing", Stop.ZERO_GAIN),
        (settings.min_gain, f"the best test gains less than {settings.min_gain:g}", Stop.MIN_GAIN),
        (level < 1, f"the split's χ² test has p > {level:g}", Stop.NOT_SIGNIFICANT),
        (most, f"better splits fill the limit of {most} leaves", Stop.MAX_LEAVES),
    ]
    return [_leaf_if(condition, reason) for applies, condition, reason in lines if applies]


def _main(walkthrough: Walkthrough) -> list[CodeLine]:
    lines = [CodeLine(0, "Learn(rows):"), CodeLine(1, "Grow(a root with all the rows)")]
    if walkthrough.order != "depth-first":
        which = "has waited longest" if walkthrough.order == "breadth-first" else "will remove most impurity"
        lines.append(CodeLine(1, f"while nodes wait: Grow(the one that {which})"))
    lines += pruning_steps(walkthrough.model)
    predicts = "its largest class" if walkthrough.model.stopped.data.classes else "its mean"
    return [*lines, CodeLine(1, f"return the tree, in which each leaf predicts {predicts}", (Phase.DONE,))]
