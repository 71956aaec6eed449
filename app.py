"""Decision Tree Explorer: the navigation, and the frame that every page runs in."""

import streamlit as st

from dtree_app import streamlit_patches
from dtree_app.widgets.shared.top_bar import ICON, header
from dtree_app.widgets.state.running import run_page

MENU = {"": ("grow", "prune", "predict", "learn", "data"), "More": ("compare", "practice", "export")}


def main() -> None:
    st.set_page_config("Decision Tree Explorer", ICON, layout="wide")
    pages = {
        section: [st.Page(f"pages/{name}.py", title=name.title(), default=name == "grow") for name in names]
        for section, names in MENU.items()
    }
    run_page(st.navigation(pages, position="top"), header)


streamlit_patches.forbid_lookups()
streamlit_patches.hold_downloads()

# Without st.App, a link straight to a file in pages/ would run it without this one.
app = st.App(main)

if streamlit_patches.is_in_a_run():
    main()
