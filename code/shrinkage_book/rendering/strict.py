"""What is wrong fails the build, and again when it is repeated. What is untidy is listed."""

import logging
import os
import re
from pathlib import Path

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.application import ENV_PICKLE_FILENAME, Sphinx
from sphinx.util.logging import NAMESPACE, WarningLogRecordTranslator, WarningSuppressor

from shrinkage_book.errors import Problem
from shrinkage_book.rendering.pages import proof_of
from shrinkage_book.source.yaml_file import YamlFile

# The warnings of MyST and Sphinx after which the page still says what its author meant.
UNTIDY = re.compile(
    r"\[myst\.header\]|(is|are) deprecated|Lexing literal_block|lexer name"
    r"|unknown config value|html_static_path entry .* does not exist"
)
CONFIG = "_config.yml"
# An event, for whoever reads or writes pages outside a build: it raises if any of them was wrong.
REFUSE_WRONG = "refuse-wrong"


def note_untidy(page: nodes.document, node: nodes.Node, message: str) -> None:
    """List something that is below this book's standard, and build all the same."""
    page.attributes.setdefault("untidy", []).append((get_source_line(node)[1] or 1, message))


class _Warnings(logging.Handler):
    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.addFilter(WarningSuppressor(app))
        self.addFilter(WarningLogRecordTranslator(app))  # adds the file and line
        self.root = f"{app.srcdir}{os.sep}"
        self.wrong: list[Problem] = []
        self.untidy: list[Problem] = []
        self.untidy_settings: list[Problem] = []

    def emit(self, record: logging.LogRecord) -> None:
        message = logging.LogRecord.getMessage(record).replace(self.root, "")
        place = str(getattr(record, "location", None) or CONFIG).replace(self.root, "")
        # docutils puts the place of its warnings into their text.
        if inside := re.match(r"(.+?:\d*): (?:\(\w+/\d\)|[A-Z]+:) ", message):
            place, message = inside[1], message[inside.end() :]
        file, _, line = place.partition(":")
        if file == CONFIG:
            problem, untidy = self._at_setting(message), self.untidy_settings
        else:
            number = int(line) if line.isdecimal() else 1
            problem, untidy = Problem(Path(file).as_posix(), number, message), self.untidy
        (untidy if UNTIDY.search(message) else self.wrong).append(problem)

    def _at_setting(self, message: str) -> Problem:
        """Sphinx knows no line there, but it quotes the setting's name or its value."""
        quoted = re.findall(r"['`](.+?)['`]", message)
        entries = YamlFile(Path(self.root), CONFIG).entries()
        lines = (line for path, line, text in entries if path[-1] in quoted or text in quoted)
        return Problem(CONFIG, next(lines, 1), message)

    def hand_over(self, _app: Sphinx, page: nodes.document, *_: str) -> None:
        """The page keeps what is untidy about it, so that a later build can list it again."""
        page.attributes.setdefault("untidy", []).extend((p.line, p.message) for p in self.untidy)
        self.untidy.clear()

    def refuse(self) -> None:
        if self.wrong:
            raise SystemExit("\n".join(map(str, sorted(set(self.wrong)))))


def setup(app: Sphinx) -> None:
    warnings = _Warnings(app)
    logging.getLogger(NAMESPACE).addHandler(warnings)

    # Sphinx warns about a page only while reading it, and then remembers it as read. So what it
    # remembers counts only if the reading ended, and without a warning.
    unfinished = Path(app.doctreedir, "unfinished")
    if unfinished.exists():
        Path(app.doctreedir, ENV_PICKLE_FILENAME).unlink(missing_ok=True)

    def finish_reading(*_: object) -> None:
        warnings.refuse()
        unfinished.unlink()
        proof_of(app.env).notes.extend(warnings.untidy_settings)

    app.add_event(REFUSE_WRONG)
    app.connect(REFUSE_WRONG, lambda _: warnings.refuse())
    app.connect("env-before-read-docs", lambda *_: unfinished.touch())
    app.connect("doctree-read", warnings.hand_over, priority=999)
    # Sphinx goes on to check consistency only if it was told that some page is out of date.
    app.connect("env-updated", lambda *_: [app.config.root_doc])
    app.connect("env-check-consistency", finish_reading, priority=999)
    app.connect(
        "build-finished", lambda _, error: None if error else warnings.refuse(), priority=999
    )
