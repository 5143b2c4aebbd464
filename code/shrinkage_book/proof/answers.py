"""Runs the code of a question, in a Python that has run nothing else."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from shrinkage_book.errors import refuse
from shrinkage_book.proof.jobs import Failed, Jobs, Result
from shrinkage_book.proof.processes import side_by_side
from shrinkage_book.questions.drawing import other_instances, site_instances
from shrinkage_book.questions.instance import Instance
from shrinkage_book.questions.script import Script
from shrinkage_book.source.blocks import Mistake

if TYPE_CHECKING:  # the doctest's own process must not wait for the reader of chapters
    from shrinkage_book.questions.question import Question


def run_question(jobs: Jobs, question: "Question") -> Result:
    """Verify the written instance and draw the site's others. The result's value lists them."""
    return _run(jobs, question, _of_site)


def draw_instances(
    jobs: Jobs, questions: Sequence["Question"], seeds: Sequence[str]
) -> list[list[Instance]]:
    """For each seed, a verified instance of each question. Raises BookError if any is wrong.

    A seed's numbers depend on no other seed or question, and are none of the site's.
    """
    work = [partial(_run, jobs, question, _of_seeds, list(seeds)) for question in questions]
    results = list(side_by_side(work, "Drawing numbers"))
    refuse(problem for result in results for problem in result.problems)
    return [[result.value[index] for result in results] for index in range(len(seeds))]


def _run(jobs: Jobs, question: "Question", work: Callable[..., Any], *arguments: Any) -> Result:
    place = (question.file, question.script.doctest.line, f"question {question.id}: its doctest")
    return jobs.run(*place, work, question.script, *arguments)


def _of_site(script: Script) -> list[Instance]:
    return _located(site_instances, script)


def _of_seeds(script: Script, seeds: list[str]) -> list[Instance]:
    return _located(other_instances, script, seeds)


def _located(make: Callable[..., list[Instance]], script: Script, *more: Any) -> list[Instance]:
    try:
        return make(script, *more)
    except Mistake as mistake:
        offset = mistake.line - script.doctest.line
        raise Failed(f"question {script.id}: {mistake}", offset) from None
