"""Cut a page into the passages that a search can find."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote, urldefrag, urljoin

from .markup import FOLDED, UNSEEN, Element, classes, line, text

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
LINES = HEADINGS | {"p", "dt", "caption", "figcaption", "tr"}
CITATION = re.compile(r".{3,120}?\(\d{4}[a-z]?\)")
IDENTIFIER = re.compile(r"[\w.]+", re.ASCII)
# In code: what is called or imported. Local names would only match by chance.
NAME = re.compile(r"[A-Za-z_]\w{2,}(?=\()|(?<=import )\w+|(?<=from )\w+", re.ASCII)
WORD = re.compile("[가-힣]{2,}|[A-Za-z_][A-Za-z0-9_]{2,}")


@dataclass
class Passage:
    """`kind` is one of those that ranking.js weighs."""

    kind: str
    anchors: list[str]
    title: str = ""
    level: int = 0  # of a section's heading
    lines: list[str] = field(default_factory=list)
    stressed: list[str] = field(default_factory=list)  # its bold words and captions
    unquoted: set[str] = field(default_factory=set)  # words of its code and its folds
    numbered: list[tuple[str, str, int]] = field(default_factory=list)  # name, anchor and line
    spellings: list[str] = field(default_factory=list)
    taught: list[tuple[str, str]] = field(default_factory=list)  # where a definition links to
    linked: int = 0  # how many characters are links

    def published(self) -> dict[str, object]:
        lines = "\n".join(self.lines)
        is_listing = self.kind == "section" and self.linked > len(lines) / 3
        values = vars(self) | {
            "kind": "listing" if is_listing else self.kind,
            "lines": lines,
            "stressed": "\n".join(words for words in self.stressed if words in lines),
            "unquoted": " ".join(sorted(word for word in self.unquoted if word not in lines)),
            "linked": None,
        }
        return {name: value for name, value in values.items() if value}


def read_passages(page: Element, url: str) -> list[dict[str, object]]:
    """The page's opening, under the page's title, and then its other passages in order."""
    reader = _Reader(url)
    reader.read_inside(page, reader.passages[0])
    sections = [passage for passage in reader.passages if passage.kind == "section"]
    named = sum(bool(IDENTIFIER.fullmatch(section.title)) for section in sections[1:])
    if named > len(sections) / 2:  # a reference, which lists functions and does not explain
        for section in sections:
            section.kind = "entry"
    return [passage.published() for passage in reader.passages]


def question_title(element: Element) -> Element | None:
    """All that the search knows of a question, whose answer is folded like any other fold."""
    if "check" in classes(element):
        return next(part for part in element if "check-title" in classes(part))
    return None


def glossary_terms(definition: Element) -> list[Element]:
    """The <dt>s that share a glossary's <dd>, or none if the element is anything else."""
    terms: list[Element] = []
    if definition.tag == "dd" and "glossary" in classes(definition.getparent()):
        for term in definition.itersiblings(preceding=True):
            if term.tag != "dt":
                break
            terms.insert(0, term)
    return terms


def is_source(element: Element) -> bool:
    """An entry of a {bibliography}, or a labelled paragraph that starts `Author (year)`."""
    return "id" in element.attrib and (
        element.get("role") == "doc-biblioentry"
        or (element.tag == "p" and bool(CITATION.match(line(element))))
    )


class _Reader:
    def __init__(self, url: str) -> None:
        self.url = url
        self.passages = [Passage("section", [])]

    def start(self, kind: str, anchors: list[str], title: str = "") -> Passage:
        self.passages.append(Passage(kind, anchors, title))
        return self.passages[-1]

    def read_inside(self, parent: Element, passage: Passage, skip: Element | None = None) -> None:
        _add_line(passage, parent.text)
        for element in parent:
            if "rubric" in classes(element) and "id" in element.attrib:  # a heading with no section
                passage = self.start(passage.kind, [element.attrib["id"]], line(element))
            elif element is not skip:
                self.read(element, passage)
            _add_line(passage, element.tail)

    def read(self, element: Element, passage: Passage) -> None:
        tag, anchor = element.tag, element.get("id", "")
        if tag == "pre" or (tag == FOLDED and passage.kind != "question"):
            prose = element.xpath(".//p//text()")  # a comment in code is not worth its bytes
            passage.unquoted.update(NAME.findall("".join(element.itertext())))
            passage.unquoted.update(WORD.findall(" ".join(prose)))
        elif tag in UNSEEN or (tag == "dt" and "glossary" in classes(element.getparent())):
            pass
        elif tag == "section":
            self.read_section(element, passage)
        elif (title := question_title(element)) is not None:
            self.read_inside(element, self.start("question", [anchor], line(title)), skip=title)
        elif terms := glossary_terms(element):
            self.read_term(element, terms)
        elif is_source(element):
            entry = line(element)
            cited = CITATION.match(entry)
            self.start("source", [anchor], cited[0] if cited else "").lines.append(entry)
        elif tag == "div" and "math" in classes(element):
            if anchor and "eqno" in classes(element[-1]):
                passage.numbered.append((f"식 {line(element[-1])}", anchor, len(passage.lines)))
                _add_line(passage, text(element.find(".//math")))
        elif tag in LINES or (element.text or "").strip():
            self.read_line(element, passage)
        else:
            self.read_inside(element, passage)

    def read_section(self, section: Element, above: Passage) -> None:
        heading = next((part for part in section if part.tag in HEADINGS), None)
        labels = section.xpath("@id | span/@id")
        kind = "exercise" if any("exercise" in classes(part) for part in section) else "section"
        passage = self.start(kind, []) if above.title else above
        passage.anchors += map(str, labels)
        if heading is not None:
            passage.title, passage.level = line(heading), int(heading.tag[1])
        self.read_inside(section, passage, skip=heading)

    def read_term(self, definition: Element, terms: list[Element]) -> None:
        passage = self.start("term", [terms[0].get("id", "")], line(terms[0]))
        passage.spellings = [line(term) for term in terms]
        links = (urljoin(self.url, link) for link in definition.xpath(".//a/@href"))
        passage.taught = [
            (page, unquote(anchor))
            for page, anchor in map(urldefrag, links)
            if not anchor.startswith("term-")
        ]
        self.read_inside(definition, passage)

    def read_line(self, element: Element, passage: Passage) -> None:
        if element.tag in ("caption", "figcaption"):
            for number in element.iterfind(".//span[@class='caption-number']"):
                anchor = element.getparent().get("id", "")
                passage.numbered.append((line(number), anchor, len(passage.lines)))
                caption = line(element).removeprefix(line(number))
                passage.stressed.append(caption.partition(". ")[0].strip())
        passage.stressed += map(line, element.iter("strong"))
        passage.linked += sum(len(line(link)) for link in element.iter("a"))
        _add_line(passage, _row(element) if element.tag == "tr" else text(element))


def _row(row: Element) -> str:
    """Without the cells that are bare numbers, which tell a search nothing."""
    return " · ".join(cell for cell in map(line, row) if re.search(r"[^\W\d⁰¹²³⁴-⁹]", cell))


def _add_line(passage: Passage, words: str | None) -> None:
    if words := " ".join((words or "").split()):
        passage.lines.append(words)
