"""myst-nb's renderers, taught our figures and tables and the line of every token."""

import re
from pathlib import PurePosixPath
from typing import Any

from docutils import nodes
from markdown_it.tree import SyntaxTreeNode
from myst_nb.core.render import MimeData, NbElementRenderer
from myst_nb.sphinx_ import SphinxNbRenderer

from shrinkage_book.proof.page import UNDESCRIBED, Figure, Page, Table
from shrinkage_book.rendering.figures import figure_node, panel_row
from shrinkage_book.rendering.folds import fold
from shrinkage_book.rendering.frames import frame_table
from shrinkage_book.rendering.pages import proof_of
from shrinkage_book.runtime.outputs import MARKDOWN, SVG
from shrinkage_book.runtime.sealed import seal
from shrinkage_book.source.chapter import EVALUATED, glue_key
from shrinkage_book.source.markdown import with_lines

EQUATION_LABEL = re.compile(r"\\label\{([^{}]+)\}")


class Outputs(NbElementRenderer):
    """What a cell shows in its place, or glues."""

    def render_image(self, data: MimeData) -> list[nodes.Element]:
        if data.mime_type != SVG:
            return super().render_image(data)
        return [panel_row([(SVG, data.string, UNDESCRIBED)], self)]

    def _render_markdown_base(
        self, data: MimeData, *, fmt: str, inline: bool
    ) -> list[nodes.Element]:
        """{glue:md} asks for CommonMark, which would leave a formula as its TeX."""
        return super()._render_markdown_base(
            data, fmt=fmt.replace("commonmark", "myst"), inline=inline
        )

    def render_text_html(self, data: MimeData) -> list[nodes.Element]:
        return frame_table(data.string) or super().render_text_html(data)


class BookRenderer(SphinxNbRenderer):
    @property
    def _page(self) -> Page:
        return proof_of(self.sphinx_env).pages[self.sphinx_env.docname]

    def render_nb_initialise(self, token: SyntaxTreeNode) -> None:
        super().render_nb_initialise(token)
        self.document["nb_renderer"] = Outputs(self, self.nb_renderer.logger)
        chapter = self._page.chapter
        if not chapter.has_title:
            title = chapter.metadata.get("title") or PurePosixPath(chapter.name).name
            self.nested_render_text(f"# {seal(str(title))}", 0)

    def render_inline(self, token: SyntaxTreeNode) -> None:
        """MyST gives every token of a paragraph the paragraph's first line."""
        if token.token and token.map:
            for line, part in with_lines(token.token.children or [], token.map[0]):
                part.map = [line, line + 1]
        super().render_inline(token)

    def render_amsmath(self, token: SyntaxTreeNode) -> None:
        r"""MyST would ignore a \label, and give each build's equation a random one."""
        self._amsmath_labels = EQUATION_LABEL.findall(token.content)
        super().render_amsmath(token)

    def _random_label(self) -> str:
        env = self.sphinx_env
        return next(iter(self._amsmath_labels), f"{env.docname}-{env.new_serialno('amsmath')}")

    def run_directive(
        self, name: str, first_line: str, content: str, position: int, **more: Any
    ) -> Any:
        if f"{{{name}}}" in EVALUATED:
            name, first_line = name.replace("eval", "glue"), glue_key(position)
        return super().run_directive(name, first_line, content, position, **more)

    def render_nb_cell_code(self, token: SyntaxTreeNode) -> None:
        super().render_nb_cell_code(token)
        index = token.meta["index"]
        if exhibit := self._page.exhibits.get(index):
            cell = self._page.chapter.parts[index]
            node = self._exhibit(exhibit, cell.option_lines.get("caption", cell.line))
            node["cell_index"] = index
            is_folded = {"hide-output", "hide-cell"} & set(cell.tags)
            self.current_node.append(fold("실행 결과", node) if is_folded else node)

    def _exhibit(self, exhibit: Figure | Table, line: int) -> nodes.Element:
        node: nodes.Element
        caption: nodes.Element
        if isinstance(exhibit, Figure):
            node, caption = figure_node(exhibit, self.nb_renderer), nodes.caption(exhibit.caption)
        else:
            node, caption = self._table(exhibit, line), nodes.title(exhibit.caption)
        node.source, node.line = self.document["source"], line
        if exhibit.caption:
            with self.current_node_context(caption):
                self.nested_render_text(exhibit.caption, line - 1, inline=True)
            node.insert(len(node) if isinstance(exhibit, Figure) else 0, caption)
        if exhibit.label:
            node["names"].append(nodes.fully_normalize_name(exhibit.label))
            self.document.note_explicit_target(node, node)
        return node

    def _table(self, table: Table, line: int) -> nodes.Element:
        holder = nodes.Element()
        if table.mime_type == MARKDOWN:
            with self.current_node_context(holder):
                self.nested_render_text(table.markup, line - 1)
        found = (frame_table(table.markup) or holder.children)[:2]
        if len(found) != 1 or not isinstance(found[0], nodes.table):
            self.reporter.error(
                "a cell with a :caption: must show a figure or one table", line=line
            )
            return nodes.table()
        return found[0]
