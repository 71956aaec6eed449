"""Each use of Streamlit's internals still has its effect. The browser tests guard the page's own."""

from io import BytesIO
from types import SimpleNamespace

import pytest
from streamlit.runtime.media_file_manager import MediaFileManager, MediaFileMetadata
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from dtree_app import streamlit_patches


@pytest.mark.parametrize(("seconds", "is_kept"), [(60, True), (-1, False)])
def test_a_download_outlasts_other_viewers_runs_but_not_its_time(monkeypatch, seconds, is_kept):
    monkeypatch.setattr(MediaFileMetadata, "is_marked_for_delete", MediaFileMetadata.is_marked_for_delete)
    monkeypatch.setattr(streamlit_patches, "DOWNLOAD_SECONDS", seconds)
    streamlit_patches.hold_downloads()
    files = MediaFileManager(MemoryMediaFileStorage("/media"))
    url = files.execute_deferred(files.add_deferred(lambda: BytesIO(b"tree"), "text/plain", "1"))
    for _ in range(20):
        files.remove_orphaned_files()
    assert (files.read_file(url.split("/")[-1]) is not None) == is_kept


def test_an_upload_is_let_go(monkeypatch):
    files = MemoryUploadedFileManager("/upload")
    files.add_file("viewer", UploadedFileRec("one", "a.csv", "text/csv", b"a,b"))
    context = SimpleNamespace(uploaded_file_mgr=files, session_id="viewer")
    monkeypatch.setattr(streamlit_patches, "get_script_run_ctx", lambda: context)
    streamlit_patches.release_upload("one")
    assert files.get_files("viewer", ["one"]) == []
