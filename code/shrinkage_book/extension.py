"""The Sphinx extension that `_config.yml` names. It loads all the others."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from shrinkage_book import rendering
from shrinkage_book.outputs import gate, included, notebook, site


def setup(app: Sphinx) -> ExtensionMetadata:
    for part in (rendering, site, gate, included, notebook):
        part.setup(app)
    # What is noted while a page is read would stay behind in the process that read it.
    return {"parallel_read_safe": False, "parallel_write_safe": True}
