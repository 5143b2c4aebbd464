"""What Jupyter Book 1 documents builds here, and reads right."""

import json
import re
import shutil
from importlib.resources import files

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from shrinkage_book.commands.build import build
from shrinkage_book.outputs.untidy import untidy_lines

CONFIG = """\
title: 강의
html: {baseurl: "https://example.org/"}
parse:
  myst_substitutions:
    term: "**가을** 학기"
sphinx:
  extra_extensions: [sphinx_proof, shrinkage_book.extension, sphinx_exercise]
  config:
    mathjax3_config: {tex: {macros: {EE: '\\mathbb{E}'}}}
    made_up_option: true
    html_static_path: [_static]
"""
PLAIN = """\
# 평범한 장

능형(稜形) 회귀 📌 [자료](data.csv)

- [x] 읽기

```{code-cell}
:caption: 머리글이 두 줄인 표
import pandas as pd
pd.DataFrame([[1, 2]], columns=pd.MultiIndex.from_product([["가"], ["a", "b"]]))
```
"""
FORMULAS = r"""# 수식

$\newcommand{\norm}[1]{\lVert #1 \rVert}$

해는 \(\lambda\)와 $\norm{w} \mbox{ and } \EE x$로
$$
w = b / 2
$$ (eq-half)
이고, 문장 속 $$v$$ 도 됩니다. $\eqref{eq-two}$은 {eq}`eq-half`는 다릅니다. [](eq-half)도 봅니다.

\begin{align}
u &= 1 \label{eq-two} \\
v &= 2
\end{align}

<center>가운데 $c^2$</center>

$$ a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p $$

```{math}
p = 1

q = 2
```

```{code-cell}
:tags: [remove-input]
from IPython.display import Latex, Markdown
from myst_nb import glue
glue("words", Markdown("붙인 $g$"), display=False)
Latex("값은 $d$입니다")
```

{glue:md}`words`

```{glue:md} words
```
"""
VALUES = r"""# 값

```{code-cell} ipython3
import numpy as np, pandas as pd
from myst_nb import glue
from sklearn.linear_model import Lasso
k, word = 18, "--a 'b' <i>*c*</i>"
glue("mean", np.float64(0.12345), display=False)
frame = pd.DataFrame({r"$\lambda$": [0.5], "<b>": ["$5 & $7"]})
Lasso().fit(np.eye(3), [1, 2, 3])
```

{{ k }}. {{ word }} {{ term }} {eval}`k + 2`은 {glue:text}`mean:.2f` <!-- {{ no }} -->

## {{ k }}개의 절

```{eval} frame
```

```{code-cell}
---
mystnb:
  figure:
    caption: "직선: {{ k }}"
    name: fig-line
  image:
    alt: 오르는 선
---
import matplotlib.pyplot as plt
plt.plot([1, 2]);
```

```{code-cell}
:caption: 자료
:label: tab-frame
frame
```

```{code-cell}
:tags: [raises-exception, remove-stderr, output_scroll]
import warnings; warnings.warn("조용히")
np.linalg.inv(np.ones((2, 2)))
```

{numref}`fig-line`는 {numref}`tab-frame`와 [그 절](#18개의-절)

```python
>>> k + 1
19
```
"""
BOXES = """\
# 상자

:::{admonition} 풀이
:class: dropdown
비밀 하나
:::

:::{note}
:class: dropdown
제목 없는 비밀
:::

:::{toggle}
비밀 둘
:::

:::{dropdown} 펼치기
비밀 셋
:::

:::{prf:theorem} 유일성
:label: only-one
해는 하나입니다.
:::

:::{prf:proof}
자명합니다.
:::

:::{exercise} 첫 문제
:label: first
{prf:ref}`only-one`를 쓰세요.
:::

:::{solution-start} first
:class: dropdown
:::

```{code-cell}
print("비밀", "넷")
```

:::{solution-end}
:::

::::{tab-set}
:::{tab-item} 하나
첫째 칸
:::
:::{tab-item} 둘
둘째 칸
:::
::::
"""
NOTEBOOK = new_notebook(
    cells=[
        new_code_cell("x = 6 * 7\nprint(x)", outputs=[new_output("stream", text="낡은 출력")]),
        new_markdown_cell("답은 {{ x }}이다.\n\n```{claim}\nx == 42\n```"),
        new_markdown_cell(":::{check} 공책-1\n두 배는?\n```pycon\n>>> 2 * 42\n84\n```\n:::"),
        new_markdown_cell("지운 칸", metadata={"tags": ["remove-cell"]}),
    ]
)


@pytest.fixture(scope="module")
def course(make_book):
    pages = {"plain.md": PLAIN, "formulas.md": FORMULAS, "values.md": VALUES, "boxes.md": BOXES}
    others = {"1주차.ipynb": json.dumps(NOTEBOOK), "data.csv": "1,2", "_config.yml": CONFIG}
    return build(make_book(pages | others))


def page(site, name):
    return BeautifulSoup((site / f"{name}.html").read_bytes(), "lxml")


def words(element):
    return " ".join(element.get_text().split())


def test_text_that_the_fonts_lack_stays_as_written(course):
    assert "능형(稜形) 회귀 📌" in words(page(course, "plain").article)


def test_a_page_loads_only_the_styles_that_it_uses(course):
    def sheets(name):
        links = page(course, name).select("link[rel=stylesheet]")
        return {link["href"].split("/")[-1].split("?")[0] for link in links}

    assert sheets("plain") == {"book.css"}
    assert {"boxes.css", "design.css"} <= sheets("boxes")


def test_tex_as_people_type_it_is_typeset(course):
    article = page(course, "formulas").article
    assert not {"$", "\\"} & set(words(article))
    assert [words(math) for math in article.select("span.math math")] == [
        "λ",
        "‖w‖ and 𝔼x",
        "c2",
        "d",
        "g",
        "g",
    ]
    assert len(article.select("div.math")) == 5
    assert not article.select("p div")
    assert len(article.select("mtr")) == 4
    assert "(2)는 (1)은 다릅니다. (1)도" in words(article)


def test_values_stay_text_whichever_way_they_come(course):
    article = page(course, "values").article
    assert "18. --a 'b' <i>*c*</i> 가을 학기 20은 0.12" in words(article)
    assert not article.select("ol, i, em")
    assert "그림 1은 표 2와 그 절" in words(article)


def test_outputs_look_like_the_books_own(course):
    article = page(course, "values").article
    for table in (tables := article.select("table")):
        assert [words(cell) for cell in table.select("th, td")] == [
            *("", "λ", "<b>"),
            *("0", "0.5", "$5 & $7"),
        ]
    assert [bool(table.caption) for table in tables] == [False, True]
    assert words(article.figcaption) == "그림 1 직선: 18"
    assert article.figure.img["alt"] == "오르는 선"
    shown = [words(output) for output in article.select(".cell_output")]
    assert shown[0] == "Lasso()"
    assert "Singular matrix" in shown[1]
    assert "UserWarning" not in shown[1]


def test_whatever_is_folded_stays_folded_on_the_page_and_in_its_notebook(course):
    article = page(course, "boxes").article
    folds = [fold.extract() for fold in article.select("details:not([open])")]
    assert [words(fold.summary) for fold in folds] == [
        "풀이",
        "참고",
        "펼쳐 보기",
        "펼치기",
        "연습문제 1 풀이",
    ]
    assert "비밀" not in words(article)
    assert "정리 1 (유일성) 해는 하나입니다. 증명 자명합니다." in words(article)
    assert "연습문제 1 (첫 문제) 정리 1을 쓰세요." in words(article)

    cells = json.loads((course / "boxes.ipynb").read_bytes())["cells"]
    text = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    assert text.count("<details>") == 5
    assert text.count("정리 1") == 2  # its title, and the link to it
    [solution] = [cell for cell in cells if cell["source"] == 'print("비밀", "넷")']
    assert solution["metadata"]["jupyter"] == {"source_hidden": True, "outputs_hidden": True}


def test_a_notebook_keeps_every_column_and_links_to_its_data(course):
    text = (course / "plain.ipynb").read_text(encoding="utf-8")
    assert "|  | 가 | 가 |" in text
    [address] = re.findall(r"\[자료\]\(<https://example.org/(.*?)>", text)
    assert (course / address).read_bytes() == b"1,2"


def test_a_notebook_runs_afresh_with_its_quotes_and_questions(course):
    article = page(course, "1주차").article
    assert words(article).startswith("1주차 x = 6 * 7 print(x) 42 답은 42이다.")
    assert article.select("[data-check='공책-1']")
    assert "지운 칸" not in words(article)


def test_what_is_untidy_is_listed_at_its_line(course):
    assert untidy_lines(course) == [
        "1주차.ipynb:1: this chapter has no heading, so its file's name is its title",
        "_config.yml:10: unknown config value 'made_up_option' in override, ignoring",
        "_config.yml:11: html_static_path entry '_static' does not exist",
        "formulas.md:18: this formula is too wide for a phone: break it",
    ]


def test_jupyter_books_own_starter_builds_as_it_comes(tmp_path):
    root = shutil.copytree(files("jupyter_book") / "book_template", tmp_path / "starter")
    site = build(root)
    assert "Markdown Files" in words(page(site, "intro").article)
    assert "Holdgraf" in words(page(site, "markdown").article)
    assert page(site, "notebooks").select(".cell_output img")
    assert words(page(site, "markdown-notebooks").select_one(".cell_output")) == "4"
    assert "notebooks.ipynb, cell 1:10: this picture has no alt text" in untidy_lines(site)
