"""Makes a page's formulas ready for any output: plain TeX, each in a node of its own."""

import html
import re
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from shrinkage_book.rendering.tex import MATHJAX, Macro, TexError, plain_tex
from shrinkage_book.source.markdown import FORMULA, NOT_TEXT

logger = logging.getLogger(__name__)

REFERENCE = re.compile(r"\s*\\(?:eq)?ref\{([^{}]+)\}\s*")


class PlainFormulas(SphinxTransform):
    default_priority = 210  # before smart quotes, which leave formulas alone

    def apply(self, **kwargs: Any) -> None:
        for raw in list(self.document.findall(nodes.raw)):
            if "html" in raw["format"] and "$" in raw.astext():
                _take_out_formulas(raw)
        macros = MATHJAX | self._configured_macros()
        for node in list(self.document.findall(_is_formula)):
            try:
                self._rewrite(node, plain_tex(node.astext(), macros))
            except TexError as error:
                logger.warning("TeX mistake: %s", error, location=node)

    def _configured_macros(self) -> dict[str, Macro]:
        given = (self.config.mathjax3_config or {}).get("tex", {}).get("macros", {})
        listed = {name: [body] if isinstance(body, str) else body for name, body in given.items()}
        return {f"\\{name}": Macro(*parts) for name, parts in listed.items()}

    def _rewrite(self, node: Any, tex: str) -> None:
        parent = node.parent
        if reference := REFERENCE.fullmatch(tex):
            attributes = {"refdomain": "math", "reftype": "eq", "refdoc": self.env.docname}
            link = addnodes.pending_xref("", nodes.inline(), reftarget=reference[1], refwarn=True)
            link.attributes |= attributes
            link.source, link.line = node.source, node.line
            node.replace_self(link)
        elif not tex.strip():  # it only defined macros
            parent.remove(node)
            if isinstance(parent, nodes.paragraph) and not parent.astext().strip():
                parent.parent.remove(parent)
        else:
            # To Sphinx, a blank line in a display formula starts another line.
            lines = tex if "\\begin" in tex else re.sub(r"\n\s*\n", r" \\\\ ", tex.strip())
            node[:] = [nodes.Text(lines)]
            if isinstance(node, nodes.math_block) and isinstance(parent, nodes.paragraph):
                _lift_out(node, parent)


def _is_formula(node: nodes.Node) -> bool:
    return isinstance(node, nodes.math | nodes.math_block)


def _take_out_formulas(raw: nodes.raw) -> None:
    """MathJax would find the formulas in a page's own HTML, so we must too."""
    parts: list[nodes.Element] = []
    for index, piece in enumerate(NOT_TEXT.split(raw.astext())):
        for place, part in enumerate([piece] if index % 2 else FORMULA.split(piece)):
            if part and place % 3:
                parts.append(nodes.math("", html.unescape(part)))
            elif part:
                parts.append(nodes.raw("", part, format="html"))
    if any(map(_is_formula, parts)):
        for node in parts:
            node.source, node.line = raw.source, raw.line
        raw.parent.replace(raw, nodes.generated("", "", *parts))  # one run, with no tag of its own


def _lift_out(formula: nodes.math_block, paragraph: nodes.paragraph) -> None:
    """A display formula in mid-sentence ends the paragraph, and the rest starts another."""
    place = paragraph.index(formula)
    rest = nodes.paragraph("", "", *paragraph.children[place + 1 :])
    del paragraph[place:]
    parts = [part for part in (paragraph, formula, rest) if part.astext().strip()]
    place = paragraph.parent.index(paragraph)
    paragraph.parent[place : place + 1] = parts


def setup(app: Sphinx) -> None:
    app.add_transform(PlainFormulas)
