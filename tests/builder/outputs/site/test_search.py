"""Searching the real book, and another author's."""

import re
from functools import cache
from pathlib import Path

import pytest
from lxml import html

from shrinkage_book.commands.build import build

QUERIES = Path(__file__).with_name("queries.tsv").read_text(encoding="utf-8").splitlines()
RESULTS = ".search li a"


def searcher(browser, site):
    page = browser.new_page()
    for script in ("search-index.js", "search.js"):
        page.add_script_tag(path=site / "_static" / script)
    page.evaluate("() => { window.search = searchIn(SEARCH_INDEX) }")
    return lambda query: page.evaluate("query => search(query)", query)


@pytest.fixture(scope="module")
def search(browser, site):
    return searcher(browser, site)


@pytest.fixture(scope="module")
def find(search):
    """The names of the pages of a query's results, best first."""
    return lambda query: [Path(result["url"]).stem for result in search(query)]


@cache
def read(page):
    return html.parse(page)


def passage(site, address):
    """The element at PAGE#ANCHOR, or the file for a page's opening."""
    name, _, anchor = address.partition("#")
    page = site / "book" / f"{name}.html"
    if not anchor:
        return page
    found = read(page).xpath("//*[@id = $anchor]", anchor=anchor)
    assert found, f"the book no longer has {address}: rename it in queries.tsv"
    return found[0].getparent() if found[0].tag == "span" else found[0]


def answers(site, result, wanted):
    found = passage(site, f"{Path(result['url']).stem}#{result['anchor']}")
    is_section = getattr(found, "tag", None) == "section"
    return found in wanted or (is_section and any(s in wanted for s in found.iterancestors()))


def count_found(site, search, half):
    """How many of a set's queries have their passage among the first three results."""
    rows = [row.split("\t")[1:] for row in QUERIES if row.startswith(half)]
    found = 0
    for query, addresses in rows:
        wanted = [passage(site, address) for address in addresses.split()]
        if "{number}" in query:
            label = wanted[0].xpath("string(.//*[@class = 'caption-number' or @class = 'eqno'])")
            query = query.format(number=re.search(r"\d+", label)[0])
        found += any(answers(site, result, wanted) for result in search(query)[:3])
    print(f"{half}: {found} of {len(rows)}")
    return found


@pytest.mark.parametrize(
    ("half", "floor"), [("tuning", 45), ("held-out", 45), ("second-tuning", 90), ("extra", 90)]
)
def test_nine_queries_in_ten_find_their_passage(site, search, half, floor):
    assert count_found(site, search, half) >= floor


@pytest.mark.parametrize(("half", "floor"), [("second-held-out", 88), ("freer", 193)])
def test_queries_still_short_of_nine_in_ten_keep_their_floor(site, search, half, floor):
    assert count_found(site, search, half) >= floor


@pytest.mark.parametrize(
    ("queries", "best"),
    [
        (
            ["라소", "라소는", "라쏘", "라쏘를", "LASSO", "ｌａｓｓｏ", "\u1105\u1161\u1109\u1169"],
            "two-penalties",
        ),
        (["릿지", "능형", "능형 회귀", "리지", "ridge"], "two-penalties"),
        (["엘라스틱넷", "엘라스틱 넷의", "elastic net"], "elastic-net"),
        (["교차검증", "교차 검증으로", "cross validation"], "choosing-lambda"),
        (["근위 경사법", "근위경사법이란?", "ISTA"], "proximal-gradient"),
        (["정규화 경로", "정규화경로에서는", "regularization path"], "regularization-path"),
        (["라소 자유도", "라쏘자유도"], "lasso-degrees-of-freedom"),
        (["안정성 선택", "stability selection"], "in-practice"),
        (["열미분", "열경사", "subgradient"], "no-closed-form"),
        (["SCAD", "scad는"], "reducing-bias"),
    ],
)
def test_every_spelling_finds_the_same_pages_with_the_best_first(find, queries, best):
    first, *others = map(find, queries)
    assert first[0] == best
    assert others == [first] * len(others)


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("기하", "geometry"),
        ("마름모를", "geometry"),
        ("정칙화 경로", "regularization-path"),
        ("당뇨병", "lab-real-data"),
        ("cp949", "lab-your-table"),
        ("glmnet", "conversions"),
        ("겹은", "choosing-lambda"),
        ("좌표하강법", "elastic-net"),
        ("확인 3-2", "geometry"),
        ("lasso()", "reference"),
        ("프록시멀 그래디언트", "proximal-gradient"),
        ("Zou and Hastie 2005", "bibliography"),
        ("ryckrjawmd", "choosing-lambda"),  # 교차검증, with the keyboard left in English
        ("교차검ㅈ", "choosing-lambda"),
        ("상수항", "prerequisites"),  # the thesaurus leads to a term, and that to its section
    ],
)
def test_the_best_page_comes_first(find, query, best):
    assert find(query)[0] == best


@pytest.mark.parametrize(
    "query",
    [
        "",
        " ",
        "뷁뷁",
        "사과",
        "바나나",
        "qzxv",
        "라소 뷁뷁",
        ".*",
        "뷁[\\",
        "고양이",
        "오늘 점심 뭐 먹지",
        "김치찌개 만드는 방법",
        "hello world",
        "singing",
        "ㅋㅋㅋ",
        "메모리",  # has the consonants of Mallows
        "로지스틱",  # and this those of elastic
        "테니스",
        "축구 경기 일정",
        "사과" + "으로" * 38 + "뷁",
    ],
)
def test_nonsense_finds_nothing(find, query):
    assert find(query) == []


OTHER_BOOK = {
    "index.md": "# 생물학\n\n따라 소개하고 버리지 않는 distance 교차검증은 고윳값",
    "cell.md": r"""
        # 세포

        (mitochondria)=
        ## 미토콘드리아

        미토콘드리아는 양분을 태워 에너지를 만듭니다. 미토콘드리아의 막은 두 겹입니다.
        광합성과 반대입니다.

        ## 엽록체

        잎이 푸른 까닭은 엽록소가 초록빛을 되쏘기 때문입니다. 그늘에서는 자라기 어렵습니다.
        $C_4$ 식물은 양지가 낫습니다. 막이 상하면 **광합성**이 멈춥니다.

        FILLER

        빛의 세기 $\frac{1}{2}(w-b)^2$에서 <b>포화</b> `<img src=x>` 합니다.

        <details><summary>도움말</summary><p>틸라코이드는 비밀입니다.</p></details>

        ```{dropdown} 풀이
        스트로마도 비밀입니다.
        ```

        ````{check} 1
        미토콘드리아의 막은 몇 겹입니까?

        ```pycon
        >>> print("겹:", 40 + 2)
        겹: 42
        ```

        크리스타가 비밀입니다.
        ````
    """.replace("FILLER", "\n\n        ".join(["채우는 문단입니다."] * 40)),
    "terms.md": """
        # 용어

        ```{glossary}
        릿지
        리지
          뜻

        근위 경사법
        ISTA
          뜻

        사립체
          세포의 발전소입니다({ref}`본문 <mitochondria>`).
        ```
    """,
}


@pytest.fixture(scope="module")
def other_site(make_book):
    return build(make_book(OTHER_BOOK))


@pytest.fixture(scope="module")
def other_search(browser, other_site):
    return searcher(browser, other_site)


def test_a_match_does_not_straddle_or_sit_inside_other_words(other_search):
    queries = ["라소", "릿지", "리지", "ISTA", "검증", "소개", "고유값"]
    found = [q for q in queries if "index.html" in [result["url"] for result in other_search(q)]]
    assert found == ["검증", "소개", "고유값"]


@pytest.mark.parametrize(
    ("query", "anchor"),
    [
        ("에너지는 어디서 만들어요?", "미토콘드리아"),
        ("미토콘드리아 막", "미토콘드리아"),
        ("미토콘드리야", "미토콘드리아"),
        ("잎은 왜 푸른가요", "엽록체"),
        ("만드나요", "미토콘드리아"),  # 만들다 drops its ㄹ
        ("어려워요", "엽록체"),
        ("어디가 나아요", "엽록체"),
        ("멈춰버리나요", "엽록체"),
        ("힘든가요", "엽록체"),  # the thesaurus has it beside 어렵다
        ("C4", "엽록체"),
        ("stopping", "엽록체"),
        ("광합성", "엽록체"),  # where it is bold
    ],
)
def test_another_authors_book_needs_no_glossary(other_search, query, anchor):
    assert other_search(query)[0]["anchor"] == anchor


def test_a_definitions_words_also_find_the_section_that_it_links_to(other_search):
    assert {result["title"] for result in other_search("발전소")} == {"사립체", "미토콘드리아"}


def test_nothing_folded_is_quoted(other_search):
    for query in ["틸라코이드", "스트로마", "확인 1"]:
        results = other_search(query)
        assert results
        assert not re.search("비밀|42", str(results))
    assert other_search("크리스타") == other_search("42") == []


def test_no_answer_of_the_book_is_in_the_index(site):
    index = (site / "_static" / "search-index.js").read_text(encoding="utf-8")
    folded, shown = set(), ""
    for file in (site / "book").glob("*.html"):
        page = html.parse(file)
        folded.update(text for text in page.xpath("//details//p/text()") if len(text) > 20)
        shown += "".join(page.xpath("//article//text()[not(ancestor::details)]"))
    assert len(folded) > 50
    assert [text for text in folded if text in index and text not in shown] == []


def test_the_box_loads_its_index_on_use_and_lands_on_the_match(tab, locate, other_site):
    tab.open(f"{locate(other_site)}/index.html")
    assert tab.run("typeof SEARCH_INDEX") == "undefined"
    tab.press("/")
    tab.fill(".search input", "세기가")
    tab.wait("document.querySelector('.search mark')?.textContent === '세기'")
    assert tab.texts(".search small sup") == ["2"]
    assert tab.texts(".search small") == ["빛의 세기 (1/2)(w−b)2에서 포화 <img src=x> 합니다."]

    tab.fill(".search input", "뷁")  # as if half typed: the results stay for a moment
    assert tab.texts(RESULTS)
    tab.wait("document.querySelector('.search [role=status]').textContent.includes('없습니다')")
    assert not tab.texts(RESULTS)

    tab.fill(".search input", "세기가")
    tab.wait("s => document.querySelector(s)", RESULTS)
    tab.press("ArrowDown")
    tab.press("Enter")
    tab.wait("""() => {
        const {top, bottom} = document.querySelector("article mark").getBoundingClientRect();
        return top > 52 && bottom < innerHeight;
    }""")
    assert tab.texts("article mark") == ["세기"]
    assert tab.run("[location.search, decodeURI(location.hash)]") == ["", "#엽록체"]
