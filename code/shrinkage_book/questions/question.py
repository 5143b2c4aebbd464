"""A 확인 block: its wording, its code, and once it is proven, its instances."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from shrinkage_book.errors import refuse
from shrinkage_book.questions import wording
from shrinkage_book.questions.answer import NUMBER, Field, printed_places
from shrinkage_book.questions.ids import duplicate_ids
from shrinkage_book.questions.instance import Instance
from shrinkage_book.questions.script import (
    Asked,
    Code,
    Script,
    check_second_route,
    drawn_givens,
    sentences_of,
    written_answer,
)
from shrinkage_book.runtime.inputs import digest
from shrinkage_book.runtime.sealed import unseal
from shrinkage_book.source.blocks import Block, Mistake, mistakes_in
from shrinkage_book.source.chapter import Chapter
from shrinkage_book.source.quotes import MARK, Quote, Value, fill, quotes_in


@dataclass(frozen=True)
class Question:
    """`prompt` and `explanation` keep the marks of `quotes`, which each instance fills in."""

    id: str
    title: str
    file: str
    line: int
    is_homework: bool
    prompt: Code
    explanation: Code
    quotes: tuple[Quote, ...]
    script: Script
    instances: tuple[Instance, ...] = field(default=(), repr=False, compare=False)
    digest: str = ""  # of the proven question. Moving it within its chapter changes nothing

    @property
    def fields(self) -> tuple[Field, ...]:
        """The answer to the written instance."""
        return (self.instances[0] if self.instances else self.script).fields

    @property
    def entry(self) -> "Entry":
        return Entry(self.id, self.title, self.file, self.line, self.is_homework, self.digest)

    @property
    def doctest(self) -> str:
        return self.script.doctest.text

    def values(self, instance: Instance) -> dict[Quote, Value]:
        """What to fill the prompt and the explanation with."""
        return dict(zip(self.quotes, instance.values, strict=True))

    def filled(self, values: Mapping[Quote, Value]) -> "Question":
        """With the values of its page's quotes. Raises Mistake if they contradict its doctest."""
        with _naming(self.id):
            wording.check_borrowed(self.prompt, self.script.doctest, values)
        return replace(
            self,
            title=unseal(fill(self.title, values)),
            prompt=replace(self.prompt, text=fill(self.prompt.text, values)),
            explanation=replace(self.explanation, text=fill(self.explanation.text, values)),
        )

    def proven(self, instances: Sequence[Instance]) -> "Question":
        words = [MARK.sub("{}", piece.text) for piece in (self.prompt, self.explanation)]
        order = [quote.field for quote in quotes_in(self.prompt.text + self.explanation.text)]
        whole = digest(
            self.title, self.file, self.is_homework, words, order, self.script, instances
        )
        return replace(self, instances=tuple(instances), digest=whole)


class Entry(NamedTuple):
    """All that a list of questions needs of one. Every build loads those of the whole book."""

    id: str
    title: str
    file: str
    line: int
    is_homework: bool
    digest: str


def label_of(question_id: str) -> str:
    """The label that links to a question."""
    return f"확인-{question_id}".lower()


def questions_of(chapter: Chapter) -> list[Question]:
    """The questions of a chapter, in order. Raises BookError if one is miswritten."""
    with mistakes_in(chapter.file):
        return [parse_question(chapter.file, b) for b in chapter.blocks if b.kind == "{check}"]


def read_questions(chapters: Iterable[Chapter]) -> list[Question]:
    """The questions of a book, in order. Raises BookError if two share an id."""
    questions = [question for chapter in chapters for question in questions_of(chapter)]
    refuse(duplicate_ids("question", questions))
    return questions


def without_own_quotes(chapter: Chapter, questions: Iterable[Question]) -> Chapter:
    """The chapter with only the quotes that its page is to evaluate."""
    own = {quote for question in questions for quote in question.quotes}
    return replace(chapter, quotes=tuple(quote for quote in chapter.quotes if quote not in own))


def parse_question(file: str, block: Block) -> Question:
    """Read a {check} block, and refuse it unless its doctest can fail."""
    block.allow_options("places", "share", "choices", "title", "homework")
    name = block.argument
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise Mistake(block.line, "a question needs an id without spaces, as in {check} 1-2")
    prompt, test, explanation = _texts(block)
    with _naming(name):
        draw, verify = _code(block, "{draw}"), _code(block, "{verify}")
        fields = tuple(_field(block, part.label, part.value) for part in written_answer(test))
        drawn = drawn_givens(test, draw)
        check_second_route(test, draw, verify)
        wording.check_stated(drawn, prompt, test)
        wording.check_typed(prompt, test, drawn)
        for text in (prompt, explanation):
            wording.check_left_behind(text, test, drawn)
        quotes = list(dict.fromkeys(quotes_in(prompt.text + explanation.text)))
        own = quotes if draw.text or verify.text else wording.quotes_of_givens(quotes, test)
        asked = tuple(Asked(Code(q.field, q.line), q.in_math, q.line < test.line) for q in own)
        return Question(
            id=name,
            title=block.options.get("title") or f"확인 {name}",
            file=file,
            line=block.line,
            is_homework="homework" in block.options,
            prompt=prompt,
            explanation=explanation,
            quotes=tuple(own),
            script=Script(name, fields, test, draw, verify, asked, sentences_of(verify)),
        )


@contextmanager
def _naming(question_id: str) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise Mistake(mistake.line, f"question {question_id}: {mistake}") from None


def _texts(block: Block) -> tuple[Code, Code, Code]:
    """The prompt, the doctest and the explanation."""
    subject = f"question {block.argument}"
    doctests = [child for child in block.children if child.kind == "pycon"]
    if len(doctests) != 1:
        count = len(doctests) or "no"
        raise Mistake(block.line, f"{subject} has {count} doctests: it needs one ```pycon")
    [test] = doctests
    code = [child for child in block.children if child.kind in ("{draw}", "{verify}")]
    lines = [
        "" if any(child.line <= at <= child.last_line for child in code) else text
        for at, text in enumerate(block.body.split("\n"), block.body_line)
    ]
    prompt = "\n".join(lines[: test.line - block.body_line])
    if not prompt.strip():
        raise Mistake(block.line, f"{subject} asks nothing before its doctest")
    explanation = "\n".join(lines[test.last_line + 1 - block.body_line :])
    return (
        Code(prompt, block.body_line),
        Code(test.body, test.body_line if test.body else test.line + 1),
        Code(explanation, test.last_line + 1),
    )


def _code(block: Block, kind: str) -> Code:
    found = [child for child in block.children if child.kind == kind]
    for child in found:
        child.allow_options()
        if child is not found[0] or child.argument or not child.body:
            raise Mistake(child.line, f"it takes one {kind}, with its code on the lines below")
    return Code(found[0].body, found[0].body_line) if found else Code()


def _field(block: Block, label: str, value: str) -> Field:
    options = block.options
    choices = tuple(filter(None, map(str.strip, options.get("choices", "").split("|"))))
    if value in choices and len(choices) > 1:
        return Field(label, value, choices=choices)
    if not NUMBER.fullmatch(value):
        advice = f"{value!r} is not a number, so it must be one of two or more :choices: a | b"
        raise Mistake(block.line, advice)
    asked = options.get("places", str(printed_places(value)))
    if not asked.isdecimal():
        raise Mistake(block.line, ":places: takes a whole number")
    return Field(label, value, min(int(asked), printed_places(value)), "share" in options)
