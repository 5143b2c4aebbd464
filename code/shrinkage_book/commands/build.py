"""Builds the site quickly, and replaces the last good one only when the new one is whole."""

import gc
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path

from filelock import FileLock

from shrinkage_book.commands.stamp import Stamp
from shrinkage_book.proof.store import patiently_move
from shrinkage_book.source.editions import check_edition
from shrinkage_book.source.sources import book_files

RENDERING = ["shrinkage_book.commands.render", "shrinkage_book.extension", "myst_nb.sphinx_ext"]


def build(
    root: Path, *, clean: bool = False, when_ready: Callable[[], None] = lambda: None
) -> Path:
    """Verify the book in `root` and return its site. With `clean`, trust no earlier build.

    `when_ready` is called once a new site is in place, before the old one is cleared away.
    """
    root = root.resolve()
    check_edition(root)
    work = root / "_build"
    site, draft, previous = work / "html", work / ".draft", work / ".old"
    with FileLock(work / ".lock"):
        if previous.exists() and not site.exists():  # interrupted between the two moves below
            patiently_move(previous, site)
        stamp = Stamp(root, site)
        if not clean and stamp.is_current():
            return site

        stamp.remove()
        trees = work / ".doctrees"
        remembered = [trees, work / "jupyter_execute"]
        for folder in [draft, previous, *(remembered if clean else [])]:
            shutil.rmtree(folder, ignore_errors=True)
        with _not_collecting():
            if clean or not trees.exists():
                _prove_while_rendering(root, draft, clean)
            else:
                _prove_then_render(root, draft)
        if site.exists():
            patiently_move(site, previous)
        patiently_move(draft, site)
        when_ready()
        shutil.rmtree(previous, ignore_errors=True)
        stamp.write()
    return site


@contextmanager
def _not_collecting() -> Iterator[None]:
    """Pages are large trees that live to the end, so a collection finds next to nothing."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # and back: they now count as old, so the next collection passes them by
        gc.unfreeze()
        gc.enable()


def _prove_then_render(root: Path, draft: Path) -> None:
    from shrinkage_book.proof.book import handed_over, prove

    with ThreadPoolExecutor(1) as background:  # Sphinx loads while the pages run
        background.submit(list, map(import_module, RENDERING))
        proof = prove(root)
    from shrinkage_book.commands.render import render

    with handed_over(root, proof):
        render(root, draft)


def _prove_while_rendering(root: Path, draft: Path, clean: bool) -> None:
    """A first build keeps every core busy: the pages' libraries load while Sphinx does."""
    from shrinkage_book.proof.processes import expect, start_server

    chapters = (file for file in book_files(root) if file.suffix in (".md", ".ipynb"))
    expect(file.read_text("utf-8", errors="replace") for file in chapters)
    start_server()
    from shrinkage_book.commands.render import render
    from shrinkage_book.rendering.pages import prove_while_reading

    render(root, draft, partial(prove_while_reading, afresh=clean))
