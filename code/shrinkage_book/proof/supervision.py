"""What every job's process gets: an environment, a scratch folder, and a certain end."""

import atexit
import json
import os
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Self

from shrinkage_book.proof import reaper
from shrinkage_book.proof.environment import job_environment
from shrinkage_book.runtime.inputs import SCRATCH_VARIABLES
from shrinkage_book.runtime.limits import LAST_WORDS

_running: set[int] = set()
_telling = threading.Lock()


class Stopped(Exception):
    """The code gave no result. The message completes "the cell ..."."""

    @classmethod
    def timed_out(cls, seconds: float | None) -> "Stopped":
        return cls(f"ran longer than {seconds} seconds (execute: timeout: in _config.yml)")


class Supervision:
    """A context for one process, which ends with it, or with the build if that is killed."""

    def __init__(self) -> None:
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self.scratch = str(Path(self._folder.name).resolve())
        self.environment = job_environment() | dict.fromkeys(SCRATCH_VARIABLES, self.scratch)
        self._pid: int | None = None

    def __enter__(self) -> Self:
        return self

    def adopt(self, pid: int) -> None:
        """Take charge of the process, before it runs any of the author's code."""
        self._pid = pid
        _running.add(pid)
        _tell_reaper(self.scratch, pid)

    def cause_of_death(self) -> Stopped:
        words = Path(self.scratch, LAST_WORDS)
        return Stopped(words.read_text("utf-8") if words.exists() else "ended the Python process")

    def __exit__(self, *_: object) -> None:
        if self._pid:
            reaper.end_job(self._pid)
            _running.discard(self._pid)
            _tell_reaper(self.scratch, None)
        self._folder.cleanup()


def end_running_jobs() -> None:
    """Ctrl+C does not reach them, since each leads a group of its own."""
    for pid in _running.copy():
        reaper.end_job(pid)


def _tell_reaper(scratch: str, pid: int | None) -> None:
    with _telling:
        _reaper_input(os.getpid()).write(json.dumps({scratch: pid}).encode() + b"\n")


@cache
def _reaper_input(_owner: int) -> IO[bytes]:
    command = [sys.executable, "-P", reaper.__file__]
    # Given no environment, exec reads this process's, which another thread may be changing.
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, bufsize=0, start_new_session=True, env=job_environment()
    )
    atexit.register(process.communicate)
    assert process.stdin
    return process.stdin
