"""Proves a book: runs every cell, quote, claim and answer, and returns its pages."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from shrinkage_book.errors import Problem, refuse
from shrinkage_book.proof.answers import run_question
from shrinkage_book.proof.dropped import dropped_targets
from shrinkage_book.proof.environment import tools_digest
from shrinkage_book.proof.exercises import prove_exercise
from shrinkage_book.proof.jobs import Jobs, Result
from shrinkage_book.proof.page import Page, make_page
from shrinkage_book.proof.processes import expect, side_by_side
from shrinkage_book.proof.runners import Runner, in_shell
from shrinkage_book.proof.script import quoted_values, run_page, steps_of
from shrinkage_book.proof.shelf import Outline, Shelf
from shrinkage_book.proof.store import INPUTS, save
from shrinkage_book.questions.exercise import exercises_of
from shrinkage_book.questions.ids import duplicate_ids
from shrinkage_book.questions.question import Question, questions_of, without_own_quotes
from shrinkage_book.runtime.inputs import Inputs, digest, merge
from shrinkage_book.source.blocks import Mistake
from shrinkage_book.source.chapter import Chapter, read_chapters
from shrinkage_book.source.contents import chapter_files, name_of
from shrinkage_book.source.settings import Settings
from shrinkage_book.source.sources import read_text


@dataclass(frozen=True)
class Proof:
    """A book in which nothing failed. `pages` is by Sphinx's document name, in reading order."""

    pages: Mapping[str, Page]  # each is loaded when it is asked for
    outlines: dict[str, Outline]
    code_digest: str
    dropped: frozenset[str]
    notes: list[Problem]  # for the author, though nothing is wrong

    @cached_property
    def questions(self) -> dict[str, Question]:
        asking = (name for name, outline in self.outlines.items() if outline.questions)
        return {q.id: q for name in asking for q in self.pages[name].questions}


_handed_over: dict[Path, Proof] = {}


@contextmanager
def handed_over(root: Path, proof: Proof) -> Iterator[None]:
    """Let Sphinx, which proves any book that it is given, take this proof instead."""
    _handed_over[root] = proof
    try:
        yield
    finally:
        del _handed_over[root]


def prove(
    root: Path,
    runner: Runner = in_shell,
    workers: int | None = None,
    *,
    afresh: bool = False,
    unlisted: Sequence[str] = (),
    on_page: Callable[[Proof, str], None] = lambda so_far, name: None,
) -> Proof:
    """Run whatever has not yet passed in its present form. Raises BookError if anything fails.

    With `afresh`, or in real kernels, everything runs. `unlisted` files are proven as chapters
    too, for an exam: give no such proof to the site. Until something fails, `on_page` is told of
    each page that passes, while the others still run.
    """
    if root in _handed_over:
        return _handed_over[root]
    tools = tools_digest()
    edition = digest(tools, str(root), read_text(root, "_config.yml"))
    settings = Settings(root)
    files = {name_of(file): file for file in [*chapter_files(root), *unlisted]}
    jobs = Jobs(root, settings.timeout, afresh=afresh or runner is not in_shell)
    shelf = Shelf(jobs, runner.__name__, edition)
    shelf.take_current(files)
    changed = [file for name, file in files.items() if name not in shelf.outlines]
    chapters = read_chapters(root, changed)
    questions = {chapter.name: questions_of(chapter) for chapter in chapters}
    entries = {name: outline.questions for name, outline in shelf.outlines.items()}
    entries |= {name: [question.entry for question in own] for name, own in questions.items()}
    refuse(duplicate_ids("question", [entry for name in files for entry in entries[name]]))

    chapters = [without_own_quotes(chapter, questions[chapter.name]) for chapter in chapters]
    so_far = Proof(shelf, shelf.outlines, tools, dropped_targets(root, list(files.values())), [])
    ran: list[Result] = []
    problems: list[Problem] = []
    with closing(_run(jobs, chapters, questions, runner, workers)) as running:
        for chapter, results in running:
            ran += results
            problems += _shelve(root, shelf, chapter, questions[chapter.name], results)
            if not problems:
                on_page(so_far, chapter.name)
    shelf.close(list(files))
    exercises = (e for outline in shelf.outlines.values() for e in outline.exercises)
    problems += duplicate_ids("exercise", exercises)

    inputs: Inputs = {}
    for each in [
        *(outline.inputs for outline in shelf.outlines.values()),
        *(r.inputs for r in ran),
    ]:
        merge(inputs, each)
    save(root / INPUTS, inputs)
    refuse(problems)
    if runner is in_shell:  # or a build in kernels would cost the next quick one its results
        jobs.keep_only({name for outline in shelf.outlines.values() for name in outline.results})
    notes = sorted(note for result in ran for note in result.notes)
    return Proof(shelf, shelf.outlines, tools, so_far.dropped, notes)


def _run(
    jobs: Jobs,
    chapters: list[Chapter],
    questions: dict[str, list[Question]],
    runner: Runner,
    workers: int | None,
) -> Generator[tuple[Chapter, list[Result]], None, None]:
    """Each chapter, with the result of its script and then those of its questions and exercises."""
    expect("\n".join(cell.body for cell in chapter.cells) for chapter in chapters)
    # Long pages first, so that the workers finish together.
    chapters = sorted(chapters, key=lambda chapter: -len(chapter.cells))
    work = [
        [
            partial(run_page, jobs, chapter.file, steps_of(jobs.root, chapter), runner),
            *(partial(run_question, jobs, question) for question in questions[chapter.name]),
            *(partial(prove_exercise, jobs, exercise) for exercise in exercises_of(chapter)),
        ]
        for chapter in chapters
    ]
    every = [job for own in work for job in own]
    with closing(side_by_side(every, "Running pages and answers", workers)) as done:
        for chapter, own in zip(chapters, work, strict=True):
            yield chapter, list(islice(done, len(own)))


def _shelve(
    root: Path, shelf: Shelf, chapter: Chapter, questions: list[Question], results: list[Result]
) -> list[Problem]:
    """Keep the chapter's page, or say why it has none."""
    if problems := [problem for result in results for problem in result.problems]:
        return problems
    try:
        shelf.add(_page(root, chapter, questions, *results), results)
    except Mistake as mistake:
        return [Problem(chapter.file, mistake.line, str(mistake))]
    return []


def _page(
    root: Path, chapter: Chapter, questions: list[Question], script: Result, *others: Result
) -> Page:
    steps = steps_of(root, chapter)
    outputs = [ran for step, ran in zip(steps, script.value, strict=True) if step.cell]
    page = make_page(chapter, questions, quoted_values(steps, script.value), outputs)
    answers, exercises = others[: len(questions)], others[len(questions) :]
    page.questions[:] = [q.proven(a.value) for q, a in zip(page.questions, answers, strict=True)]
    # What only a homework's doctest reads may be its solution, and no notebook needs it.
    shown = [answer for q, answer in zip(questions, answers, strict=True) if not q.is_homework]
    page.files_read.update(*(result.files for result in (script, *shown, *exercises)))
    return page
