"""A {coding} block: what to write, where to start, the doctests that grade it, and solutions."""

import doctest
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from shrinkage_book.runtime.grading import cases_in
from shrinkage_book.runtime.sealed import unseal
from shrinkage_book.source.blocks import Block, Mistake, mistakes_in
from shrinkage_book.source.chapter import Chapter
from shrinkage_book.source.quotes import Quote, Value, fill

ROLES = ("starter", "solution", "wrong")


@dataclass(frozen=True)
class Passage:
    """Markdown or code, and the line where it starts. A wrong solution may have `advice`."""

    text: str
    line: int
    advice: str = ""


@dataclass(frozen=True)
class Exercise:
    id: str
    title: str
    file: str
    line: int
    wording: Passage
    starter: Passage
    doctests: Passage
    hint: Passage
    solution: Passage
    explanation: Passage
    wrong: tuple[Passage, ...]

    @property
    def label(self) -> str:
        return exercise_label(self.id)

    def filled(self, values: Mapping[Quote, Value]) -> "Exercise":
        """The exercise with the values of its page's quotes."""

        def with_values(passage: Passage) -> Passage:
            return replace(passage, text=fill(passage.text, values))

        return replace(
            self,
            title=unseal(fill(self.title, values)),
            wording=with_values(self.wording),
            hint=with_values(self.hint),
            explanation=with_values(self.explanation),
        )


def exercise_label(exercise_id: str) -> str:
    """The label that links to an exercise."""
    return f"코딩-{exercise_id}".lower()


def exercises_of(chapter: Chapter) -> list[Exercise]:
    """The exercises of a chapter, in order. Raises BookError if one is miswritten."""
    with mistakes_in(chapter.file):
        return [_parse(chapter.file, b) for b in chapter.blocks if b.kind == "{coding}"]


def _parse(file: str, block: Block) -> Exercise:
    block.allow_options("title")
    if not re.fullmatch(r"\w[\w.-]*", block.argument):
        raise Mistake(block.line, "an exercise needs an id without spaces, as in {coding} ridge")
    parts = _parts(block)
    starter, doctests, solution = (
        _only(block, parts, role) for role in ("starter", "pycon", "solution")
    )
    hint = _only(block, parts, "{hint}") if "{hint}" in parts else None
    fences = sorted((part for same in parts.values() for part in same), key=lambda part: part.line)
    wording, *between = _prose_around(block, fences)
    if not wording.text.strip():
        raise Mistake(block.line, f"exercise {block.argument} asks nothing before its code")
    explanation = between.pop(fences.index(solution))
    for stray in (passage for passage in between if passage.text.strip()):
        advice = "text stands before the code, in the {hint}, or right after the solution"
        raise Mistake(stray.line, f"exercise {block.argument}: {advice}")
    _require_checks(block.argument, doctests)
    return Exercise(
        id=block.argument,
        title=block.options.get("title") or "직접 짜 보기",
        file=file,
        line=block.line,
        wording=wording,
        starter=_passage(starter),
        doctests=_passage(doctests),
        hint=_passage(hint) if hint else Passage("", block.line),
        solution=_passage(solution),
        explanation=explanation,
        wrong=tuple(map(_passage, parts.get("wrong", []))),
    )


def _parts(block: Block) -> dict[str, list[Block]]:
    """The fences that have a role. Any other is a part of the text."""
    parts: dict[str, list[Block]] = {}
    for child in block.children:
        if child.kind in ("pycon", "{hint}"):
            parts.setdefault(child.kind, []).append(child)
        elif child.kind == "python" and child.argument:
            role = child.argument.split()[0]
            if role not in ROLES:  # or a mistyped solution would be shown as text
                raise Mistake(child.line, f"```python {role} is none of {', '.join(ROLES)}")
            parts.setdefault(role, []).append(child)
    return parts


def _only(block: Block, parts: dict[str, list[Block]], role: str) -> Block:
    found = parts.get(role, [])
    if len(found) != 1:
        fence = f"```python {role}" if role in ROLES else f"```{role}"
        raise Mistake(block.line, f"exercise {block.argument} needs one {fence}, not {len(found)}")
    return found[0]


def _passage(fence: Block) -> Passage:
    if fence.kind == "{hint}" and fence.argument:  # MyST lets the text start on the fence's line
        return Passage(f"{fence.argument}\n{fence.body}", fence.line)
    return Passage(fence.body, fence.body_line, fence.argument.partition(" ")[2].strip())


def _prose_around(block: Block, fences: list[Block]) -> list[Passage]:
    """The text before the first fence, and after each."""
    lines, first = block.body.split("\n"), block.body_line
    starts = [first, *(fence.last_line + 1 for fence in fences)]
    ends = [*(fence.line for fence in fences), first + len(lines)]
    return [
        Passage("\n".join(lines[start - first : end - first]), start)
        for start, end in zip(starts, ends, strict=True)
    ]


def _require_checks(name: str, fence: Block) -> None:
    """Refuse a case that cannot fail, and what the grader would not obey."""
    for case in cases_in(fence.body):
        line = fence.body_line + fence.body[: fence.body.index(case)].count("\n")
        try:
            examples = doctest.DocTestParser().get_examples(case, name)
        except ValueError as error:
            raise Mistake(line, f"exercise {name} has a malformed doctest: {error}") from None
        if not any(example.want for example in examples):
            advice = "this case expects no output. A blank line starts a case, which stands alone"
            raise Mistake(line, f"exercise {name}: {advice}")
        if any(example.options or example.exc_msg for example in examples):
            advice = "a doctest may not be skipped, loosened by a flag, or expected to raise"
            raise Mistake(line, f"exercise {name}: {advice}")
