"""Markdown that code made is held to the rules of a chapter's own prose."""

import pytest
from IPython.display import Markdown

from shrinkage import table
from shrinkage_book.proof.page import make_page
from shrinkage_book.runtime.outputs import MARKDOWN
from shrinkage_book.runtime.quotes import quote
from shrinkage_book.source.blocks import Mistake
from shrinkage_book.source.chapter import parse_chapter
from shrinkage_book.source.quotes import Value

# The cell opens at line 5, and the quote is at line 10.
CHAPTER = """\
---
substitutions: {term: 가을}
---
# 가
```{code-cell}
:tags: [TAG]
pass
```
첫 줄
{{ x }}
"""
STRAY = r"벌점 \lambda"


def page_of(*outputs, x=1, tag=""):
    chapter = parse_chapter("a.md", CHAPTER.replace("TAG", tag))
    values = {chapter.quotes[0]: Value(**quote("x", {"x": x}, tex=False))}
    return make_page(chapter, [], values, [list(outputs)])


def shown(text, kind=MARKDOWN):
    return {"output_type": "display_data", "data": {kind: text}, "metadata": {}}


def glued(text):
    prefix = "application/papermill.record/"
    scrap = {"scrapbook": {"name": "g", "mime_prefix": prefix}}
    return shown(text, prefix + MARKDOWN) | {"metadata": scrap}


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (shown(f"첫 줄\n\n{STRAY}"), r'\\lambda stands outside(?s:.*)"벌점 \\lambda"'),
        (shown("$b = 2일 때"), r"\$ is missing"),
        (shown("| 가 |\n|---|\n| $|w|$ |"), "3 cells"),
        (shown("값은 {w:.2f}"), "f-string"),
        (shown("값은 {{ w }}"), "f-string"),
        (shown("$w = {{ w }}$"), "f-string"),
        (shown(r"값 $a$와 \mu", "text/latex"), r"\\mu stands outside"),
        (glued(STRAY), "stands outside"),
    ],
)
def test_a_slip_in_a_cells_markdown_is_refused_at_the_cell(output, cause):
    with pytest.raises(Mistake, match=cause) as failure:
        page_of(output)
    assert failure.value.line == 5


def test_a_slip_in_quoted_markdown_is_refused_at_the_quote():
    with pytest.raises(Mistake, match="stands outside") as failure:
        page_of(x=Markdown(STRAY))
    assert failure.value.line == 10


@pytest.mark.parametrize(
    "output",
    [
        {"output_type": "stream", "name": "stdout", "text": STRAY},
        shown(STRAY, "text/plain"),
        shown(r"\lambda", "text/latex"),
        shown(f"`{STRAY}`\n\n```python\n{STRAY} {{{{ w }}}}\n```"),
        shown(r"{{ term }} 학기, $x^{{2}}$, $5와 $7"),
        shown("| #features |\n|---|\n| 3 |"),
        shown(
            table(
                {r"$\|w\|_2$": "", "$|w|^2$": ""}, [(STRAY, "{{ w }} $b"), ("#a", "-")]
            )._repr_markdown_()
        ),
    ],
)
def test_text_code_and_sound_markdown_stay_as_they_are(output):
    cell = page_of(output, x=STRAY).notebook["cells"][1]
    assert cell["outputs"] == [output]


def test_what_no_page_shows_is_not_checked():
    assert page_of(shown(STRAY), tag="remove-output").notebook["cells"][1]["outputs"] == []
