"""The one Markdown parser: MyST's, set up as the book says, and a little more lenient with TeX.

Reading a chapter and rendering it both get their parser here, so they cannot disagree.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath.index import math_block_dollar
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

# For text that no Markdown parser reads: Pandoc's rule, under which "$5 and $6" is no formula.
NOT_TEXT = re.compile(  # in a page's own HTML
    r"(<(?:script|style|pre|code)\b.*?</(?:script|style|pre|code)>|<!--.*?-->|<[^>]*>)", re.DOTALL
)
FORMULA = re.compile(r"\$\$([^$]+)\$\$|(?<!\\)\$(?![\s$])((?:\\.|[^$\\])+)(?<!\s)\$(?!\d)")
# A dollar sign and a number open no formula if the next sign is another price, or opens one itself.
PRICE = re.compile(r"\$\d[^$\\^_=]*(?:\$\d|\s\$[A-Za-z\\])")
# To Markdown these are escaped brackets, as in \[1\]. They are TeX if what they hold is.
BRACKETED = re.compile(r"\\\(((?:(?!\\\()[^$])+?)\\\)|\\\[((?:(?!\\\[)[^$])+?)\\\]")
LOOKS_LIKE_TEX = re.compile(r"(?<!\\)(?:\\[A-Za-z]|[\^_=<>+\n])|^\\\( *[A-Za-z] *\\\)")

_dollar_block = math_block_dollar(
    label_normalizer=lambda label: "-".join(label.split()), allow_blank_lines=True
)


def completed(config: MdParserConfig) -> MdParserConfig:
    """The configuration with the syntax that no book or chapter can switch off."""
    syntax = {*config.enable_extensions, "amsmath", "colon_fence", "dollarmath", "substitution"}
    return config.copy(enable_extensions=syntax, dmath_double_inline=True)


def make_parser(config: MdParserConfig, renderer: Any) -> MarkdownIt:
    parser = create_md_parser(completed(config), renderer)
    parser.inline.ruler.before("math_inline", "price", _price)
    parser.inline.ruler.before("escape", "bracketed_math", _bracketed_math)
    parser.block.ruler.at("math_block", _display_math, {"alt": ["paragraph"]})
    return parser


def with_lines(tokens: Iterable[Token], line: int) -> Iterator[tuple[int, Token]]:
    """The tokens of a paragraph that starts at `line`, each with the line that it is on."""
    for token in tokens:
        yield line, token
        line += token.content.count("\n") + token.type.endswith("break")


def spell_bars(formula: re.Match[str]) -> str:
    """The formula without a | that a table would take for the end of its cell."""
    return formula[0].replace(r"\|", r"\Vert ").replace("|", r"\vert ")


def _price(state: StateInline, silent: bool) -> bool:
    if not PRICE.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "$"
    state.pos += 1
    return True


def _bracketed_math(state: StateInline, silent: bool) -> bool:
    match = BRACKETED.match(state.src, state.pos, state.posMax)
    if not match or not LOOKS_LIKE_TEX.search(match[0]):
        return False
    if not silent:
        token = state.push("math_inline" if match[1] else "math_inline_double", "math", 0)
        token.content = match[1] or match[2]
    state.pos = match.end()
    return True


def _display_math(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MyST's rule for $$, which here may also stand directly under a sentence."""
    if not silent:
        return _dollar_block(state, start, end, silent)
    if not state.src.startswith("$$", state.bMarks[start] + state.tShift[start]):
        return False
    if state.src[state.bMarks[state.line] : state.bMarks[start]].count("$$") % 2:
        return False  # it closes a formula that the paragraph opened
    line, count = state.line, len(state.tokens)
    found = _dollar_block(state, start, end, silent)  # which is never silent
    state.line, state.tokens[count:] = line, []
    return found
