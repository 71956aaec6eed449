"""The app makes no outside request."""

import socket
from typing import Any


def forbid_lookups() -> None:
    """Streamlit asks the internet for this machine's address, and has no setting to stop it.

    It does so for its banner on a wildcard host, and whenever a page from another origin connects.
    """
    from streamlit import net_util

    lookups: Any = net_util
    lookups.get_external_ip = lambda: None
    lookups.get_internal_ip = socket.gethostname
