"""Slips that Markdown would let through as text, to stand on the page as garbage."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import groupby

from markdown_it.token import Token
from math_core import LatexError, LatexToMathML

from shrinkage_book.source.blocks import Mistake
from shrinkage_book.source.markdown import FORMULA, NOT_TEXT
from shrinkage_book.source.quotes import OPEN

BROKEN_QUOTE = "a quote is written {{ value }}, on one line and with no braces inside"
HALF_A_QUOTE = r"\{\{ |\{ ?[\w.\[\]]+:[+,]*\.\d+[efg%] ?\}"
DIRECTIVES = ["{code-cell}", "{claim}", "{check}", "{again}"]

IN_TEXT = {
    rf"\{{\{{|\}}\}}|{HALF_A_QUOTE}": BROKEN_QUOTE,
    r"\$\$": "this $$ is never closed",
    rf"\$(?![A-Z_]{{3}})[A-Za-z\\|{{({OPEN}]|[=^] ?[\w.{{}}]+\$": (
        r"a $ is missing from this formula. For a dollar sign, write \$"
    ),
}
TABLE_RULE = re.compile(r"\|? *:?-+:? *\|[-|: ]*")
BAR = r"In a formula, write | as \vert, or as \lvert and \rvert"
HALVED_NORM = re.compile(r"\$[^$|]*\\\|[^$|]+\\\|[_^][^$]*\$")
TEX_COMMAND = re.compile(r"\\[A-Za-z]{2,}")
WINDOWS_PATH = re.compile(r"\b[A-Z]:\\\S*")
NOT_A_PRICE = re.compile(r"\$(?! ?\d)")
SENTENCE_IN_TEX = re.compile(r"\n\s*\n(?:```|#|\$|[^\\\n]*(?:[가-힣]|(?:[A-Za-z]{2,},? ){3}))")
UNSEEN_DIRECTIVE = re.compile(r"^\s*(?:`{3,}|:{3,})\{(?:code-cell|claim|check)\}", re.MULTILINE)

_converter = LatexToMathML(fancy_error=False)


def check_paragraph(tokens: list[tuple[int, Token]]) -> None:
    """Refuse a paragraph with a broken quote or stray TeX."""
    has_math = any(token.type.startswith("math") for _, token in tokens)
    for line, text in _runs_of_text(tokens):
        if TABLE_RULE.fullmatch(text):
            raise Mistake(
                line - 1, f"this heading has more cells than its table has columns. {BAR}"
            )
        for pattern, advice in IN_TEXT.items():
            if re.search(pattern, text):
                raise Mistake(line, advice)
        if has_math and NOT_A_PRICE.search(text.replace("($)", "")):
            raise Mistake(line, r"a $ is missing from this paragraph. For a dollar sign, write \$")
        _check_commands(text, line)


def check_html(markup: str, line: int) -> None:
    """Refuse stray TeX among the words of a page's own HTML."""
    for unseen in (NOT_TEXT, FORMULA):
        markup = unseen.sub(lambda part: " " + "\n" * part[0].count("\n"), markup)
    for number, text in enumerate(markup.split("\n"), line):
        _check_commands(text, number)


def check_opening(paragraph: str, line: int) -> None:
    """Refuse a paragraph that was meant for a heading."""
    if re.match(r"#+[^\W\d]", paragraph):
        raise Mistake(line, r"a heading needs a space after its #. For the sign, write \#")


def check_underlined(heading: str, line: int) -> None:
    """Refuse a heading that is half a formula, cut off by the = or - on `line`."""
    if re.search(r"\$[^$]*\\[a-z]", re.sub(r"`.*?`|\\\$|\$[^$]+\$", "", heading)):
        advice = "Join it to the line above, or put the formula between $$ and $$"
        raise Mistake(line, f"this line makes a heading of the formula above it. {advice}")


def check_formula(tex: str, line: int) -> None:
    """Refuse a formula that has swallowed the text after it, or holds half a quote."""
    if SENTENCE_IN_TEX.search(tex):
        raise Mistake(line, "this $$ is never closed")
    if half := re.search(HALF_A_QUOTE, tex.replace("{{ \\", "")):
        raise Mistake(line + tex.count("\n", 0, half.start()), BROKEN_QUOTE)


def check_row(row: str, columns: int, line: int) -> None:
    """Markdown would silently drop the cells that a row has too many, and halve a norm's bars."""
    if HALVED_NORM.search(row):
        raise Mistake(line, r"in a table, \| is one bar. Write a norm with \lVert and \rVert")
    cells = re.split(r"(?<!\\)\|", row.lstrip("> ").strip().removeprefix("|").removesuffix("|"))
    if "".join(cells[columns:]).strip():
        raise Mistake(line, f"this row has {len(cells)} cells for {columns} columns. {BAR}")


def check_directive(kind: str, line: int) -> None:
    """Refuse a misspelt directive here, before what it holds fails somewhere else."""
    if not kind.endswith("}"):
        raise Mistake(line, f"{kind} is no directive: write {{name}}, then a space")
    if kind not in DIRECTIVES:
        for meant in get_close_matches(kind.lower(), DIRECTIVES, n=1, cutoff=0.85):
            raise Mistake(line, f"there is no directive {kind}. Did you mean {meant}?")


def check_unparsed(text: str, line: int) -> None:
    """What looks like a cell, claim or question must be one, or a slip would leave it unrun."""
    if found := UNSEEN_DIRECTIVE.search(text):
        line += text.count("\n", 0, found.end())
        raise Mistake(line, "Markdown reads this as text: it is indented, or inside HTML")


def _runs_of_text(tokens: list[tuple[int, Token]]) -> Iterator[tuple[int, str]]:
    """The text that the author did not escape. A backslash before a letter escapes nothing."""

    def is_plain(entry: tuple[int, Token]) -> bool:
        token = entry[1]
        return token.type == "text" or (token.info == "escape" and token.content == token.markup)

    for plain, run in groupby(tokens, key=is_plain):
        lines, parts = zip(*run, strict=True)
        if plain:
            yield lines[0], "".join(part.content for part in parts)


def _check_commands(text: str, line: int) -> None:
    for command in TEX_COMMAND.findall(WINDOWS_PATH.sub("", text)):
        if _is_tex(command):
            raise Mistake(line, f"{command} stands outside a formula: put it between $ and $")


def _is_tex(command: str) -> bool:
    try:
        _converter.convert_with_local_state(command, displaystyle=False)
    except LatexError as error:
        return "Unknown command" not in str(error)
    return True
