"""The HTML builder: Sphinx's, with this site's navigation, search and fonts in place of its own."""

import html
import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from myst_nb.sphinx_ import HideCodeCellNode
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.util.parallel import ParallelTasks

from shrinkage_book.errors import Problem
from shrinkage_book.outputs.untidy import save_untidy
from shrinkage_book.rendering.outline import book_outline
from shrinkage_book.rendering.pages import proof_of
from shrinkage_book.runtime.inputs import digest, file_state
from shrinkage_book.source.settings import Settings
from shrinkage_book.source.sources import SETTINGS as SETTINGS_FILES

from . import contents, fonts, lookup
from .menu import Menus
from .translator import SiteTranslator, depart_fold, visit_fold
from .written import LastSite, Written

THEME = Path(__file__).with_name("theme")
# An event. A listener returns whatever else a page's own files are made from.
PAGE_SOURCE = "page-source"
PAGES_WORTH_A_PROCESS = 4
Share = tuple[dict[str, Written], dict[str, str]]  # some pages, and their images

SETTINGS = {
    "html_theme": "shrinkage",
    "html_theme_options": {},
    "html_math_renderer": "mathml",
    "html_copy_source": False,
    "html_use_index": False,
    "html_domain_indices": False,
    "myst_update_mathjax": False,
    "numfig_format": {
        "figure": "그림 %s",
        "table": "표 %s",
        "code-block": "코드 %s",
        "section": "%s절",
    },
}


class SiteBuilder(StandaloneHTMLBuilder):
    default_translator_class = SiteTranslator
    search = False
    writers = 1  # processes that may write pages side by side

    def get_outdated_docs(self) -> Iterator[str]:
        """Every page: `write` can tell better, once the changed ones are read."""
        return iter(self.env.found_docs)

    def write(self, *_: Any, **__: Any) -> None:
        """Write the pages that could differ from those of the last site."""
        self.events.emit("write-started", self)
        self.last_site = LastSite(Path(self.outdir))
        sources = self._sources()
        self.kept = self.last_site.pages_made_from(sources)
        stale = sorted(sources.keys() - self.kept.keys())
        self.pages = self.kept | {name: Written(sources[name]) for name in stale}
        self.prepare_writing(set(stale))
        self.menus = Menus(self)
        self.copy_assets()
        shares = min(self.writers, len(stale) // PAGES_WORTH_A_PROCESS)
        if shares < 2:
            self._write_serial(stale)
            return
        tasks = ParallelTasks(shares)
        for share in range(shares):
            tasks.add_task(self._write_share, stale[share::shares], self._take_share)
        tasks.join()

    def _write_share(self, names: list[str]) -> Share:
        """In a process of its own, so whatever the site needs of these pages must be returned."""
        self._write_serial(names)
        return {name: self.pages[name] for name in names}, self.images

    def _take_share(self, _names: list[str], share: Share) -> None:
        self.pages |= share[0]
        self.images |= share[1]

    def _sources(self) -> dict[str, str]:
        """All that each page is made from. Sphinx notes the moment at which it last read one."""
        root, proof = Path(self.srcdir), proof_of(self.env)
        frame = [*getattr(self.config, "bibtex_bibfiles", []), *SETTINGS_FILES]
        folders = sorted({*self.config.templates_path, *self.config.html_static_path})
        files = [root / name for name in frame]
        files += [file for folder in folders for file in sorted((root / folder).rglob("*"))]
        states = [(str(file), file_state(file)) for file in files]
        shared = digest(proof.code_digest, book_outline(self.env), sorted(proof.dropped), states)
        return {
            name: digest(shared, self.env.all_docs[name], self.events.emit(PAGE_SOURCE, name))
            for name in self.env.found_docs
        }

    def page_file(self, name: str) -> Path:
        """Where to write a file of the site that belongs to the page being written."""
        self.pages[self.current_docname].files[name] = []
        file = Path(self.outdir, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        return file

    def write_doc_serialized(self, docname: str, doctree: nodes.document) -> None:
        self.imgpath = posixpath.relpath(self.imagedir, posixpath.dirname(docname) or ".")
        self.post_process_images(doctree)

    def write_doc(self, docname: str, doctree: nodes.document) -> None:
        self.menu = self.menus.of(docname, doctree)
        super().write_doc(docname, doctree)
        page = self.pages[docname]
        self.page_file(docname + self.out_suffix)
        marked_up = (name for name in page.files if name.endswith((".html", ".js")))
        markup = "".join(Path(self.outdir, name).read_text("utf-8") for name in marked_up)
        page.characters = fonts.characters_of(markup + page.search)
        page.untidy = doctree.get("untidy", [])
        for image in doctree.findall(nodes.image):
            for source in self.images.keys() & set(image["candidates"].values()):
                self.page_file(f"{self.imagedir}/{self.images[source]}")

    def get_doc_context(self, docname: str, body: str, metatags: str) -> dict[str, Any]:
        url = self.get_target_uri(docname)
        self.pages[docname].search = lookup.add_page(Path(self.outdir), url, docname, body)
        self.page_file(f"_static/previews/{docname}.js")
        _, previous, following = self.relations.get(docname, (None, None, None))
        return {
            "title": html.escape(contents.plain_text(self.env.titles[docname])),
            "body": body,
            "metatags": metatags,
            "menu": self.menu,
            "prev": self._link(docname, previous),
            "next": self._link(docname, following),
        }

    def _link(self, docname: str, target: str | None) -> dict[str, str] | None:
        if target is None:
            return None
        title = contents.inline_html(self.env.titles[target])
        return {"link": self.get_relative_uri(docname, target), "title": title}

    def handle_finish(self) -> None:
        site = Path(self.outdir)
        for page in self.kept.values():
            self.last_site.bring_over(page)
        static = site / "_static"
        assets = [*static.glob("*.js"), *static.glob("*.css")]  # these put text on pages too
        assets.remove(static / "search.js")  # its words are looked for, and never shown
        words = "".join(asset.read_text("utf-8") for asset in assets)
        shares = [page.characters for page in self.pages.values()]
        fonts.write_fonts(static / "fonts", [*shares, {"text": words}])
        lookup.write_index(site, (self.pages[name].search for name in self.relations))

    def vouch(self) -> None:
        """Note what was written and what is untidy, now that nothing can fail any more."""
        self.last_site.replace_record(self.pages)
        proof = proof_of(self.env)
        problems = [*Settings(Path(self.srcdir)).untidy(), *proof.notes]
        problems += [problem for page in proof.outlines.values() for problem in page.untidy]
        for name, page in self.pages.items():
            file = Path(self.env.doc2path(name, base=False)).as_posix()
            problems += [Problem(file, line, message) for line, message in page.untidy]
        save_untidy(Path(self.outdir), problems)

    # Files of Sphinx's that this theme does not use.

    def create_pygments_style_file(self) -> None:
        pass

    def write_buildinfo(self) -> None:
        pass

    def _get_translations_js(self) -> str:
        return ""


def configure(app: Sphinx, config: Config) -> None:
    for name, value in SETTINGS.items():
        config[name] = value.copy() if isinstance(value, dict) else value


def _vouch(app: Sphinx, error: Exception | None) -> None:
    if error is None and isinstance(app.builder, SiteBuilder):
        app.builder.vouch()


def setup(app: Sphinx) -> None:
    app.add_builder(SiteBuilder, override=True)
    app.add_html_theme("shrinkage", str(THEME))
    app.add_node(HideCodeCellNode, override=True, html=(visit_fold, depart_fold))
    app.add_event(PAGE_SOURCE)
    app.connect("config-inited", configure)
    app.connect("build-finished", _vouch, priority=1000)
