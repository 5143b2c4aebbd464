"""Runs a piece of the author's code in a fresh process, unless nothing that it read has changed.

    jobs = Jobs(root, timeout)
    result = jobs.run(file, line, "question 1-2: its doctest", judge, doctest_text)

calls `judge(doctest_text)` in the workspace of the chapter `file`, and keeps what it returns if
it raises no `Failed`. A page, whose steps are timed one by one, goes through `Jobs.recall`.
"""

import sys
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from shrinkage_book.errors import Problem
from shrinkage_book.proof.environment import job_environment, tools_digest
from shrinkage_book.proof.processes import in_fresh_process
from shrinkage_book.proof.store import STAMP, load, save
from shrinkage_book.proof.supervision import Stopped
from shrinkage_book.runtime.inputs import UNSEEN, UNSETTLED, Inputs, Present, digest, names_of
from shrinkage_book.runtime.workspace import Workspace

RUNNING_LAYERS = ("runtime", "proof", "questions")
DIFFERS = (
    "gave another result than last time, although nothing that it reads has changed. "
    "Does it use the clock, or chance that cannot be seeded?"
)


class Failed(Exception):
    """Raised by a job's work: the whole message, and how many lines below the job's it belongs."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


@dataclass
class Result:
    """What a job gave. `files` are the author's modules and data among its `inputs`."""

    value: Any = None
    problems: list[Problem] = field(default_factory=list)
    inputs: Inputs = field(default_factory=dict)
    files: list[str] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)  # for the author, though nothing is wrong
    name: str = ""  # under which it is kept


class Jobs:
    """The jobs of one build. With `afresh`, each runs whatever has been kept."""

    def __init__(self, root: Path, timeout: float | None, *, afresh: bool = False) -> None:
        self.root = root
        self.timeout = timeout
        self.present = Present(job_environment())
        self._afresh = afresh
        self._tools = tools_digest(*RUNNING_LAYERS)
        self._folder = root / "_build" / ".runs"
        self._kept = {entry.name for entry in self._folder.glob("*")}

    def run(
        self, file: str, line: int, subject: str, work: Callable[..., Any], *arguments: Any
    ) -> Result:
        """The result of `work(*arguments)`. `subject` begins a message such as "... ran too long".

        `work` is a function at the top of a module, and what it returns can be pickled. The repr
        of the arguments says whether the job is the same, so leave line numbers out of them.
        """

        def attempt() -> Result:
            place = (self.root, file, line, subject)
            try:
                [result] = in_fresh_process(_do, *place, work, arguments, timeout=self.timeout)
            except Stopped as reason:
                return Result(problems=[Problem(file, line, f"{subject} {reason}")])
            return result

        key = [work.__module__, work.__qualname__, arguments]
        return self.recall(file, line, subject, key, attempt)

    def recall(
        self, file: str, line: int, subject: str, key: object, attempt: Callable[[], Result]
    ) -> Result:
        """The result kept under `key` if its inputs still agree, or else that of `attempt()`."""
        entry = self._folder / digest(self._tools, str(self.root), self.timeout, file, key)
        kept: Result | None = load(entry)
        if kept and not self.present.agrees(kept.inputs):
            kept = None
        result = kept if kept and not self._afresh else self._renew(entry, attempt)
        remarks = [f"runs at every build: it {why}" for why in names_of(UNSEEN, result.inputs)[:1]]
        if kept and result is not kept and not result.problems and result.value != kept.value:
            remarks.append(DIFFERS)
        result.notes = [Problem(file, line, f"{subject} {remark}") for remark in remarks]
        result.name = entry.name
        return result

    def still_stand(self, names: Set[str], inputs: Inputs) -> bool:
        """Whether results that passed with these inputs may be used without a look at them."""
        return not self._afresh and names <= self._kept and self.present.agrees(inputs)

    def keep_only(self, names: Set[str]) -> None:
        for name in self._kept - names:
            if (self._folder / name).is_file():
                (self._folder / name).unlink(missing_ok=True)

    def _renew(self, entry: Path, attempt: Callable[[], Result]) -> Result:
        entry.unlink(missing_ok=True)  # first, so that no failure or interruption leaves a pass
        result = attempt()
        # A file was saved in mid-run. Should that happen again, the next build runs the job.
        if UNSETTLED in result.inputs.values():
            result = attempt()
        if result.problems:
            (self.root / STAMP).unlink(missing_ok=True)
        else:
            save(entry, result)
        return result


def _do(
    root: Path, file: str, line: int, subject: str, work: Callable[..., Any], arguments: Any
) -> Iterator[Result]:
    if "numpy.random" in sys.modules:  # or every fork would draw the same "unseeded" numbers
        sys.modules["numpy.random"].seed()
    workspace = Workspace(root, file)
    value, problems = None, []
    try:
        value = work(*arguments)
        workspace.guard.check()
        sys.stderr.flush()
        if warned := workspace.descriptors["stderr"].take().strip():
            raise Failed(f"{subject} warned:\n{warned}")
    except Failed as failure:
        problems = [Problem(file, line + failure.offset, str(failure))]
    except Exception as error:
        problems = [Problem(file, line, f"{subject} raised {type(error).__name__}: {error}")]
    yield Result(value, problems, **workspace.report())
