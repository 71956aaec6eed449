"""The worked solution's task, with room for the answers. It names no branch, which would give one away."""

from dtree_app.render.exports.solution.blocks import Block, Document, Form, Paragraph, Space
from dtree_app.render.exports.solution.coverage import MOST_CANDIDATES, checked_depth, covered, was_searched
from dtree_app.render.exports.solution.statement import statement
from dtree_app.render.words import phrases
from dtree_app.render.words.facts import Facts
from dtree_app.render.words.phrases import shorten
from dtree_app.render.words.terms import TERMS, capital
from dtree_core.model import Model
from dtree_core.splits import LINEAR

_SPARE_ROWS = 6
_INSTRUCTIONS = (
    "Fill in one form for each node whose tests have to be compared, depth-first. "
    "Cross out the features that cannot split its rows."
)


def blank_worksheet(model: Model, title: str, depth: int | None) -> Document:
    depth, root = checked_depth(model, depth), Facts(model.grown, 0)
    data = root.data
    features = [*range(len(data.features)), *[LINEAR] * model.settings.linear]
    names = [phrases.feature_name(data, feature) for feature in features]
    if len(names) > MOST_CANDIDATES:
        names = [""] * _SPARE_ROWS
    keys = [root.after_key, root.gain_key, *["split_information", "gain_ratio"] * root.tree.criterion.ratio]
    titles = ["Feature", "Branches and working", *(capital(TERMS[key].name) for key in keys)]
    figures = ["Class counts" if data.classes else "Mean", capital(TERMS[root.impurity_key].name)]

    blocks: list[Block] = [*statement(model, depth, to_solve=True), Paragraph(_INSTRUCTIONS)]
    forms = max(1, int(was_searched(model)[covered(model.stopped, depth)].sum()))
    for form in range(forms):
        heading, where = ("Next node", ["Branch", "Rows"]) if form else ("The root", ["Rows"])
        blocks.append(
            Form(heading, [*where, *figures], titles, names, ["Choice", "Branches that are leaves"])
        )
    if model.cuts:
        blocks.append(Space("Pruning", 7))
    blocks += [Space("The tree", 9), Space("The rules", 7)]
    return Document(f"{shorten(title, 80)}: worksheet", blocks)
