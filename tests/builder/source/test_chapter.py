import json

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from shrinkage_book.errors import BookError
from shrinkage_book.source.chapter import parse_chapter

TABLE = "| 벌점 | 이름 |\n|---|---|\n"

# Each text follows a heading and a blank line, so it starts at line 3.
SLIPS = {
    "missing dollar": ("첫 줄\n$b = 2, $\\lambda = 0.5$일 때", 4, "$"),
    "missing dollar, no command": ("$b = 2, $x = 3$일 때", 3, "$ is missing"),
    "no closing dollar": ("가\n$b = 2일 때", 4, "$ is missing"),
    "no opening dollar": ("b = 2$일 때", 3, "$ is missing"),
    "bare command": ("가\n나\n벌점 \\lambda가 큽니다", 5, "\\lambda stands outside"),
    "bare environment": ("\\begin{aligned} a \\end{aligned}", 3, "outside a formula"),
    "open display": ("$$\nx\n\n문장입니다.\n\n$$\ny\n$$", 3, "never closed"),
    "open display, English": ("$$\nx\n\nIt follows that we have\n\n$$\ny\n$$", 3, "never closed"),
    "open last display": ("가\n\n$$\nx = 1", 5, "never closed"),
    "= alone in a formula": ("$\\alpha +\n1\n=\n2$", 5, "makes a heading"),
    "bar in a row": (TABLE + "| 1 | 2 |\n| $|w|$ | 라소 |", 6, "\\vert"),
    "bar in a heading": ("| $|w|$ | 이름 |\n|---|---|\n| 1 | 2 |", 3, "\\vert"),
    "norm in a row": (TABLE + "| $\\|w\\|_2$ | 릿지 |", 5, "\\lVert"),
    "cell too many": (TABLE + "| 1 | 2 | 3 |", 5, "3 cells for 2 columns"),
    "half a quote": ("값은\n{ w:.1f }}", 4, "a quote is written"),
    "quote in an address": ("[가](https://example.org/{{ k }})", 3, "address"),
    "heading without space": ("#제목", 3, "needs a space"),
    "misspelt cell": ("```{codecell}\nx = 1\n```\n{{ x }}", 3, "Did you mean {code-cell}"),
    "misspelt question": (":::{chek} 1\n```pycon\n>>> 1\n1\n```\n:::", 3, "Did you mean {check}"),
    "misspelt claim": ("```{cliam}\nFalse\n```", 3, "Did you mean {claim}"),
    "misspelt option": ("```{code-cell}\n:captoin: 가\n1\n```", 3, "Did you mean :caption:"),
    "tags as a word": ("```{code-cell}\n:tags: hide-input\n1\n```", 4, "a list"),
    "bad YAML": ("```{code-cell}\n---\na: [\n---\n1\n```", 3, "not valid YAML"),
    "open cell": ("```{code-cell}\nx = 1\n", 3, "never closed"),
    "cell between colons": (":::{code-cell}\n1\n:::", 3, "backticks"),
    "claim in HTML": ("<div>\n```{claim}\nFalse\n```\n</div>", 4, "as text"),
    "command in HTML": ("<p title='가\n나'>$a\n+ b$와\n\\beta</p>", 6, "\\beta stands outside"),
    "open formula in HTML": ("<center>$\\alpha = 1</center>", 3, "\\alpha stands outside"),
    "slip in a directive": (":::{note}\n:class: tip\n\n가\n\\alpha\n:::", 7, "outside"),
    "slip in a caption": ("```{code-cell}\n:tags: []\n:caption: $b = 2\n1\n```", 5, "$"),
    "missing include": ("```{include} nowhere.md\n```", 3, "no file nowhere.md"),
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_refused_at_its_line(name):
    text, line, cause = SLIPS[name]
    with pytest.raises(BookError) as failure:
        parse_chapter("a.md", f"# 가\n\n{text}\n")
    assert str(failure.value).startswith(f"a.md:{line}: ")
    assert cause in str(failure.value)


@pytest.mark.parametrize(
    "text",
    [
        "가격은 $5이고 배송비는 $7입니다.",
        "가격 $5에서 $x$를 뺍니다. 단위($)는 US$ 3입니다.",
        r"\$b와 \\lambda, `\lambda`, $HOME, C:\Users\max\log",
        r"\[1\] 참고, \#해시, #1 규칙",
        "앞 $$\nx\n$$ 뒤\n\n문장입니다.\n\n$$\ny\n$$",
        "$$\na\n\nb\n$$",
        "$2\\alpha$의 뜻\n===\n가격($)\n---",
        TABLE + r"| $\lvert w \rvert$ | $a \| b$ |",
        r"<p title='\beta'>$\alpha$, $$\sum$$, <code>\gamma</code>, C:\max</p>",
        "<script>\nconst tex = '\\alpha';\n\n// \\beta\n</script>",
        "```{margin}\n여백\n```\n```{code} python\nx = {{1}}\n```",
        "````markdown\n```{code-cell}\n:caption: {{ a }}: b\n```\n````",
        "",
    ],
)
def test_what_only_looks_like_a_slip_is_text(text):
    chapter = parse_chapter("a.md", text)
    assert (chapter.quotes, chapter.cells) == ((), ())
    assert [part.body for part in chapter.parts] == [text or "%"]


def test_options_of_either_form_describe_the_same_figure():
    ours = "```{code-cell}\n:label: fig\n:caption: 값: #1 [가]\n:alt: 선\n\nx = 1\n```"
    theirs = (
        "```{code-cell}\n---\nmystnb:\n  figure:\n    name: fig\n    caption: '값: #1 [가]'\n"
        "  image:\n    alt: 선\n---\nx = 1\n```"
    )
    for text, line in [(ours, 6), (theirs, 10)]:
        [cell] = parse_chapter("a.md", text).cells
        assert cell.exhibit == {"caption": "값: #1 [가]", "alt": "선", "label": "fig"}
        assert (cell.body, cell.body_line) == ("x = 1", line)


@pytest.mark.parametrize("box", ["", "aside", "{note}"])
def test_a_box_of_any_kind_hides_no_claim_or_quote(box):
    chapter = parse_chapter("a.md", f":::{box}\n{{{{ x }}}}\n```{{claim}}\nx > 1\n```\n:::")
    assert [(claim.expression, claim.line) for claim in chapter.claims] == [("x > 1", 4)]
    assert [quote.field for quote in chapter.quotes] == ["x"]


def test_nor_does_a_box_in_an_included_file(tmp_path):
    (tmp_path / "part.txt").write_bytes(b":::{note}\n```{claim}\nx > 1\n```\n:::")
    with pytest.raises(BookError, match=r"^a\.md:1: part\.txt:2: .* in the chapter itself"):
        parse_chapter("a.md", "```{include} part.txt\n```", root=tmp_path)


def notebook(*cells, **metadata):
    return json.dumps(new_notebook(cells=list(cells), metadata=metadata))


def test_a_notebook_names_the_cell_and_the_line_in_it():
    text = notebook(new_code_cell("x = 1"), new_markdown_cell("# 가\n\n값 { x:.1f }}"))
    with pytest.raises(BookError, match=r"^a\.ipynb, cell 2:3: a quote"):
        parse_chapter("a.ipynb", text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"cells": [,', r"a\.ipynb:2: this is no notebook"),
        ("[]", "no notebook"),
        (notebook(kernelspec={"name": "ir", "display_name": "R", "language": "R"}), "in R"),
    ],
)
def test_a_notebook_that_cannot_run_is_refused(text, cause):
    with pytest.raises(BookError, match=cause):
        parse_chapter("a.ipynb", text)


def test_a_notebooks_table_may_hold_bars_as_jupyter_shows_them():
    text = notebook(new_markdown_cell(TABLE + r"| $|w|$, $5 | $\|w\|_2$ |"))
    [cell] = parse_chapter("a.ipynb", text).parts
    assert cell.body == TABLE + r"| $\vert w\vert $, $5 | $\Vert w\Vert _2$ |"


def test_a_substitution_is_no_quote():
    text = "---\nmyst:\n  substitutions:\n    name: 가\n---\n{{ name | upper }} {{ x.name }}"
    assert [quote.field for quote in parse_chapter("a.md", text).quotes] == ["x.name"]


def test_what_is_untidy_is_listed_with_its_line():
    text = """\
```{code-cell}
:tags: [hide-imput]
:caption: 오차가 0.47인 그림
lam = 0.05  # 0.375
```
$\\lambda = 0.05$에서 오차는 0.375이고 $w = 1.98$입니다. {{ lam:.2f }}
29배 작고 38개가 남아 $76\\%$입니다. 2010년의 논문과 `0.123`은 결과가 아닙니다.
"""
    untidy = [(p.line, p.message.split(" is typed")[0]) for p in parse_chapter("a.md", text).untidy]
    assert untidy == [
        (1, "this chapter has no heading, so its file's name is its title"),
        (1, "the tag hide-imput has no effect. Did you mean hide-input?"),
        *[(3, "0.47"), (6, "0.375"), (6, "1.98"), (7, "29"), (7, "38"), (7, "76")],
    ]
