"""The Prune page's sliders and views."""
