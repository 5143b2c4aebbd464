"""A wrong book never builds: not on top of a good build, and not at the second try."""

import subprocess
import sys
from textwrap import dedent

import pytest

from shrinkage_book.commands.build import build
from shrinkage_book.errors import BookError

CELLS = """\
# 가

```{code-cell} python
from mine import half
```

절반은 {{ half }}입니다. [다음 장](#second)

```{claim}
half < 1
```

"""
QUESTION = """\
(second)=
# 나

:::{check} q-1
1의 절반은?

```pycon
>>> from mine import half
>>> half
0.5
```
:::

"""
NOTE = QUESTION.replace("{check}", "{note}").replace("0.5", "0.6")
MODULE = "import pathlib\nhalf = float(pathlib.Path(__file__).with_name('half.txt').read_text())\n"
GOOD = {"a.md": CELLS, "b.md": QUESTION, "code/mine.py": MODULE, "code/half.txt": "0.5"}


def plus(text):
    """The first chapter with more text, which starts at line 13."""
    return {"a.md": CELLS + dedent(text)}


def cell(code, options=":tags: []"):
    """The same for a cell, whose code starts at line 15."""
    return plus(f"```{{code-cell}} python\n{options}\n{code}\n```\n")


def question(old, new):
    return {"b.md": QUESTION.replace(old, new)}


def figure(label, options=":alt: 그림"):
    return cell(f"import matplotlib.pyplot as plt\nplt.xlabel({label!r})", options)


WRONG = {
    "wrong answer": (question("0.5", "0.6"), "b.md:9:", "q-1", "expected: 0.6", "got:      0.5"),
    "no doctest": (question("pycon", "text"), "b.md:4:", "q-1 has no doctest"),
    "skipped doctest": (question(">>> half", ">>> half  # doctest: +SKIP"), "b.md:9:", "skipped"),
    "empty doctest": (
        question(">>> from mine import half\n>>> half\n0.5\n", ""),
        "b.md:7:",
        "empty",
    ),
    "duplicate id": (plus(QUESTION.split("\n", 3)[3]), "b.md:4:", "duplicate", "a.md:13"),
    "mistyped question": (question("{check} q", "{check}q"), "b.md:4:", "no directive"),
    "open question": (question("```\n:::", "```"), "b.md:4:", "never closed"),
    "indented claim": (plus("가\n\n    ```{claim}\n    False\n    ```"), "a.md:15:", "as text"),
    "doctest warns": (
        question("from mine import half", "import numpy; half = 0.5; _ = numpy.log(0)"),
        "b.md:8:",
        "divide by zero",
    ),
    "silenced glyph": (
        cell(
            "import warnings, pylab; warnings.simplefilter('ignore'); pylab.title('ก')", ":alt: 가"
        ),
        "a.md:15:",
        "Glyph",
    ),
    "cell raises": (cell("x = 1\n1 / 0"), "a.md:16:", "ZeroDivisionError"),
    "bad syntax": (cell("x = 1\nx +"), "a.md:16:", "SyntaxError"),
    "last hidden cell": (cell("assert False", ":tags: [remove-cell]"), "a.md:15:", "Assertion"),
    "promised error": (cell("1", ":tags: [raises-exception]"), "a.md:1", "raises-exception"),
    "wrong example": (plus("```python\n>>> 1 + 1\n3\n```"), "a.md:14:", "gives 2, not 3"),
    "wrong example in a note": ({"b.md": NOTE}, "b.md:8:", "0.6"),
    "wrong example in a block": (plus("```{code-block} pycon\n>>> half\n2\n```"), "a.md:14:"),
    "wrong example in reST": (plus("```{eval-rst}\n>>> half\n2\n```"), "a.md:14:", "gives 0.5"),
    "TeX mistake": (plus("첫 줄\n둘째 줄 $\\frak$"), "a.md:14:", "TeX mistake"),
    "dead link below": (plus("첫 줄\n둘째 줄\n[어디](#nowhere)"), "a.md:15:", "nowhere"),
    "missing picture": (plus("가\n![그림](nowhere.png)"), "a.md:14:", "nowhere.png"),
    "dead equation": (plus("가\n{eq}`nowhere`"), "a.md:14:", "nowhere"),
    "unknown glue": (plus("가\n{glue:text}`nothing`"), "a.md:14:", "nothing"),
    "unknown eval": (plus("가\n{eval}`nothing`"), "a.md:14:", "not defined"),
    "claim from a cell": (
        cell("from IPython.display import Markdown\nMarkdown('```{claim}\\nFalse\\n```')"),
        "in the chapter itself",
    ),
    "TeX from a cell": (
        cell("from IPython.display import Markdown\nMarkdown(r'가 \\mu')"),
        "a.md:13:",
        "\\mu stands outside",
    ),
    "cell exits": (cell("raise SystemExit"), "a.md:15:", "SystemExit"),
    "cell kills Python": (cell("import os; os._exit(0)"), "a.md:15:", "ended the Python"),
    "cell warns": (cell("import numpy; numpy.log(0)"), "a.md:15:", "divide by zero"),
    "cell leaves a file": (cell("open('note.txt', 'w')"), "a.md:15:", "cannot write note.txt"),
    "nested cell": (plus(":::{note}\n```{code-cell}\n1\n```\n:::"), "a.md:14:", "top level"),
    "failed claim": (plus("```{claim}\nhalf > 0\nhalf > 1\n```"), "a.md:15:", "half is 0.5"),
    "unknown name": (plus("값은\n${{ haf:.1f }}$"), "a.md:14:", "'haf' is not defined"),
    "name of another page": ({"b.md": QUESTION + "{{ half }}"}, "b.md:14:", "not defined"),
    "NaN": (plus("{{ float('nan') }}"), "a.md:13:", "NaN"),
    "dead link": (plus("[어디](#nowhere)"), "a.md:13:", "nowhere"),
    "dead number": (plus("{numref}`nowhere`"), "a.md:13:", "nowhere"),
    "dead link in a question": (question("절반은?", "[절반](#nowhere)"), "b.md:5:", "nowhere"),
    "link killed from afar": (question("(second)=", ""), "a.md:7:", "second"),
    "unknown repeat": (plus("```{again} q-2\n```"), "a.md:13:", "no question q-2"),
    "unknown directive": (plus("```{chek} q-2\n```"), "a.md:13:", "chek"),
    "missing glyph": (figure("漢字ก"), "a.md:15:", "Glyph"),
    "missing glyph in a formula": (figure("$ก$"), "a.md:15:", "glyph"),
    "alt without figure": (cell("1", ":alt: 그림"), "a.md:13:", "no figure"),
    "edited module": ({"code/mine.py": MODULE + "half = 2"}, "a.md:10:", "b.md:9:"),
    "edited data": ({"code/half.txt": "1.5"}, "a.md:10:", "got:      1.5"),
    "CP949": ({"b.md": QUESTION.encode("cp949")}, "b.md:2:", "Save it as UTF-8"),
    "missing chapter": ({"_toc.yml": "format: jb-book\nroot: c"}, "_toc.yml:", "no c.md"),
}


@pytest.fixture(scope="module")
def course(make_book):
    return make_book(GOOD)


@pytest.fixture
def spoil(course):
    """Edits the book after a good build, and puts it back afterwards."""
    build(course)
    saved = {}

    def write(files):
        for name, content in files.items():
            saved[name] = (course / name).read_bytes()
            (course / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    yield write
    for name, content in saved.items():
        (course / name).write_bytes(content)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("fault", WRONG)
def test_the_build_fails_twice_and_keeps_the_last_site(course, spoil, fault):
    files, *expected = WRONG[fault]
    site = contents(course / "_build" / "html")
    spoil(files)
    for _ in range(2):
        with pytest.raises(BookError) as failure:
            build(course)
        assert [text for text in expected if text not in str(failure.value)] == [], failure.value
    assert contents(course / "_build" / "html") == site


def test_code_that_runs_too_long_is_stopped(make_book):
    forever = "import time; time.sleep(600)"
    slow = cell(forever, ":tags: [remove-cell]") | question("from mine import half", forever)
    root = make_book(GOOD | slow | {"_config.yml": "execute:\n  timeout: 1"})
    with pytest.raises(BookError) as failure:
        build(root)
    assert "a.md:15: the cell ran longer than 1 seconds" in str(failure.value)
    assert "b.md:8: question q-1: its doctest ran longer" in str(failure.value)


def test_python_may_not_skip_assertions(make_book):
    command = [sys.executable, "-O", "-m", "shrinkage_book", "build", make_book(GOOD)]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 1
    assert "skip every assert" in run.stderr


@pytest.mark.parametrize(
    ("directive", "part", "cause"),
    [
        ("include", QUESTION, "part.txt:4: .* in the chapter itself"),
        ("include", "```python\n>>> 1 + 1\n3\n```", "gives 2, not 3"),
        ("literalinclude", ">>> 1 + 1\n3", "gives 2, not 3"),
    ],
)
def test_an_included_file_cannot_escape_verification(make_book, directive, part, cause):
    root = make_book({"a.md": f"# 가\n```{{{directive}}} part.txt\n```", "part.txt": part})
    with pytest.raises(BookError, match=rf"(?s)^a\.md:2: .*{cause}"):
        build(root)


@pytest.mark.parametrize("fault", ["last hidden cell", "unknown directive"])
def test_plain_jupyter_book_is_as_strict(course, spoil, fault):
    files, *expected = WRONG[fault]
    spoil(files)
    script = "from jupyter_book.cli.main import main; main()"
    for _ in range(2):
        command = [sys.executable, "-c", script, "build", course]
        run = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert run.returncode != 0
        assert all(text in run.stderr for text in expected)
        assert "Traceback" not in run.stderr
