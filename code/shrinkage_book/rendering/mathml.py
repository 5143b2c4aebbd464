"""Turn TeX into MathML while building, so that a page needs no script for its formulas."""

import html
import re
import unicodedata
from functools import cache

from docutils import nodes
from math_core import LatexError, LatexToMathML
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

logger = logging.getLogger(__name__)

# MathML does not wrap. Inline formulas of more symbols than this may outgrow a phone's line.
LONG = 22

# Accents that the font can set on a letter, and the letters that are low enough to take them.
_COMBINING = {"ˆ": "\u0302", "¯": "\u0304", "˜": "\u0303", "˙": "\u0307"}
_ACCENTED = re.compile(
    '<mover accent="true"><mi>([acegmnopqrsuvwxyzαγεηκμνπρστυχω])</mi>'
    f"<mo[^>]*>([{''.join(_COMBINING)}])</mo></mover>"
)

_converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def with_line_breaks(tex: str) -> str:
    """Put a display formula's bare lines in an environment, outside which TeX ignores a break."""
    if "\\\\" not in tex or "\\begin" in tex:
        return tex
    environment = "aligned" if "&" in tex else "gathered"
    return f"\\begin{{{environment}}}{tex}\\end{{{environment}}}"


def _as_one_glyph(accented: re.Match[str]) -> str:
    """WebKit leaves a letter's height of room under an accent, which would spread the lines."""
    letter = unicodedata.name(accented[1]).replace(" LETTER", "").partition(" ")[2]
    return (
        f"<mi>{unicodedata.lookup(f'MATHEMATICAL ITALIC {letter}')}{_COMBINING[accented[2]]}</mi>"
    )


@cache
def to_mathml(tex: str, display: bool = False) -> str:
    """The formula as a <math> element, with its source as `alttext`. Raises LatexError."""
    body = with_line_breaks(tex) if display else tex
    markup = _converter.convert_with_local_state(body, displaystyle=display)
    markup = re.sub("<mo>([′″‴]</mo></msu)", r'<mo class="prime">\1', markup)
    # WebKit spaces the lone sign of w^* or 90^\circ as if it stood between two terms.
    markup = re.sub("<mo>(.</mo></msu)", r'<mo lspace="0" rspace="0">\1', markup)
    # In a row of its own, a \big bracket grows inside a cell in WebKit, and sits like its partner
    # under an exponent. Chromium needs the row to hold something else.
    markup = re.sub("<mo [^>]*minsize.*?</mo>", r"<mrow>\g<0><mi></mi></mrow>", markup)
    markup = _ACCENTED.sub(_as_one_glyph, markup)
    return markup.replace("<math", f'<math alttext="{html.escape(tex.strip())}"', 1)


def symbols(markup: str) -> str:
    """The characters that a piece of markup shows."""
    return html.unescape(re.sub("<[^>]*>", "", markup))


def render(node: nodes.math | nodes.math_block) -> str:
    try:
        return to_mathml(node.astext(), isinstance(node, nodes.math_block))
    except LatexError as error:
        reason = re.sub(r"^\d+: ", "", str(error))
        formula = " ".join(node.astext().split())
        logger.warning("TeX mistake in $%s$: %s", formula, reason, location=node)
        return ""


def visit_inline(translator: HTML5Translator, node: nodes.math) -> None:
    markup = render(node)
    if len(symbols(markup)) > LONG:
        markup = f'<span class="long">{markup}</span>'
    translator.body.append(f"{translator.starttag(node, 'span', '', CLASS='math')}{markup}</span>")
    raise nodes.SkipNode


def visit_block(translator: HTML5Translator, node: nodes.math_block) -> None:
    translator.body.append(translator.starttag(node, "div", "", CLASS="math"))
    translator.body.append(f'<div class="scroll">{render(node)}</div>')
    if node.get("number"):
        number = get_node_equation_number(translator, node)
        translator.body.append(f'<span class="eqno">({number})</span>')
    translator.body.append("</div>\n")
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (visit_inline, None), (visit_block, None))
