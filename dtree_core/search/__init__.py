"""The search for the best test, over a whole level of nodes at once.

`groups` sums the rows' `statistics` by value; `partitions` finds the best way to part those sums;
`linear` proposes weighted sums; `best_tests` runs them for every feature; `winner` picks for each node.
"""
