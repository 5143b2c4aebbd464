"""Styles for what only some pages hold, and the settings that show in a page's frame."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from shrinkage_book.source.settings import Settings

# A style sheet, and what in a page's markup calls for it.
SHEETS = {
    "boxes.css": re.compile(r'<(aside|iframe)\b|class="[^"]*\b(fold|box|proof|citation|linenos)\b'),
    "outputs.css": re.compile(r'class="[^"]*(tag_\w*scroll|wide-panel|traceback|stderr|text_html)'),
    "design.css": re.compile(r'class="[^"]*\bsd-'),
}


def _add_sheets(app: Sphinx, _name: str, _template: str, context: dict[str, Any], _: Any) -> None:
    for sheet, sign in SHEETS.items():
        if sign.search(context.get("body", "")):
            app.add_css_file(sheet, priority=300)


def _own_words_only(app: Sphinx, config: Config) -> None:
    """Jupyter Book's defaults would name itself as the book's title, author and owner."""
    settings = Settings(Path(app.srcdir))
    given = settings.get("sphinx", "config", default={})
    defaults = {"html_title": "title", "author": "author", "copyright": "copyright"}
    for name, key in defaults.items():
        if name not in given:
            config[name] = settings.words(key)
    config.html_title = config.html_title or Path(app.srcdir).name
    config.html_context = config.html_context | {
        "author": config.author,
        "repository": settings.get("html", "use_repository_button") and settings.repository,
        "colab": settings.colab_folder,
    }


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _own_words_only, priority=90)
    app.connect("html-page-context", _add_sheets)
