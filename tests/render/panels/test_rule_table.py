import re

import pandas as pd

from dtree_app.render.panels.rule_table import rule_table
from dtree_app.render.tree.cards import Cards
from dtree_core import grow
from dtree_core.text.rules import rules


def test_a_rule_has_the_colour_that_its_class_has_in_the_tree():
    tree = grow(pd.DataFrame({"sky": ["sun", "rain"] * 2, "play": ["Yes", "No"] * 2})).tree
    shown = re.findall(r'background:(#\w+)"></i><b>(\w+)', rule_table(tree, rules(tree)[0]))
    assert {name: colour for colour, name in shown} == dict(Cards(tree).legend()[1:])
