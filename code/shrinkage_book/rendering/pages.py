"""Gives Sphinx each chapter as its proven notebook, and re-reads it when that changes."""

import json
import re
import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from myst_nb.ext.glue.crossref import read_glue_cache
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from shrinkage_book.errors import BookError
from shrinkage_book.proof.book import Proof, prove
from shrinkage_book.proof.runners import in_kernel
from shrinkage_book.runtime.inputs import digest
from shrinkage_book.source.contents import chapter_files
from shrinkage_book.source.editions import check_edition
from shrinkage_book.source.settings import Settings
from shrinkage_book.source.sources import read_text

SHOW_OTHER_PAGES = {"{again}", "{check-index}", "{progress}", "{review}"}

_proofs: WeakKeyDictionary[Sphinx, Proof] = WeakKeyDictionary()
_proving_first: WeakKeyDictionary[Sphinx, int] = WeakKeyDictionary()  # a listener's id


def proof_of(env: BuildEnvironment) -> Proof:
    """The proof of the book being built."""
    return _proofs[env.app]


def _configure(app: Sphinx, config: Config) -> None:
    root = Path(app.srcdir)
    config.nb_execution_mode = "off"  # the proof has run the cells, whatever _config.yml says
    config.nb_custom_formats = {".md": ["myst_nb.core.read.standard_nb_read", {}, False]}
    config.nb_render_markdown_format = "myst"
    try:
        check_edition(root)
        markdown, files = Settings(root).markdown, chapter_files(root)
    except BookError as error:
        raise SystemExit(str(error)) from None
    config.myst_enable_extensions = sorted(markdown.enable_extensions)
    config.myst_dmath_double_inline = markdown.dmath_double_inline
    config.myst_substitutions = markdown.substitutions
    # The book is what its contents list, whatever else lies in its folder.
    config.include_patterns = [re.sub(r"[\[*]", "?", file) for file in files]
    config.external_toc_exclude_missing = False
    # A page may be labelled with its own file name. The label wins, and leads to the same place.
    config.suppress_warnings = [*config.suppress_warnings, "myst.xref_ambiguous"]
    config.suppress_warnings += ["design.card_legacy", "myst.strikethrough"]  # both work here
    config.myst_heading_anchors = config.myst_heading_anchors or 3
    # Where to seek a link's target. Asking C++ too is slow.
    config.myst_ref_domains = config.myst_ref_domains or ["std", "math", "cite", "py"]
    for name in ("html_title", "author"):
        config[name] = unicodedata.normalize("NFC", str(config[name]))
    # A clean copy, since sphinx-external-toc would keep any decomposed Hangul.
    contents = Path(app.doctreedir, "_toc.yml")
    contents.parent.mkdir(parents=True, exist_ok=True)
    contents.write_text(read_text(root, "_toc.yml"), encoding="utf-8")
    config.external_toc_path = contents.as_posix()


def prove_while_reading(app: Sphinx, *, afresh: bool) -> None:
    """For a Sphinx that must read every page: have it read each one while later ones still run."""

    def prove_and_read(app: Sphinx, env: BuildEnvironment, unread: list[str]) -> None:
        done = set()

        def read(so_far: Proof, name: str) -> None:
            if name in unread and so_far.outlines[name].kinds.isdisjoint(SHOW_OTHER_PAGES):
                _proofs[app] = so_far
                app.emit("env-purge-doc", env, name)
                env.clear_doc(name)
                app.builder.read_doc(name)
                done.add(name)

        changed = _take_proof(app, partial(prove, afresh=afresh, on_page=read))
        unread[:] = sorted({*unread, *changed} & env.found_docs - done)

    app.disconnect(_proving_first[app])
    app.connect("env-before-read-docs", prove_and_read, priority=1000)


def _prove_first(app: Sphinx, *_: object) -> list[str]:
    """Prove the book as Jupyter Book runs one: page after page, each in a new kernel.

    `shrinkage-book build` has proven it already, and leaves nothing here to run.
    """
    return _take_proof(app, partial(prove, runner=in_kernel, workers=1))


def _take_proof(app: Sphinx, prove_book: Callable[[Path], Proof]) -> list[str]:
    """Returns the pages that have changed since Sphinx last took one."""
    try:
        proof = _proofs[app] = prove_book(Path(app.srcdir))
    except BookError as error:
        raise SystemExit(str(error)) from None  # the one exception that gets no traceback

    before = getattr(app.env, "page_digests", {})
    now = _page_digests(proof)
    app.env.page_digests = now  # type: ignore[attr-defined]
    return [name for name in now if now[name] != before.get(name)]


def _page_digests(proof: Proof) -> dict[str, str]:
    outlines = proof.outlines.items()
    questions = [(name, [q.digest for q in outline.questions]) for name, outline in outlines]
    others = digest(questions, sorted(proof.dropped))
    return {
        name: digest(
            proof.code_digest, page.digest, page.kinds.isdisjoint(SHOW_OTHER_PAGES) or others
        )
        for name, page in outlines
    }


def _swap_in_notebook(app: Sphinx, docname: str, source: list[str]) -> None:
    source[0] = json.dumps(proof_of(app.env).pages[docname].notebook)


def _forget_glue(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    """myst-nb would go on pasting a value that its page no longer glues."""
    Path(env.mystnb_config.output_folder, f"{docname}.glue.json").unlink(missing_ok=True)  # type: ignore[attr-defined]
    read_glue_cache.cache_clear()


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _configure, priority=100)
    _proving_first[app] = app.connect("env-get-outdated", _prove_first)
    app.connect("env-purge-doc", _forget_glue)
    app.connect("source-read", _swap_in_notebook)
