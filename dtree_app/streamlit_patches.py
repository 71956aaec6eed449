"""Every use that the Python code makes of Streamlit's internals. tests/app/test_streamlit.py guards each."""

import socket
import time
from typing import Any

lazy from streamlit import net_util
lazy from streamlit.runtime.media_file_manager import MediaFileMetadata
lazy from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
lazy from streamlit.runtime.scriptrunner import get_script_run_ctx

DOWNLOAD_SECONDS = 60
"""How long a browser has to start fetching a file that it has asked for."""


def forbid_lookups() -> None:
    """Streamlit asks the internet for this machine's address, and has no setting to stop it.

    It does so for its banner on a wildcard host, and whenever a page from another origin connects.
    """
    lookups: Any = net_util
    lookups.get_external_ip = lambda: None
    lookups.get_internal_ip = socket.gethostname


def hold_downloads() -> None:
    """Streamlit deletes a download after two runs by any viewer. This counts seconds instead."""

    def is_due(file: Any) -> bool:
        return time.monotonic() - vars(file).setdefault("orphaned_at", time.monotonic()) > DOWNLOAD_SECONDS

    metadata: Any = MediaFileMetadata
    metadata.is_marked_for_delete = property(is_due)


def release_upload(file_id: str) -> None:
    """Streamlit keeps every file that was left in an uploader until the session ends."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def is_in_a_run() -> bool:
    """Whether Streamlit is running the caller as a plain script, as some hosts and `AppTest` do."""
    return get_script_run_ctx(suppress_warning=True) is not None
