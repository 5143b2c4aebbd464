"""Lists drawn from the whole book: every question, the reader's progress, the versions used."""

import platform
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from shrinkage_book.questions.question import Entry, Question, label_of
from shrinkage_book.rendering.pages import proof_of
from shrinkage_book.rendering.question_nodes import Tag, tag

PACKAGES = ["shrinkage", "numpy", "scipy", "matplotlib", "pandas", "jupyter-book", "myst-nb"]


class Listing(SphinxDirective):
    """Takes an optional caption."""

    optional_arguments = 1
    final_argument_whitespace = True

    def link(self, role: str, target: str, text: str = "") -> nodes.Node:
        link = addnodes.pending_xref(
            "",
            nodes.inline(text, text),
            refdoc=self.env.docname,
            refdomain="std",
            reftype=role,
            reftarget=target,
            refexplicit=bool(text),
            refwarn=True,
        )
        self.set_source_info(link)
        return link

    def question_link(self, question: Question | Entry) -> nodes.Node:
        return self.link("ref", label_of(question.id), question.title)

    def table(self, headings: list[str], rows: list[list[nodes.Node | str]]) -> nodes.table:
        def row(cells: list[nodes.Node | str]) -> nodes.row:
            return nodes.row("", *(nodes.entry("", _block(cell)) for cell in cells))

        columns = [nodes.colspec(colwidth=1) for _ in headings]
        head, body = nodes.thead("", row([*headings])), nodes.tbody("", *map(row, rows))
        titles = [nodes.title(caption, caption) for caption in self.arguments]
        group = nodes.tgroup("", *columns, head, body, cols=len(headings))
        return nodes.table("", *titles, group, classes=["colwidths-auto"])


def _block(content: nodes.Node | str) -> nodes.Node:
    if isinstance(content, Tag):
        return content
    return nodes.paragraph("", "", nodes.Text(content) if isinstance(content, str) else content)


class CheckIndex(Listing):
    """Every question. Each has passed, or there would be no page to show it on."""

    def run(self) -> list[nodes.Node]:
        rows = [self._row(question) for question in proof_of(self.env).questions.values()]
        return [self.table(["문제", "검증", "확인된 답"], rows)] if rows else []

    def _row(self, question: Question) -> list[nodes.Node | str]:
        lines = (_block(f"{field.label}: {field.shown}") for field in question.fields)
        folded = tag("details", "", tag("summary", "", nodes.Text("답")), *lines)
        others = len(question.instances) - 1
        return [
            self.question_link(question),
            f"doctest 통과, 다른 수 {others}벌" if others else "doctest 통과",
            "과제" if question.is_homework else folded,
        ]


class Versions(Listing):
    def run(self) -> list[nodes.Node]:
        rows: list[list[nodes.Node | str]] = [["Python", platform.python_version()]]
        rows += [[package, version(package)] for package in PACKAGES]
        return [self.table(["프로그램", "버전"], rows)]


class Progress(Listing):
    """The questions by chapter. The site's script marks those that the reader has solved."""

    def run(self) -> list[nodes.Node]:
        return [tag("div", "progress", *self._chapters())]

    def _chapters(self) -> Iterator[nodes.Node]:
        for name, outline in proof_of(self.env).outlines.items():
            if questions := [q for q in outline.questions if not q.is_homework]:
                items = (
                    tag("li", "", _block(self.question_link(q)), data_check=q.id) for q in questions
                )
                yield tag("div", "progress-chapter", _block(self.link("doc", f"/{name}")))
                yield tag("ul", "", *items)


class ReviewNode(Tag):
    """Where a site asks its `questions` again. On paper there is nothing to show."""


class Review(SphinxDirective):
    """A review of the whole book, made for each reader from what they have answered."""

    def run(self) -> list[nodes.Node]:
        review = tag("div", "review", kind=ReviewNode)
        asked = [q for q in proof_of(self.env).questions.values() if not q.is_homework]
        review["questions"] = [replace(question, instances=()) for question in asked]
        return [review]


def setup(app: Sphinx) -> None:
    app.add_directive("check-index", CheckIndex)
    app.add_directive("versions", Versions)
    app.add_directive("progress", Progress)
    app.add_directive("review", Review)
