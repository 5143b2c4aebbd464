"""Has Sphinx render a proven book, set up as `jupyter-book build` would set it up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from jupyter_book.config import get_final_config
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.docutils import docutils_namespace, patch_docutils

from shrinkage_book.errors import BookError
from shrinkage_book.outputs.site.builder import SiteBuilder
from shrinkage_book.proof import processes
from shrinkage_book.source.settings import EXTENSION
from shrinkage_book.source.yaml_file import YamlFile


def render(root: Path, draft: Path, prepare: Callable[[Sphinx], None] = lambda app: None) -> None:
    """Write the site into the folder `draft`. Raises BookError if a page is wrong."""
    with sphinx_for(root, draft) as app:
        prepare(app)
        if processes.START_METHOD == "forkserver":  # where a fork is safe
            cast(SiteBuilder, app.builder).writers = processes.cores()
        app.build()


@contextmanager
def sphinx_for(root: Path, draft: Path) -> Iterator[Sphinx]:
    """Sphinx, with all that it remembers of the last build. Its failures become BookError."""
    try:
        with patch_docutils(), docutils_namespace():
            trees = draft.with_name(".doctrees")
            app = Sphinx(root, None, draft, trees, "html", _configuration(root), None, None)
            is_numbered = any(
                path[-1] == "numbered" for path, *_ in YamlFile(root, "_toc.yml").entries()
            )
            if is_numbered and app.config.use_multitoc_numbering:
                app.setup_extension("sphinx_multitoc_numbering")
            yield app
    except SystemExit as refusal:
        raise BookError(str(refusal)) from None
    except SphinxError as error:
        raise BookError(f"Sphinx could not build the site: {error}") from None


def _configuration(root: Path) -> dict[str, Any]:
    """Jupyter Book's, with our extension and language even where `_config.yml` names neither."""
    config, _ = get_final_config(
        user_yaml=root / "_config.yml",
        cli_config={"latex_individualpages": False},  # Jupyter Book requires the key
        sourcedir=root,
        validate=False,  # Settings has, and knows the lines
    )
    extensions = list(dict.fromkeys([*config["extensions"], EXTENSION]))
    return {"language": "ko"} | config | {"extensions": extensions}
