"""One pass over the tokens of a chapter's Markdown, into every directive."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from myst_parser.config.main import MdParserConfig

from shrinkage_book.runtime.quotes import parse_field
from shrinkage_book.source import slips
from shrinkage_book.source.blocks import Block, Mistake, count_option_lines, options_in
from shrinkage_book.source.markdown import make_parser, with_lines
from shrinkage_book.source.quotes import CLOSE, OPEN, Quote

CANDIDATE = re.compile(r"\{\{(?!\{)([^{}\n]+)\}\}|\{eval\}`([^`\n]+)`")
PLACEHOLDER = re.compile(f"{OPEN}(\\d+){CLOSE}")
HTML_COMMENT = re.compile("<!--.*?-->", re.DOTALL)

TEX_DIRECTIVES = {"{math}"}
CODE_DIRECTIVES = {
    *("{code-cell}", "{claim}", "{eval}", "{code}", "{code-block}", "{sourcecode}", "{raw}"),
    *("{eval-rst}", "{toctree}", "{bibliography}", "{graphviz}", "{mermaid}"),
    *("{draw}", "{verify}"),
}
FORMULAS = {"math_inline", "math_inline_double", "math_block", "math_block_label", "amsmath"}


@dataclass(frozen=True)
class Candidate:
    """What is written like a quote. Only its token can tell whether it is one."""

    written: str
    field: str
    line: int


class Reading:
    """Reads the pieces of one chapter, and gathers what they hold."""

    def __init__(self, config: MdParserConfig) -> None:
        self.blocks: list[Block] = []  # the outermost ones
        self.labels: list[str] = []
        self.prose: list[tuple[int, str]] = []  # the words and formulas, each with its line
        self.has_title = False
        self._config = config
        self._candidates: list[Candidate] = []
        self._quotes: dict[int, Quote] = {}

    def markdown(self, text: str, line: int) -> str:
        """Read Markdown that starts at `line`, and return it with its quotes marked."""
        text = self._with_placeholders(text, line)
        self.blocks += self._blocks(text, line)
        return self._with_marks(text)

    def words(self, text: str, line: int) -> str:
        """The same for one line, such as a caption."""
        text = self._with_placeholders(" ".join(text.split()), line)
        self._words(text, line)
        return self._with_marks(text)

    @cached_property
    def _parser(self) -> MarkdownIt:
        # Without text_join, an escaped character stays a token of its own.
        parser = make_parser(self._config, RendererHTML).disable(["front_matter", "text_join"])
        return parser.disable(["linkify", "substitution_inline", "substitution_block"])

    def _with_placeholders(self, text: str, line: int) -> str:
        """So that a `|` or a `*` in an expression cannot shape the Markdown around it."""

        def placeholder(match: re.Match[str]) -> str:
            field = match[1].strip() if match[1] else f"({match[2]})"
            at = line + text.count("\n", 0, match.start())
            self._candidates.append(Candidate(match[0], field, at))
            return f"{OPEN}{len(self._candidates) - 1}{CLOSE}"

        return CANDIDATE.sub(placeholder, text)

    def _with_marks(self, text: str) -> str:
        def mark(match: re.Match[str]) -> str:
            quote = self._quotes.get(int(match[1]))
            return quote.mark if quote else self._candidates[int(match[1])].written

        return PLACEHOLDER.sub(mark, text)

    def _blocks(self, text: str, first_line: int) -> Iterator[Block]:
        lines = text.split("\n")
        columns = 0
        tokens = self._parser.parse(text)
        for index, token in enumerate(tokens):
            start, end = token.map or (0, 0)
            line = first_line + start
            match token.type:
                case "fence" | "colon_fence":
                    yield self._block(token, line, first_line + end - 1)
                case "paragraph_open":
                    slips.check_opening(tokens[index + 1].content, line)
                case "inline":
                    self._inline(token, line)
                case "html_block":
                    self._html(token.content, line)
                case "code_block":
                    slips.check_unparsed(token.content, line)
                    yield Block("", "", {}, self._with_marks(token.content), line, line, line)
                case "myst_target":
                    self.labels.append(token.content)
                case "heading_open":
                    self.has_title |= token.level == 0
                    if token.markup in "=-":
                        slips.check_underlined(tokens[index + 1].content, first_line + end - 1)
                case "table_open":
                    columns = len(re.findall("-+", lines[start + 1]))
                case "tr_open":
                    slips.check_row(lines[start], columns, line)
                case kind if kind in FORMULAS:
                    self.labels += filter(None, [token.info])
                    self._formula(token.content, line)

    def _block(self, fence: Token, line: int, last_line: int) -> Block:
        kind, argument, *_ = *fence.info.split(maxsplit=1), "", ""
        is_directive = kind.startswith("{")
        if is_directive:
            slips.check_directive(kind, line)
        lines = fence.content.removesuffix("\n").split("\n")
        if fence.content and line + len(lines) >= last_line:  # no line is left to close it
            raise Mistake(line, f"this {fence.markup}{kind} is never closed")
        count = start = count_option_lines(fence.content) if is_directive else 0
        while start < len(lines) and not lines[start].strip():
            start += 1
        body, body_line = "\n".join(lines[start:]).rstrip(), line + 1 + start

        children: tuple[Block, ...] = ()
        if kind in TEX_DIRECTIVES:
            self._formula(f"{argument}\n{body}", body_line - 1)
        elif kind not in CODE_DIRECTIVES and (is_directive or fence.type == "colon_fence"):
            for at, text in enumerate([argument, *lines[:count]], line):
                self._words(text, at, check=at == line)
            # A glossary indents its definitions, and Sphinx takes that away before MyST sees them.
            inner = re.sub("(?m)^ +", "", body) if kind == "{glossary}" else body
            children = tuple(self._blocks(inner + "\n", body_line))
        options = options_in(map(self._with_marks, lines[:count]))
        self.labels += [options[key] for key in ("label", "name") if key in options]
        argument, body = self._with_marks(argument.strip()), self._with_marks(body)
        return Block(kind, argument, options, body, line, body_line, last_line, children)

    def _words(self, text: str, line: int, *, check: bool = True) -> None:
        for token in self._parser.parseInline(text) if text else []:
            self._inline(token, line, check=check)

    def _inline(self, paragraph: Token, first_line: int, *, check: bool = True) -> None:
        tokens = list(with_lines(paragraph.children or [], first_line))
        for line, token in tokens:
            if token.type in FORMULAS or token.meta.get("name") == "math":
                self._formula(token.content, line)
            elif token.type == "text":
                self._take_quotes(token.content, in_math=False)
                self.prose.append((line, PLACEHOLDER.sub(OPEN, token.content)))
            elif token.type == "image":
                self._inline(token, line, check=check)
            elif token.type == "html_inline":
                self._html(token.content, line)
            elif token.type == "myst_role" and token.meta["name"] != "code":
                self._take_quotes(token.content, in_math=False)
            if "%F3%B0%80%81" in str(token.attrs.get("href") or token.attrs.get("src")):
                raise Mistake(line, "a quote cannot stand in the address of a link")
        if check:
            slips.check_paragraph(tokens)

    def _formula(self, tex: str, line: int) -> None:
        self._take_quotes(tex, in_math=True)
        slips.check_formula(tex, line)
        self.prose += enumerate(PLACEHOLDER.sub(OPEN, tex).split("\n"), line)

    def _html(self, markup: str, line: int) -> None:
        shown = HTML_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), markup)
        slips.check_unparsed(shown, line)
        slips.check_html(shown, line)
        for index, part in enumerate(re.split(r"(\$\$?[^$]+\$\$?)", shown)):
            self._take_quotes(part, in_math=index % 2 == 1)

    def _take_quotes(self, content: str, *, in_math: bool) -> None:
        for index in map(int, PLACEHOLDER.findall(content)):
            candidate = self._candidates[index]
            if not (_is_tex(candidate) if in_math else self._is_substitution(candidate)):
                self._quotes[index] = Quote(candidate.field, in_math, candidate.line)

    def _is_substitution(self, candidate: Candidate) -> bool:
        names = re.findall(r"(?<![\w.'\"])\w+", candidate.field.partition(":")[0])
        is_sphinx_data = candidate.field.startswith(("env.config.", "env.docname"))
        is_defined = any(name in self._config.substitutions for name in names)
        return candidate.written.startswith("{{") and (is_sphinx_data or is_defined)


def _is_tex(candidate: Candidate) -> bool:
    r"""As in {{\bf x}}: two TeX groups, which are no Python."""
    try:
        parse_field(candidate.field)
    except (SyntaxError, ValueError):
        return "\\" in candidate.field or not candidate.written.startswith("{{ ")
    return False
