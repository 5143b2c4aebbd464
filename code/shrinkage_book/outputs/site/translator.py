"""Where this site's HTML differs from Sphinx's."""

import re

from docutils import nodes
from sphinx.writers.html5 import HTML5Translator

# Browsers break lines inside 20%는 and (1)을, even under `word-break: keep-all`.
_INSIDE_WORD = re.compile(r"(?<=[^\w\s(\[‘“]|[⁰¹²³⁴-⁹])(?=[가-힣])")
TIE = '<span class="tie"></span>'  # a word joiner from the style sheet, so the text stays clean
# WebKit heeds no joiner beside a formula, so what touches one goes inside its unbreakable span.
_FORMULA = re.compile(
    r'([(‘“]*)(<span class="math">)(<span class="long">.*?</span>|<math.*?</math>)</span>'
    r"([^\s<&]{0,8})",
    re.DOTALL,
)
_EQUATION = re.compile(r"(?<![가-힣])식 <a [^>]*#equation-[^>]*>[^<]*</a>")
SHORT = 6  # characters of a link that stays on one line, such as 문제 2


def tied(markup: str) -> str:
    markup = _EQUATION.sub(r'<span class="whole">\g<0></span>', markup)
    return _FORMULA.sub(r"\2\1\3\4</span>", markup)


class SiteTranslator(HTML5Translator):
    last_character = ""

    def dispatch_visit(self, node: nodes.Node) -> None:
        if not isinstance(node, nodes.Inline | nodes.Text):
            self.last_character = ""
        super().dispatch_visit(node)

    def visit_Text(self, node: nodes.Text) -> None:
        for piece in filter(None, _INSIDE_WORD.split(node.astext())):
            if _INSIDE_WORD.search(self.last_character + piece[0]):
                self.body.append(TIE)
            self.last_character = piece[-1]
            super().visit_Text(nodes.Text(piece))

    def visit_reference(self, node: nodes.Element) -> None:
        if " " in node.astext() and len(node.astext()) <= SHORT:
            node["classes"].append("whole")
        super().visit_reference(node)

    def depart_document(self, node: nodes.document) -> None:
        self.body[:] = [tied("".join(self.body))]
        super().depart_document(node)

    def add_permalink_ref(self, node: nodes.Element, title: str) -> None:
        if isinstance(node, nodes.section) and isinstance(node.parent, nodes.section):
            self.body.append(
                f'<a class="headerlink" href="#{node["ids"][0]}" aria-label="이 절의 주소"></a>'
            )

    def visit_table(self, node: nodes.Element) -> None:
        self.body.append('<div class="table"><div class="scroll">')
        super().visit_table(node)

    def depart_table(self, node: nodes.Element) -> None:
        super().depart_table(node)
        self.body.append("</div></div>\n")


def visit_fold(translator: HTML5Translator, node: nodes.Element) -> None:
    """A cell's folded part. myst-nb's own markup has an English label that cannot be set."""
    label = "코드" if "above-input" in node["classes"] else "실행 결과"
    translator.body.append(f'<details class="hide"><summary>{label}</summary>\n')


def depart_fold(translator: HTML5Translator, node: nodes.Element) -> None:
    translator.body.append("</details>\n")
