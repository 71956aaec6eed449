"""Starting the app."""

from streamlit.web.cli import main as streamlit

from dtree_app.site_root import SITE_ROOT
from dtree_app.streamlit_patches import forbid_lookups


def serve(host: str | None, port: int | None) -> None:
    """What is not given is left to Streamlit's environment variables, then to the app's config.toml."""
    forbid_lookups()
    flags = {"address": host, "port": port}
    options = [f"--server.{name}={value}" for name, value in flags.items() if value is not None]
    streamlit(["run", str(SITE_ROOT / "app.py"), *options], prog_name="streamlit")
