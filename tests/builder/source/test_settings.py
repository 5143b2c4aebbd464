import pytest

from shrinkage_book.errors import BookError
from shrinkage_book.source.contents import chapter_files
from shrinkage_book.source.settings import Settings

PARTS = "format: jb-book\nroot: a\nparts:\n- caption: 하나\n  chapters:\n  - file: b\n"
EXTENSION = "sphinx:\n  extra_extensions: [shrinkage_book.extension]\n"


@pytest.fixture
def folder(tmp_path):
    for name in ("a.md", "b.md", "c.ipynb"):
        (tmp_path / name).touch()

    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path

    return write


def test_chapters_are_markdown_or_notebooks(folder):
    assert chapter_files(folder("_toc.yml", PARTS + "  - file: c")) == ["a.md", "b.md", "c.ipynb"]


@pytest.mark.parametrize(
    ("more", "line", "cause"),
    [
        ("- caption: 둘\n  chapters:\n", 8, "nothing is listed"),
        ("- caption: 둘\n", 7, "chapters"),
        ("  - file: b.md\n", 7, "listed already, at line 6"),
        ("  - file: a\n", 7, "listed already, at line 2"),
        ("  - file: d\n", 7, "no d.md"),
        ("- file: c\n", 7, "chapters"),
        ("   - file: c\n", 7, "not valid YAML"),
        ("  - flie: c\n", 7, "does not contain"),
        ("  - file: c\n    titel: 셋\n", 8, "titel: does not belong"),
    ],
)
def test_wrong_contents_name_their_line(folder, more, line, cause):
    with pytest.raises(BookError, match=rf"^_toc\.yml:{line}: .*{cause}"):
        chapter_files(folder("_toc.yml", PARTS + more))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("html:\n  baseurl: example.org/course", 3, "https://"),
        ("execute:\n  timeout: soon", 3, "number"),
        ("logo: logo.png", 2, "no file logo.png"),
        ("bibtex_bibfiles:\n- a.md\n- refs.bib", 4, "no file refs.bib"),
        ("sphinx:\n  extra_extensions:\n  - sphinx_proff", 4, "not installed"),
        ("parse:\n  myst_enable_extensions: [amsmth]", 3, "amsmth"),
        ("sphinx:", 2, "sphinx"),
    ],
)
def test_a_wrong_setting_names_its_line(folder, text, line, cause):
    with pytest.raises(BookError, match=rf"^_config\.yml:{line}: .*{cause}"):
        _ = Settings(folder("_config.yml", f"title: 가\n{text}")).markdown


def test_a_setting_without_effect_is_listed(folder):
    text = "titel: 가\nhtml:\n  comments:\n    hypothesis: true\nlaunch_buttons:\n  colab_url: x\n"
    assert sorted(map(str, Settings(folder("_config.yml", text + EXTENSION)).untidy())) == [
        "_config.yml:1: titel has no effect here. Did you mean title?",
        "_config.yml:3: html.comments has no effect here",
        "_config.yml:6: a Colab link needs html: baseurl:, and a repository: url: on GitHub",
    ]


def test_a_book_without_the_extension_is_told_what_it_loses(folder):
    [problem] = Settings(folder("_config.yml", "title: 가")).untidy()
    assert "`jupyter-book build` verifies nothing" in problem.message


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ('<a href="https://example.org">통계학과</a> &amp; <b>수학과</b>', "통계학과 & 수학과"),
        ("통계학과<br/>수학과", "통계학과 수학과"),
        ("통계학과 <a@example.org>", "통계학과 <a@example.org>"),
    ],
)
def test_html_in_a_name_leaves_its_words(folder, written, shown):
    assert Settings(folder("_config.yml", f"author: {written}")).words("author") == shown
