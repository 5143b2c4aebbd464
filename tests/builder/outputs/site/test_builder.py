"""What the build writes for a small book, read without a browser."""

import io
import re
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont

from shrinkage_book.commands.build import build
from shrinkage_book.errors import BookError
from shrinkage_book.outputs.site import fonts
from shrinkage_book.outputs.site.builder import THEME

CHAPTER = r"""
# 첫 장과 $\lambda$

**라소(lasso)**는 **정확히 $0$**이고 **50%**가 *(작은)*값이며 값은**(0)**입니다. 2 * 3 * 가.

**똠**과 쀍과 ⊗, ($\hat w$)는 $x$ 다음 {term}`연성 문턱`과 {eq}`목적`입니다.

식 {eq}`목적`, 공식 {eq}`목적`, [문제 2](#나의-절), [이름이 꽤 긴 절](#나의-절)

$$\text{햏} = a \\ b$$ (목적)

:::{problem} 제목 & $x$
묻습니다.
:::

:::{clue}
돕습니다.
:::

:::{lesson}
배웁니다.
:::

## (1) 희소한 참값

## 요약

恐龍 🦕

## 요약

(나의-절)=
## Plain Words
"""

SETTINGS = """
title: 작은 책
author: <지은이>
copyright: "2027"
logo: logo.svg
html: {baseurl: "https://example.org/course/", use_repository_button: true}
repository: {url: "https://github.com/owner/course"}
launch_buttons: {colab_url: "https://colab.research.google.com"}
sphinx:
  extra_extensions: [shrinkage_book.extension]
  config: {language: ko}
"""


@pytest.fixture(scope="module")
def small(make_book):
    files = {
        "index.md": "# 표지\n\n[절](#나의-절)",
        "book/first.md": CHAPTER,
        "book/깊은 곳/용어.md": "# 용어\n\n```{glossary}\n연성 문턱\n  뜻입니다.\n```",
        "_static/mine.css": "p { color: teal }",
        "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
        "_config.yml": SETTINGS,
    }
    return build(make_book(files))


def read(page):
    return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def chapter(small):
    return read(small / "book" / "first.html")


def test_emphasis_works_beside_hangul(chapter):
    paragraph = chapter.article.p
    marked = [tag.get_text() for tag in paragraph.select("strong, em")]
    assert marked == ["라소(lasso)", "정확히 0", "50%", "(작은)", "(0)"]
    assert paragraph.get_text().endswith("2 * 3 * 가.")


def test_anchors_come_from_the_words_and_not_from_the_position(chapter):
    anchors = [section["id"] for section in chapter.select("section section")]
    assert anchors == ["1-희소한-참값", "요약", "요약-1", "plain-words"]
    assert chapter.select_one("div.math")["id"] == "equation-목적"
    assert chapter.select_one("a:has(.std-term)")["href"].endswith("#term-연성-문턱")


def test_every_link_and_asset_resolves_from_any_folder(small):
    pages = list(small.rglob("*.html"))
    assert len(pages) == 3
    for page in pages:
        for tag in read(page).select("[href], [src]"):
            if tag.get("href", "").startswith("https:"):
                continue
            file, _, anchor = unquote(tag.get("href") or tag["src"]).partition("#")
            target = page.parent / file.partition("?")[0] if file else page
            assert target.is_file(), (page, tag)
            assert not anchor or read(target).find(id=anchor), (page, tag)


def test_the_menu_marks_this_page_and_lists_its_sections(chapter):
    [current] = chapter.select("#site-menu [aria-current]")
    assert current.math
    assert len(current.parent.select(".sections a")) == 4


def test_the_parts_of_a_problem_are_labelled(chapter):
    titles = [title.get_text() for title in chapter.select(".admonition-title")]
    assert titles == ["문제 제목 & x", "생각의 실마리", "이 문제에서 배우는 것"]


def test_a_particle_is_tied_to_the_sign_before_it(chapter):
    tied = [tie.find_next(string=True)[0] for tie in chapter.select(".tie")]
    assert tied == ["는", "가", "값", "입", "는", "입"]


def test_a_short_link_and_an_equations_number_stay_on_one_line(chapter):
    unbroken = [part.get_text() for part in chapter.select(".whole")]
    assert unbroken == ["연성 문턱", "식 (1)", "문제 2"]


def test_a_formula_keeps_its_line_breaks(chapter):
    assert len(chapter.select("div.math mtr")) == 2


def test_only_our_files_and_the_instructors_are_published(small, chapter):
    theme = {file.name.removesuffix(".jinja") for file in (THEME / "static").iterdir()}
    extra = {file.name for file in (small / "_static").iterdir()} - theme
    assert extra == {"fonts", "previews", "search-index.js", "mine.css", "logo.svg"}
    sheets = [link["href"].partition("?")[0] for link in chapter.select("[rel=stylesheet]")]
    assert sheets == ["../_static/book.css", "../_static/mine.css"]


def test_fonts_hold_the_books_characters_and_few_others(small):
    def characters(name):
        return set(map(chr, TTFont(small / "_static" / "fonts" / f"{name}.woff").getBestCmap()))

    assert set("똠쀍햏채점") <= characters("BookSans-Regular")
    assert "뷁" not in characters("BookSans-Regular")
    assert characters("BookSans-Bold") & set("똠쀍") == {"똠"}
    assert set("𝑤𝜆⊗") <= characters("BookMath-Regular")


def test_subsets_do_not_use_the_reserved_name_and_travel_with_their_licences(small):
    font = TTFont(io.BytesIO(fonts.subset("BookSans-Bold", "가")))
    names = [font["name"].getDebugName(i) for i in (1, 4, 6)] + font["CFF "].cff.fontNames
    assert all(name.startswith("BookSans") for name in names)
    assert len(list(small.glob("_static/fonts/LICENSE*"))) == 3


def test_tex_mistakes_fail_with_their_place_every_time(make_book):
    root = make_book({"a.md": "# 가\n\n$\\lamda$\n\n$$\n\\frac{1}{\n$$"})
    for _ in range(2):
        with pytest.raises(BookError) as refusal:
            build(root)
        assert re.search(r"a\.md:3:.*\\lamda", str(refusal.value))
        assert re.search(r"a\.md:5:.*\\frac", str(refusal.value))


def test_characters_that_the_fonts_lack_are_left_to_the_readers_own(chapter):
    assert "恐龍 🦕" in chapter.article.get_text()


def test_the_frame_shows_the_authors_settings(small, chapter):
    assert (small / "book" / chapter.select_one(".bar .logo")["src"]).is_file()
    assert [part.text for part in chapter.select(".author, .byline")] == ["<지은이>"] * 2
    assert chapter.select_one(".copyright").text == "© 2027"
    links = {link.text: link["href"] for link in chapter.select(".downloads a")}
    assert links["저장소"] == "https://github.com/owner/course"
    assert links["Colab에서 열기"].endswith("/github/owner/course/blob/gh-pages/book/first.ipynb")
