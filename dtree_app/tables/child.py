"""Work in a process of its own, with a cap on memory and time, so that no file can take the server down.

Unlike `multiprocessing`, it does not import the main script again, so a child starts in a few milliseconds.
"""

import os
import pickle
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
lazy import resource  # absent on Windows
lazy import subprocess
lazy import threading
lazy import time

lazy import psutil

_POLL_SECONDS = 0.01


class OutOfBounds(Exception):
    """The child passed its memory or time, or the system ended it."""


def answers[T](
    work: Callable[..., Iterable[T]], *arguments: object, memory: int, seconds: int
) -> Generator[T]:
    """What `work(*arguments)` yields or raises. Closing this iterator ends the child."""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
    ) as child:
        assert child.stdin and child.stdout
        threading.Thread(target=_watch, args=(child, memory, seconds), daemon=True).start()
        try:
            with child.stdin:
                pickle.dump((work, arguments), child.stdin)
            while (answer := pickle.load(child.stdout)) is not StopIteration:
                if isinstance(answer, Exception):
                    raise answer
                yield answer
        except EOFError, OSError, MemoryError, pickle.UnpicklingError:
            raise OutOfBounds from None
        finally:
            child.kill()


def _watch(child: subprocess.Popen[bytes], memory: int, seconds: int) -> None:
    end = time.monotonic() + seconds
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(child.pid)
        while child.returncode is None:
            # On Windows, a virtual environment's Python only launches the real one.
            family = [process, *(process.children() if sys.platform == "win32" else ())]
            if time.monotonic() > end or sum(one.memory_info().rss for one in family) > memory:
                child.kill()
                return
            time.sleep(_POLL_SECONDS)


def refuse_memory_past(size: int) -> None:
    """Caps this process's memory, where the system allows it, so that too large a request fails at once."""
    if sys.platform != "win32":
        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, size)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def _serve() -> None:
    work, arguments = pickle.load(sys.stdin.buffer)
    try:
        for answer in work(*arguments):
            pickle.dump(answer, sys.stdout.buffer)
        pickle.dump(StopIteration, sys.stdout.buffer)
    except Exception as error:
        pickle.dump(error, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
