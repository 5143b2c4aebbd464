"""Markdown that a chapter's code made, checked by the reader of the chapter's own."""

from myst_parser.config.main import MdParserConfig

from shrinkage_book.runtime.sealed import seal
from shrinkage_book.source.blocks import Mistake
from shrinkage_book.source.quotes import quotes_in
from shrinkage_book.source.reading import Reading
from shrinkage_book.source.slips import BROKEN_QUOTE

NO_QUOTES = "code cannot quote a value: write an f-string"


def check_made(pieces: list[tuple[int, str]], config: MdParserConfig) -> None:
    """Refuse the first slip in these texts, at the chapter's line that made it."""
    reading = Reading(config)
    for line, text in pieces:
        lines = text.splitlines()
        # `table` escapes every bar of a formula, so here \| is no halved norm.
        source = "\n".join([*lines, ""]).replace(r"\|", seal("|"))
        try:
            for quote in quotes_in(reading.markdown(source, 0)):
                if not quote.in_math or f"{{{{ {quote.field}" in text:  # x^{{2}} is TeX
                    raise Mistake(quote.line, BROKEN_QUOTE)
        except Mistake as slip:
            advice = str(slip).replace(BROKEN_QUOTE, NO_QUOTES)
            words = lines[slip.line].strip()
            raise Mistake(line, f'{advice}\nin the Markdown made here: "{words}"') from None
