"""A chapter as written: its cells, with the quotes, claims and blocks that they hold."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

from myst_parser.config.main import MdParserConfig, merge_file_level

from shrinkage_book.errors import BookError, Problem
from shrinkage_book.source.blocks import Block, Mistake, mistakes_in, walk
from shrinkage_book.source.cells import Cell, Metadata, read_cells
from shrinkage_book.source.claims import Claim, claims_in
from shrinkage_book.source.contents import chapter_files, name_of
from shrinkage_book.source.includes import Includes
from shrinkage_book.source.quotes import Quote, quotes_in
from shrinkage_book.source.reading import Reading
from shrinkage_book.source.settings import Settings
from shrinkage_book.source.sources import read_text
from shrinkage_book.source.typed import typed_results

TAGS = [
    *(f"{verb}-{part}" for verb in ("hide", "remove") for part in ("input", "output", "cell")),
    *("remove-stdout", "remove-stderr", "raises-exception", "skip-execution"),
    *("scroll-input", "scroll-output", "output_scroll", "full-width", "margin"),
]
EVALUATED = {"{eval}", "{eval:figure}"}
PLAIN_MYST = MdParserConfig()


@dataclass(frozen=True)
class Chapter:
    """`parts` are all the cells of its file. `cells` are those to run, in order."""

    file: str
    parts: tuple[Cell, ...]
    cells: tuple[Cell, ...]
    metadata: Metadata
    config: MdParserConfig  # the book's, with what its front matter changes
    blocks: tuple[Block, ...]  # every fence, the nested ones too
    claims: tuple[Claim, ...]
    quotes: tuple[Quote, ...]
    labels: tuple[str, ...]
    includes: tuple[Path, ...]  # the other files that were read to make this
    has_title: bool
    untidy: tuple[Problem, ...]

    @property
    def name(self) -> str:
        return name_of(self.file)


def read_chapters(root: Path, files: list[str] | None = None) -> list[Chapter]:
    """These chapters, or else all in reading order. Raises if any is miswritten."""
    config = Settings(root).markdown
    chapters, errors = [], []
    for file in chapter_files(root) if files is None else files:
        try:
            chapters.append(read_chapter(root, file, config))
        except BookError as error:
            errors.append(str(error))
    if errors:
        raise BookError("\n".join(errors))
    return chapters


def read_chapter(root: Path, file: str, config: MdParserConfig) -> Chapter:
    """The chapter in `file`. Raises BookError if it is miswritten."""
    return parse_chapter(file, read_text(root, file), config, root)


def parse_chapter(
    file: str, text: str, config: MdParserConfig = PLAIN_MYST, root: Path = Path()
) -> Chapter:
    """The same from its text."""
    with mistakes_in(file):
        return _parse(file, text, config, Includes(root, file))


def glue_key(block_line: int) -> str:
    """The name under which the value of an {eval} directive is kept for its page."""
    return f"eval-{block_line}"


def _parse(file: str, text: str, config: MdParserConfig, includes: Includes) -> Chapter:
    written, metadata = read_cells(file, text, config)
    _require_python(metadata)
    config = merge_file_level(config, metadata, lambda *_: None)  # rendering reports what is wrong
    reading = Reading(config)
    parts = tuple(_read(includes.loaded(cell), reading) for cell in written)
    blocks = tuple(walk(reading.blocks))
    for block in blocks:
        if block.kind == "{code-cell}":
            advice = (
                "a cell stands at the top level, between backticks. Is a block above left open?"
            )
            raise Mistake(block.line, advice)
    cells = [cell for cell in parts if cell.kind == "code"]
    cells += [_evaluation(block) for block in blocks if block.kind in EVALUATED]
    claims = (*claims_in(reading.blocks), *includes.examples(blocks, config))
    texts = (text for cell in parts for text in (cell.body, *cell.exhibit.values()))
    untidy = _untidy(cells, blocks, reading)
    return Chapter(
        file=file,
        parts=parts,
        cells=tuple(sorted(cells, key=lambda cell: cell.line)),
        metadata=metadata,
        config=config,
        blocks=blocks,
        claims=claims,
        quotes=tuple(dict.fromkeys(quote for text in texts for quote in quotes_in(text))),
        labels=(*reading.labels, *filter(None, (cell.exhibit.get("label") for cell in cells))),
        includes=tuple(includes.files),
        has_title=reading.has_title,
        untidy=tuple(Problem(file, line, message) for line, message in untidy),
    )


def _require_python(metadata: Metadata) -> None:
    language = (metadata.get("kernelspec") or {}).get("language") or "python"
    if not language.lower().startswith("python"):
        raise Mistake(1, f"this notebook is written in {language}, and only Python can be run")


def _read(cell: Cell, reading: Reading) -> Cell:
    """The cell with its quotes marked, and what it says of its figure under our three names."""
    if cell.kind == "markdown" and "remove-cell" not in cell.tags:
        return replace(cell, body=reading.markdown(cell.body + "\n", cell.body_line)[:-1])
    if "label" in cell.exhibit and "caption" not in cell.exhibit:
        raise Mistake(cell.line, "a cell with a :label: needs a :caption:")
    marked = {
        name: text
        if name == "label"
        else reading.words(text, cell.option_lines.get(name, cell.line))
        for name, text in cell.exhibit.items()
    }
    return replace(cell, metadata=cell.metadata | marked)


def _evaluation(block: Block) -> Cell:
    """An {eval} directive is a hidden cell that glues its value, for the page to paste."""
    source = f"__import__('myst_nb').glue({glue_key(block.line)!r}, ({block.argument}), False)"
    return Cell("code", source, block.line, block.line, {"tags": ["remove-cell"]})


def _untidy(
    cells: list[Cell], blocks: tuple[Block, ...], reading: Reading
) -> Iterator[tuple[int, str]]:
    if not reading.has_title:
        yield 1, "this chapter has no heading, so its file's name is its title"
    for cell in cells:
        for tag in sorted(set(cell.tags) - set(TAGS)):
            meant = "".join(f". Did you mean {t}?" for t in get_close_matches(tag, TAGS, 1, 0.8))
            yield cell.line, f"the tag {tag} has no effect{meant}"
    code = [cell.body for cell in cells]
    for block in blocks:  # a doctest's input holds settings; its output holds results
        code += re.findall(r"^(?:>>>|\.\.\.) .*", block.body, re.MULTILINE)
    for line, number in typed_results(reading.prose, code):
        yield line, f"{number} is typed, so nothing checks it. If it is a result, quote it"
