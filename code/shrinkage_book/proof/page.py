"""A chapter after its run: the notebook that myst-nb renders, with every value filled in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from markdown_it.common.utils import unescapeAll

from shrinkage_book.errors import Problem
from shrinkage_book.proof.shown import markdown_in, shown_outputs, split_glued
from shrinkage_book.questions.exercise import Exercise, exercises_of
from shrinkage_book.questions.question import Question
from shrinkage_book.runtime.outputs import MARKDOWN, SLIDER, SVG, Output, payloads
from shrinkage_book.runtime.sealed import unseal
from shrinkage_book.source.blocks import Mistake
from shrinkage_book.source.cells import Cell
from shrinkage_book.source.chapter import Chapter
from shrinkage_book.source.made import check_made
from shrinkage_book.source.quotes import Quote, Value, fill

UNDESCRIBED = "그림"

Kept = tuple[list[Output], list[Output]]  # what a cell displays on its page, and what it glues


@dataclass(frozen=True)
class Figure:
    """The pictures that one cell drew, each as its type, its data and its description."""

    panels: list[tuple[str, str, str]]
    caption: str
    label: str
    slider: Any


@dataclass(frozen=True)
class Table:
    """The table that one cell showed under a caption, as Markdown or as pandas' HTML."""

    mime_type: str
    markup: str
    caption: str
    label: str


@dataclass(frozen=True)
class Page:
    """`exhibits` has the figure or table of a cell, under that cell's index in `notebook`."""

    chapter: Chapter
    notebook: dict[str, Any]
    exhibits: dict[int, Figure | Table]
    questions: list[Question]
    exercises: list[Exercise]
    untidy: list[Problem] = field(default_factory=list)
    files_read: set[str] = field(default_factory=set)  # the book's own modules and data


def make_page(
    chapter: Chapter,
    questions: list[Question],
    values: Mapping[Quote, Value],
    cell_outputs: list[list[Output]],
) -> Page:
    """Put a chapter together with the values of its quotes and the outputs of `chapter.cells`."""
    ran = {
        c.line: _kept(c, outputs) for c, outputs in zip(chapter.cells, cell_outputs, strict=True)
    }
    check_made(_made_markdown(ran, values), chapter.config)
    cells: list[dict[str, Any]] = []
    exhibits: dict[int, Figure | Table] = {}
    untidy = list(chapter.untidy)
    for index, cell in enumerate(chapter.parts):
        source = fill(cell.body, values)
        cells.append({"cell_type": cell.kind, "metadata": _metadata(cell), "source": source})
        if cell.kind != "code":
            continue
        outputs, _ = ran[cell.line]
        texts = {name: fill(text, values) for name, text in cell.exhibit.items()}
        if payloads(outputs, SVG) and len(_descriptions(texts)) != len(payloads(outputs, SVG)):
            advice = "this figure needs an :alt: (with several panels, one for each, between ' | ')"
            untidy.append(Problem(chapter.file, cell.line, advice))
        shown, exhibit = _take_exhibit(cell, texts, outputs)
        cells[-1] |= {"outputs": shown, "execution_count": None}
        if exhibit:
            exhibits[index] = exhibit

    glued = [output for _, own in ran.values() for output in own]
    # myst-nb takes what is glued from any cell, so one that it never shows holds all of it.
    store: dict[str, Any] = {
        "cell_type": "code",
        "metadata": {},
        "source": "",
        "execution_count": None,
    }
    notebook = {"cells": [*cells, store | {"outputs": glued}], "nbformat": 4, "nbformat_minor": 4}
    questions = [question.filled(values) for question in questions]
    exercises = [exercise.filled(values) for exercise in exercises_of(chapter)]
    notebook["metadata"] = _page_metadata(chapter)
    return Page(chapter, notebook, exhibits, questions, exercises, untidy)


def _kept(cell: Cell, outputs: list[Output]) -> Kept:
    displayed, glued = split_glued(outputs)
    return [] if {"remove-cell", "remove-output"} & set(cell.tags) else displayed, glued


def _made_markdown(ran: dict[int, Kept], values: Mapping[Quote, Value]) -> list[tuple[int, str]]:
    """Each piece with the line of its cell or quote. Any other value is sealed, or in a formula."""
    made = [(line, text) for line, kept in ran.items() for text in markdown_in(*kept)]
    return made + [(q.line, f"… {v.markup}") for q, v in values.items() if v.markup == v.text]


def _page_metadata(chapter: Chapter) -> dict[str, Any]:
    own = chapter.metadata
    shows = {k: v for k, v in (own.get("mystnb") or {}).items() if not k.startswith("execution")}
    starts = [cell.line - 2 for cell in chapter.parts]  # myst-nb and MyST each add one
    return {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python", "pygments_lexer": "python"},
        "source_map": [*starts, 0],
        "myst": {"substitutions": own.get("substitutions") or {}} | (own.get("myst") or {}),
        "mystnb": shows,
    }


def _metadata(cell: Cell) -> dict[str, Any]:
    """What myst-nb is to act on. The cell's figure is ours to make."""
    theirs = {k: v for k, v in (cell.metadata.get("mystnb") or {}).items() if k != "figure"}
    given = {
        "tags": sorted(set(cell.tags)),
        "mystnb": theirs,
        "format": cell.metadata.get("format"),
    }
    return {name: value for name, value in given.items() if value}


def _take_exhibit(
    cell: Cell, texts: dict[str, str], outputs: list[Output]
) -> tuple[list[Output], Figure | Table | None]:
    """The outputs that stay with the cell, and its described figure or captioned table."""
    caption, label = texts.get("caption", ""), texts.get("label", "")
    slider = next(iter(payloads(outputs, SLIDER)), None)
    shown = shown_outputs(outputs)
    if not shown or not (texts or slider):
        return shown, None
    forms: list[tuple[str, str]] = [
        next(iter(output.get("data", {}).items()), ("", "")) for output in shown
    ]
    pictures = [index for index, (kind, _) in enumerate(forms) if kind.startswith("image/")]
    tables = [
        index
        for index, (kind, markup) in enumerate(forms)
        if kind == MARKDOWN or (kind == "text/html" and 'class="dataframe"' in markup)
    ]
    exhibit: Figure | Table
    if pictures:
        described = _descriptions(texts) + [UNDESCRIBED] * len(pictures)
        panels = [(*forms[index], words) for index, words in zip(pictures, described, strict=False)]
        exhibit = Figure(panels, caption, label, slider)
    elif "alt" in texts:
        raise Mistake(cell.line, "this cell has an :alt:, but left no figure open")
    elif len(tables) == 1:
        exhibit = Table(*forms[tables[0]], caption, label)
    else:
        raise Mistake(cell.line, "a cell with a :caption: must show a figure or one table")
    rest = [output for index, output in enumerate(shown) if index not in (pictures or tables)]
    return shown_outputs(rest), exhibit


def _descriptions(texts: dict[str, str]) -> list[str]:
    return [unseal(unescapeAll(part)) for part in re.split(r" \| ", texts.get("alt", "")) if part]
