"""Every patch to Sphinx, docutils, MyST and markdown-it: what no public hook offers."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from myst_nb import sphinx_ as myst_nb_sphinx
from myst_parser.config.main import MdParserConfig
from myst_parser.mdit_to_docutils import base as myst_renderer
from myst_parser.mdit_to_docutils.transforms import ResolveAnchorIds
from sphinx.application import Sphinx
from sphinx.directives import patches
from sphinx.domains import math
from sphinx.environment import BuildEnvironment
from sphinx.environment.collectors.toctree import TocTreeCollector
from sphinx.transforms.post_transforms import ReferencesResolver
from sphinx.util import nodes as sphinx_nodes

from shrinkage_book.rendering.outline import book_outline
from shrinkage_book.rendering.renderer import BookRenderer
from shrinkage_book.runtime.sealed import unseal
from shrinkage_book.source.markdown import make_parser

_scan_delimiters = StateInline.scanDelims
_docutils_id = nodes.make_id
_sphinx_id = sphinx_nodes._make_id
_number_figures = TocTreeCollector.assign_figure_numbers
_resolve_anchors = ResolveAnchorIds.apply
_myst_slug = myst_renderer.default_slugify


def is_hangul(character: str) -> bool:
    return "가" <= character <= "힣"


def scan_delimiters_beside_hangul(state: StateInline, start: int, splits_words: bool) -> Scanned:
    """Let `**라소(lasso)**는` close, and `값은**(0)**` open.

    CommonMark wants a space on the outer side of asterisks that touch punctuation,
    but a Korean particle follows its word without one.
    """
    run = _scan_delimiters(state, start, splits_words)
    end = start + run.length
    before, after = state.src[start - 1 : start], state.src[end : min(end + 1, state.posMax)]
    if splits_words and before.strip() and after.strip():
        return Scanned(
            run.can_open or is_hangul(before), run.can_close or is_hangul(after), run.length
        )
    return run


def keeping_hangul(ascii_id: Callable[[str], str]) -> Callable[[str], str]:
    """Wrap a maker of ids that drops Hangul, which leaves positional anchors such as #id2."""

    def make_id(name: str) -> str:
        name = unseal(name)
        if name.isascii():
            return ascii_id(name)
        return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).lower()))

    return make_id


def number_repeats_by_name(app: Sphinx) -> None:
    """Make a second heading 요약 into #요약-1, which other headings cannot shift."""
    app.env.settings["auto_id_prefix"] = "%"


@contextmanager
def _pages_in_hand(env: BuildEnvironment, pages: dict[str, nodes.document]) -> Iterator[None]:
    """For code that only looks: give it these pages, and not copies from the disk."""
    load = env.get_doctree
    env.get_doctree = lambda docname: pages.get(docname) or load(docname)  # type: ignore[method-assign]
    try:
        yield
    finally:
        del env.get_doctree


class NumberFromPageInHand(ReferencesResolver):
    """Sphinx loads a page from disk again for each {numref} to it: a third of a build's time."""

    default_priority = 9  # after MyST's links, and leaving none for Sphinx's own resolver

    def run(self, **kwargs: Any) -> None:
        with _pages_in_hand(self.env, {self.env.docname: self.document}):
            super().run()


def number_when_outline_changes(collector: TocTreeCollector, env: BuildEnvironment) -> list[str]:
    """To number figures Sphinx loads every page, though an edit to prose can move no number."""
    outline = book_outline(env)
    numbered_outline, numbers = vars(env).get("last_numbering", ("", {}))
    if outline == numbered_outline:
        env.toc_fignumbers = dict(numbers)  # Sphinx has forgotten those of the pages that it read
        return []
    with _pages_in_hand(env, env._write_doc_doctree_cache):
        renumbered = _number_figures(collector, env)
    vars(env)["last_numbering"] = (outline, dict(env.toc_fignumbers))
    return renumbered


def resolve_anchors_keeping_lines(transform: ResolveAnchorIds, **options: Any) -> None:
    """MyST makes a new node for a link to another page, and leaves its line behind."""
    links = [link for link in transform.document.findall(nodes.reference) if link.get("id_link")]
    places = [(link.parent, link.parent.children.index(link)) for link in links]
    _resolve_anchors(transform, **options)
    for link, (parent, index) in zip(links, places, strict=True):
        parent[index].source, parent[index].line = link.source, link.line


def book_parser(config: MdParserConfig, _stock_renderer: object) -> MarkdownIt:
    """myst-nb renders a chapter with the parser that read it."""
    return make_parser(config, BookRenderer)


def setup(app: Sphinx) -> None:
    patched: list[tuple[Any, str, Any]] = [
        (myst_nb_sphinx, "create_md_parser", book_parser),
        (myst_renderer, "default_slugify", lambda title: _myst_slug(unseal(title))),
        (TocTreeCollector, "assign_figure_numbers", number_when_outline_changes),
        (ResolveAnchorIds, "apply", resolve_anchors_keeping_lines),
        (StateInline, "scanDelims", scan_delimiters_beside_hangul),
        (sphinx_nodes, "_make_id", keeping_hangul(_sphinx_id)),
        *((module, "make_id", keeping_hangul(_docutils_id)) for module in (nodes, patches, math)),
    ]
    for owner, name, replacement in patched:
        setattr(owner, name, replacement)
    app.add_post_transform(NumberFromPageInHand)
    app.connect("builder-inited", number_repeats_by_name)
