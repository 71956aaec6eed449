"""Decision Tree Explorer: the navigation, and the controls that all pages share."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dtree_app.network import forbid_lookups
from dtree_app.widgets.header import ICON, header, show_input_error

MENU = {"": ("grow", "prune", "predict", "learn", "data"), "More": ("compare", "practice", "export")}


def main() -> None:
    st.set_page_config("Decision Tree Explorer", ICON, layout="wide")
    pages = {
        section: [st.Page(f"pages/{name}.py", title=name.title(), default=name == "grow") for name in names]
        for section, names in MENU.items()
    }
    page = st.navigation(pages, position="top")
    header(page.title)
    page.run()


forbid_lookups()

# Without st.App, a link straight to a file in pages/ would run it without this one.
app = st.App(main, on_script_error=show_input_error)

if get_script_run_ctx(suppress_warning=True):  # a host or a test that runs this file as a plain script
    main()
