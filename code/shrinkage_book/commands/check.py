"""Every answer of a book, checked without building it."""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from shrinkage_book.errors import Problem
from shrinkage_book.proof.answers import run_question
from shrinkage_book.proof.jobs import Jobs
from shrinkage_book.proof.processes import side_by_side
from shrinkage_book.questions.question import Question, read_questions
from shrinkage_book.source.chapter import read_chapters
from shrinkage_book.source.settings import Settings


@dataclass(frozen=True)
class Report:
    """Each question, with what is wrong with its answer or None."""

    results: list[tuple[Question, Problem | None]]

    @property
    def ok(self) -> bool:
        return not any(problem for _, problem in self.results)

    def to_json(self) -> str:
        questions = [
            {
                "id": question.id,
                "file": question.file,
                "line": (problem or question).line,
                "answer": [{"label": part.label, "value": part.value} for part in question.fields],
                "ok": problem is None,
                "problem": problem and problem.message,
            }
            for question, problem in self.results
        ]
        return json.dumps({"ok": self.ok, "questions": questions}, ensure_ascii=False, indent=2)

    def __str__(self) -> str:
        problems = [str(problem) for _, problem in self.results if problem]
        total = len(self.results)
        return "\n".join([*problems, f"{total - len(problems)} of {total} answers verified"])


def check_book(root: Path) -> Report:
    """Run the doctest of every question. Raises BookError if a chapter is miswritten."""
    root = root.resolve()
    questions = read_questions(read_chapters(root))
    jobs = Jobs(root, Settings(root).timeout, afresh=True)
    work = [partial(run_question, jobs, question) for question in questions]
    results = list(side_by_side(work, "Checking answers"))
    problems = [next(iter(result.problems), None) for result in results]
    return Report(list(zip(questions, problems, strict=True)))
