"""Long work runs in a thread, so that the page stays usable and a click does not start it again."""

import threading
import time
from collections.abc import Callable, Hashable

import streamlit as st

from dtree_app.widgets.state.memory import memo, shelf
from dtree_app.widgets.state.visit import give_way
from dtree_core.growth import Progress

_POLL_SECONDS = 0.3
_ABANDONED_SECONDS = 30
"""Work that no page has asked after for this long gives up at its next report."""


class _Abandoned(Exception):
    pass


class _Job[T]:
    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.share = 0.0
        self.result: T | None = None
        self.error: Exception | None = None
        self.done = threading.Event()
        self.asked = time.monotonic()
        self.superseded = False
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self.result = work(self._report)
        except Exception as error:  # raised again in the page's own thread
            self.error = error
        finally:
            self.done.set()

    def _report(self, share: float) -> None:
        if self.superseded or time.monotonic() - self.asked > _ABANDONED_SECONDS:
            raise _Abandoned
        self.share = min(max(share, self.share), 1.0)


def job[T](
    name: str, key: Hashable, work: Callable[[Progress], T], label: str, wait: float = 0.6, size: int = 4
) -> T | None:
    """The result of `work`, or None while it runs: then a progress bar shows, and the page reruns at the end.

    `work` must not call Streamlit, and should report progress often, since that is where it can be stopped.
    A new key under the same name stops the unfinished work of earlier keys.
    """
    jobs = shelf(f"job {name}", size)
    for other_key, other in list(jobs.items()):
        if isinstance(other.error, _Abandoned) or (other_key != key and not other.done.is_set()):
            jobs.pop(other_key).superseded = True
    is_new = key not in jobs
    running = memo(f"job {name}", key, lambda: _Job(work), size)
    running.asked = time.monotonic()
    deadline = running.asked + wait * is_new
    while time.monotonic() < deadline and not running.done.wait(0.02):
        give_way()
    if not running.done.is_set():
        _watch(running, label)
        return None
    if running.error is not None:
        del jobs[key]
        raise running.error
    return running.result


@st.fragment(run_every=_POLL_SECONDS)
def _watch(running: _Job, label: str) -> None:
    if running.done.is_set():
        st.rerun()
    running.asked = time.monotonic()
    st.progress(running.share, text=label)
