"""Proves a coding exercise: its solution passes, and its starter and wrong solutions fail."""

import warnings
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Any

from shrinkage_book.proof.jobs import Failed, Jobs, Result
from shrinkage_book.runtime.browser import execute
from shrinkage_book.runtime.grading import Failure, failures
from shrinkage_book.runtime.limits import Printed

if TYPE_CHECKING:  # the exercise's own process must not wait for the reader of chapters
    from shrinkage_book.questions.exercise import Exercise

# A wrong solution that ends in one of these is mistyped, and shows nothing about the doctests.
SLIPS = ("NameError", "ImportError", "ModuleNotFoundError")

Code = tuple[str, int]  # and how many lines below the exercise's first it starts


def prove_exercise(jobs: Jobs, exercise: "Exercise") -> Result:
    passages = (exercise.doctests, exercise.solution, exercise.starter, *exercise.wrong)
    codes = [(passage.text, passage.line - exercise.line) for passage in passages]
    subject = f"exercise {exercise.id}"
    return jobs.run(exercise.file, exercise.line, f"{subject}: its code", _judge, subject, *codes)


def _judge(subject: str, doctests: Code, solution: Code, starter: Code, *wrong: Code) -> None:
    def failures_of(role: str, code: Code) -> list[Failure]:
        namespace: dict[str, Any] = {}
        with redirect_stdout(Printed()):
            if error := execute(code[0], namespace):
                raise Failed(f"{subject}: {role} does not run\n{error}", code[1])
            return list(filter(None, failures(namespace, doctests[0])))

    with warnings.catch_warnings(action="error"):
        for given, want, got, _ in failures_of("the solution", solution):
            above = doctests[0][: doctests[0].index(given)] + given
            report = f"{given}\nexpected: {want or '(nothing)'}\ngot:      {got or '(nothing)'}"
            raise Failed(
                f"{subject}: the solution fails\n{report}", doctests[1] + above.count("\n")
            )
    with warnings.catch_warnings(action="ignore"):  # wrong code may well divide by zero
        if not failures_of("the starter", starter):
            raise Failed(f"{subject}: the starter passes, so there is nothing to do", starter[1])
        for code in wrong:
            failed = failures_of("this wrong solution", code)
            if not failed:
                raise Failed(f"{subject}: this wrong solution passes: add a case for it", code[1])
            if all(f.raised and f.got.split("\n")[-1].startswith(SLIPS) for f in failed):
                raise Failed(
                    f"{subject}: this wrong solution is mistyped\n{failed[0].got}", code[1]
                )
