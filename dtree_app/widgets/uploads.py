"""Streamlit keeps every file that was left in an uploader until the session ends. This keeps the last."""

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def content_of(file: UploadedFile) -> bytes:
    """The file's bytes. The upload before it is let go."""
    earlier, st.session_state["last_upload"] = st.session_state.get("last_upload"), file.file_id
    context = get_script_run_ctx()
    files = context and context.uploaded_file_mgr
    if context and earlier not in (None, file.file_id) and isinstance(files, MemoryUploadedFileManager):
        files.remove_file(context.session_id, str(earlier))
    return file.getvalue()
