"""Fresh Python processes that start quickly, and can be stopped."""

import multiprocessing
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from importlib import import_module
from multiprocessing.connection import Connection
from types import ModuleType
from typing import Any, TypeVar

from tqdm import tqdm

from shrinkage_book.errors import BookError
from shrinkage_book.proof.environment import FIXED, changing_variables
from shrinkage_book.proof.supervision import Stopped, Supervision, end_running_jobs

Result = TypeVar("Result")

MOST_WORKERS = 8
# Each takes most of a second to import, which a book that does not use it should not wait for.
SLOW_LIBRARIES = {"sklearn": "sklearn.linear_model", "scipy.stats": "scipy.stats"}

_expected: list[str] = []


def start_method(platform: str) -> str:
    """A fork server imports the heavy libraries once. Without one, each process does.

    Windows cannot fork. On macOS, importing NumPy runs Accelerate, after which a fork can crash.
    """
    return "spawn" if platform in ("win32", "darwin") else "forkserver"


START_METHOD = start_method(sys.platform)


def expect(codes: Iterable[str]) -> None:
    """Have a fork server that is yet to start load the slow libraries that several of these use."""
    uses = Counter(name for code in codes for name in SLOW_LIBRARIES if name in code)
    _expected[:] = [SLOW_LIBRARIES[name] for name, count in uses.items() if count > 1]


def start_server() -> None:
    """Have the fork server, if there is to be one, load its libraries. Does not wait for it."""
    _require_asserts()
    if START_METHOD == "forkserver":
        from multiprocessing import forkserver

        with _clean_start():
            forkserver.ensure_running()


def in_fresh_process(
    work: Callable[..., Iterator[Result]],
    *arguments: Any,
    timeout: float | None,
    preload: Sequence[str] = (),
) -> Iterator[Result]:
    """What `work(*arguments)` yields in a new process, waiting at most `timeout` for each item.

    The clock starts once Python has, and has imported the modules in `preload`.
    """
    context: Any = multiprocessing.get_context(START_METHOD)
    ours, theirs = context.Pipe()
    process = context.Process(target=_send_all, args=(theirs, preload, work, arguments))
    with _clean_start():
        process.start()
    theirs.close()
    try:
        with Supervision() as supervision:
            supervision.adopt(process.pid)
            try:
                ours.recv()
                ours.send(supervision.environment)
                while ours.poll(timeout):
                    if not (items := ours.recv()):
                        return
                    yield items[0]
            except (EOFError, ConnectionError):
                raise supervision.cause_of_death() from None
            raise Stopped.timed_out(timeout)
    finally:
        process.kill()
        process.join()
        ours.close()


def _send_all(
    build: Connection, preload: Sequence[str], work: Callable[..., Iterator[Any]], arguments: Any
) -> None:
    if sys.platform != "win32":
        os.setsid()
        # Or a program that the code starts would hold the line open after this process has died.
        os.set_inheritable(build.fileno(), False)
    for module in preload:
        import_module(module)
    build.send("started")
    environment = build.recv()  # a fork server's own is as old as it is
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    multiprocessing.set_start_method(None, force=True)  # the code's own workers start as usual
    for item in work(*arguments):
        build.send([item])
    build.send([])
    build.poll(None)  # stay, so that whatever the code started can still be found and ended


@contextmanager
def _clean_start() -> Iterator[None]:
    """Give a starting process FIXED, and keep it from importing the caller's script."""
    if START_METHOD == "forkserver":
        multiprocessing.set_forkserver_preload(
            [f"{__package__}.warming", *_expected, f"{__package__}.warm"]
        )
    with changing_variables:
        before = {name: os.environ[name] for name in FIXED if name in os.environ}
        main = sys.modules["__main__"]
        os.environ.update(FIXED)
        sys.modules["__main__"] = ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main
            for name in FIXED:
                del os.environ[name]
            os.environ.update(before)


def _require_asserts() -> None:
    if sys.flags.optimize:  # which the new processes would inherit
        raise BookError("Python runs with -O or PYTHONOPTIMIZE, and would skip every assert.")


def cores() -> int:
    """How many processes are worth running at once."""
    return min(os.cpu_count() or 1, MOST_WORKERS)


def side_by_side(
    jobs: Sequence[Callable[[], Result]], label: str, workers: int | None = None
) -> Generator[Result, None, None]:
    """The result of each job, in order, while the later ones run. Shows progress on a terminal.

    Closing it early ends them.
    """
    _require_asserts()
    with ThreadPoolExecutor(workers or cores()) as pool:
        futures = [pool.submit(job) for job in jobs]
        try:
            for future in tqdm(futures, label, leave=False, disable=None):
                yield future.result()
        except BaseException:
            started = [future for future in futures if not future.cancel()]
            while wait(started, timeout=0.05).not_done:
                end_running_jobs()
            raise
