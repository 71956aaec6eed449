"""Views of a finished tree: its steps, each node's candidates, a row's path, and a cut's figures."""
