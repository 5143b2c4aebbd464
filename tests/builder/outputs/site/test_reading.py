"""The theme's controls, used as a reader would."""

import code
import contextlib
import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from shrinkage_book.commands.build import build
from shrinkage_book.rendering.mathml import to_mathml


@pytest.fixture
def chapter(site):
    return site / "book" / "two-penalties.html"


def test_the_menu_works_without_scripts(site, open_page):
    page = open_page(site / "index.html", java_script_enabled=False, has_touch=True)
    page.wait_for_url("**/book/index.html")
    link = page.locator('#site-menu a[href="glossary.html"]')
    expect(link).to_be_hidden()
    page.get_by_role("button", name="차례", exact=True).tap()
    link.tap()
    expect(page.locator("h1")).to_have_text("용어집")


def test_the_menu_works_on_a_phone_and_a_turning_tablet(tab, locate, site):
    tab.open(f"{locate(site)}/book/two-penalties.html")
    tab.press("Tab")
    assert tab.run("document.activeElement.textContent") == "본문으로 건너뛰기"
    tab.press("Enter")
    tab.wait("document.activeElement.matches('main')")
    assert not tab.shows("#site-menu")

    theme_switch = (335, 26)
    tab.click(".open-menu")
    tab.point(*theme_switch, click=True)
    assert not tab.shows("#site-menu")
    assert tab.run("document.documentElement.dataset.theme") == ""

    tab.click(".open-menu")
    tab.click('.sections a[href="#풀이"]')
    assert not tab.shows("#site-menu")
    tab.wait("Math.abs(document.querySelector('#풀이 > h2').getBoundingClientRect().y - 100) < 48")

    tab.click(".open-menu")
    tab.resize(1100, 740)
    tab.wait("document.elementFromPoint(700, 400).closest('main')")
    tab.click('#site-menu a[href="glossary.html"]')
    tab.wait("document.querySelector('h1').textContent === '용어집'")


DARK = "getComputedStyle(document.body).backgroundColor === 'rgb(23, 25, 28)'"


def turn_the_page(tab):
    address = tab.run("document.querySelector('[rel=next]').pathname")
    tab.click("[rel=next]")
    tab.wait("to => location.pathname === to && document.readyState === 'complete'", address)


@pytest.mark.parametrize("locate", ["http"], indirect=True)
@pytest.mark.parametrize("tab", ["firefox", "webkit"], indirect=True)
def test_the_theme_survives_the_back_forward_cache(tab, locate, site):
    tab.open(f"{locate(site)}/book/bibliography.html")
    tab.run("window.cached = true")
    turn_the_page(tab)
    tab.click(".switch-theme")
    tab.back()
    assert tab.run("window.cached"), "the page was loaded anew, so this test shows nothing"
    tab.wait(DARK)


@pytest.mark.parametrize("locate", ["file"], indirect=True)
def test_from_disk_the_theme_follows_the_reader_and_no_link_shows_json(tab, locate, site):
    tab.open(f"{locate(site)}/book/bibliography.html")
    tab.click(".switch-theme")
    turn_the_page(tab)
    assert tab.run(f"[{DARK}, location.search]") == [True, ""]
    assert tab.texts("[download][href$='.zip']") and not tab.texts("[download][href$='.ipynb']")


def test_the_theme_needs_nothing_newer_than_ios_16(site):
    newer = r"light-dark\(|popover|scripting:|URL\.parse|checkVisibility|withResolvers|groupBy"
    for file in [*site.glob("_static/*.css"), *site.glob("_static/*.js"), site / "book/index.html"]:
        source = re.sub(r"(?s)/\*.*?\*/", "", file.read_text(encoding="utf-8"))
        assert not re.findall(newer, source), file.name


def test_a_figure_is_legible_under_forced_dark_mode(browser, chapter):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    page.emulate_media(color_scheme="light")
    page.goto(chapter.as_uri())
    assert np.median(shades(page.locator("h1").screenshot())) < 60, "the page is not darkened"
    figure = shades(page.locator(".panels img:visible").first.screenshot())
    assert np.median(figure) > 200 and figure.min() < 80


def shades(picture):
    return np.array(Image.open(io.BytesIO(picture)).convert("L"), dtype=int)


def test_a_desktop_shows_the_menu_without_its_button(chapter, open_page):
    page = open_page(chapter, width=1280)
    expect(page.locator("[aria-current=page]")).to_be_in_viewport()
    expect(page.locator(".open-menu")).to_be_hidden()


def test_dark_follows_the_system_until_switched_and_never_prints(chapter, open_page):
    page = open_page(chapter, color_scheme="dark")
    figure = page.locator(".panels img").first

    def expect_dark(dark):
        paper = "rgb(23, 25, 28)" if dark else "rgb(255, 255, 255)"
        expect(page.locator("body")).to_have_css("background-color", paper)
        expect(figure).to_have_css("filter", "invert(1) hue-rotate(180deg)" if dark else "none")

    expect_dark(True)
    page.get_by_role("button", name="어두운 화면").click()
    page.reload()
    expect_dark(False)
    page.emulate_media(color_scheme="light")
    page.get_by_role("button", name="어두운 화면").click()
    expect_dark(True)
    page.emulate_media(media="print")
    expect_dark(False)


def test_answers_are_reachable_without_scripts_and_open_in_print(chapter, open_page):
    page = open_page(chapter, java_script_enabled=False)
    first, last = page.locator(".check-values").first, page.locator(".check-values").last
    expect(first).to_be_hidden()
    page.locator(".check-answer summary").first.click()
    expect(first).to_be_visible()
    assert not last.evaluate("answer => answer.checkVisibility()")
    page.emulate_media(media="print")
    assert last.evaluate("answer => answer.checkVisibility()")


@pytest.mark.parametrize("before", [None, "delete Navigator.prototype.clipboard"])
def test_a_copied_doctest_runs_at_pythons_prompt(chapter, open_page, before):
    page = open_page(chapter, before=before)
    check = page.locator('[data-check="1-2"]')
    doctest = ">>> for x in (1, 2):\n...     print(x)\n1\n2\n>>> print('가')\n가\n"
    check.locator("pre").evaluate("(pre, text) => pre.textContent = text", doctest)
    check.locator(".check-answer > summary").click()
    check.get_by_role("button", name="복사").click()
    expect(check.locator(".copy")).to_have_text("복사했습니다")
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+v")

    console = code.InteractiveConsole()
    with contextlib.redirect_stdout(io.StringIO()) as output:
        for line in page.locator("textarea").input_value().splitlines():
            console.push(line)
    assert output.getvalue() == "1\n2\n가\n"


def test_a_wide_table_says_that_it_scrolls_and_takes_the_keyboard(chapter, open_page):
    page = open_page(chapter, width=1280)
    table = page.locator(".table").first
    cue = "table => getComputedStyle(table, '::after').content"
    assert table.evaluate(cue) == "none"
    table.locator("table").evaluate("table => table.style.width = '2000px'")
    expect(table.locator(".scroll").first).to_have_attribute("tabindex", "0")
    assert "밀어" in table.evaluate(cue)


def test_nothing_that_an_author_writes_widens_the_page(make_book, open_page):
    total = " + ".join(f"x_{i}" for i in range(30))
    word, row = "w" * 90, "<td>1234567890</td>" * 12
    source = f"""
        # {word}

        ${total}$입니다. https://example.org/{word} `{word}` 각주[^a]

        $$ {total} $$ (sum)

        | 가 | 나 |
        |---|---|
        | {word} | ${total}$ |

        ```{{code-cell}} python
        from IPython.display import HTML
        print("{word}")
        HTML("<table><tr>{row}</tr></table>")
        ```

        [^a]: {word}
    """
    page = open_page(build(make_book({"index.md": source})) / "index.html")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for box in ("p .long", "div.math .scroll", ".table .scroll", ".text_html", ".output pre"):
        expect(page.locator(box).first).to_have_attribute("tabindex", "0")


def show_formula(tab, chapter, tex):
    tab.open(chapter.with_name("bibliography.html"))
    markup = f'<div class="math" style="font-size: 60px">{to_mathml(tex, display=True)}</div>'
    tab.run("html => { document.querySelector('main').innerHTML = html }", markup)
    tab.run("document.body.offsetHeight, document.fonts.ready.then(() => null)")


def ink(tab, selector, folder):
    """For each part, which rows of the screen it paints."""
    tab.screenshot(folder / "screen.png")
    dark = shades((folder / "screen.png").read_bytes())[60:600] < 140
    sides = tab.run(
        """s => [...document.querySelectorAll(s)].map(part => part.getBoundingClientRect())
            .map(({left, right}) => [left + 1, right - 1].map(Math.round))""",
        selector,
    )
    return [np.flatnonzero(dark[:, left:right].any(axis=1)) for left, right in sides]


def test_big_brackets_grow_alike_inside_aligned(tab, chapter, tmp_path):
    show_formula(tab, chapter, r"\begin{aligned} &\Bigl( x \Bigr)^2 \end{aligned}")
    left, right = ink(tab, "main mo", tmp_path)
    assert len(left) > 90
    assert [right[0], right[-1]] == pytest.approx([left[0], left[-1]], abs=2)


def test_a_sum_has_room_and_a_root_or_a_degree_takes_no_more_than_it_needs(tab, chapter, tmp_path):
    show_formula(tab, chapter, r"K \sum_{k=1}^K \sqrt{(x)} \, 1^\circ")
    letter, limit, degree, root = tab.run(
        """() => ["math > mi", "munderover > mrow", "msup", "msqrt"]
            .map(part => document.querySelector(`main ${part}`).getBoundingClientRect())"""
    )
    assert limit["left"] - letter["right"] > 6
    assert root["height"] < 100
    assert degree["width"] < 65


def test_a_hat_sits_just_above_its_letter(tab, chapter, tmp_path):
    show_formula(tab, chapter, r"\hat w \quad \hat\beta \quad \hat X")
    gaps = [np.diff(rows).max() - 1 for rows in ink(tab, "main math > :not(mspace)", tmp_path)]
    assert len(gaps) == 3 and all(1 <= gap <= 15 for gap in gaps), gaps


def test_sized_pictures_and_headings_of_other_authors_look_at_home(chapter, open_page):
    page = open_page(chapter, width=360)
    shape, space, is_plain = page.locator("article").evaluate("""article => {
        const drawing = document.createElement("canvas").toDataURL();  // 300 by 150
        article.insertAdjacentHTML("beforeend", `<section><h1><a class="toc-backref" href="#">가</a>
            </h1><img src="${drawing}" style="width: 900px; height: 450px"></section>`);
        const [heading, link, image] = article.lastElementChild.querySelectorAll("*");
        const [outer, inner] = [heading, link].map(part => getComputedStyle(part));
        return image.decode().then(() =>
            [image.width / image.height, parseFloat(outer.marginTop), outer.color === inner.color]);
    }""")
    assert (shape, space > 30, is_plain) == (pytest.approx(2, abs=0.02), True, True)
