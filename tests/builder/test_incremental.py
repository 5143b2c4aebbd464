"""After any edit, the site is the one that a build from nothing gives."""

import shutil

import pytest

from shrinkage_book.commands.build import build
from shrinkage_book.errors import BookError
from shrinkage_book.outputs.site.builder import SiteBuilder
from shrinkage_book.outputs.site.written import LastSite, Written
from shrinkage_book.proof import processes

TABLE = ":::{{table}} 표\n:name: {}\n| 가 |\n|---|\n| 1 |\n:::\n".format
BOOK = {
    "a.md": "# 가\n\n첫 문장.\n\n![점](dot.svg)\n\n(part)=\n## 절\n\n$$x$$ (eq-a)\n\n"
    + TABLE("tab-a")
    + "```{code-block} text\n:name: code-a\n:caption: 설명\n\nx\n```\n"
    + "```{code-cell}\nfrom myst_nb import glue\nglue('n', 1)\n```\n"
    + "```{bibliography}\n```\n",
    "b.md": "# 나\n\n{ref}`part`, {ref}`code-a`, {numref}`tab-b`, {eq}`eq-b`, "
    + "{glue:text}`a.md::n:d`, {cite}`first`\n\n$$y$$ (eq-b)\n\n"
    + TABLE("tab-b"),
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "refs.bib": "@book{first, author={Kim}, title={One}, publisher={P}, year={2001}}",
    "_config.yml": "title: 책\nbibtex_bibfiles: [refs.bib]",
}
# The file, the change, and whether b's page shows it.
EDITS = {
    "prose": ("a.md", "첫 문장.", "뷁 [고친](#part) 문장.\n\n새 문단.", False),
    "picture removed": ("a.md", "![점](dot.svg)", "", False),
    "picture redrawn": ("dot.svg", "/>", ' width="2"/>', False),
    "heading": ("a.md", "## 절", "## 마디", True),
    "caption": ("a.md", "설명", "고친 설명", True),
    "table added": ("a.md", "첫 문장.", TABLE("tab-new"), True),
    "equation added": ("a.md", "첫 문장.", "$$z$$ (eq-new)", True),
    "glued value": ("a.md", "'n', 1", "'n', 2", True),
    "reference": ("refs.bib", "2001", "2002", True),
    "title": ("_config.yml", "책", "교재", True),
}


def contents(site):
    return {f.relative_to(site): f.read_bytes() for f in site.rglob("*") if f.is_file()}


@pytest.fixture(scope="module")
def course(make_book):
    return make_book(BOOK)


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_leaves_nothing_stale(course, edit):
    for name, text in BOOK.items():
        if (course / name).read_text(encoding="utf-8") != text:
            (course / name).write_text(text, encoding="utf-8")
    other = build(course) / "b.html"
    before, written = other.read_bytes(), other.stat().st_mtime_ns

    name, old, new, shows_on_the_other = EDITS[edit]
    (course / name).write_text(BOOK[name].replace(old, new), encoding="utf-8")
    after = contents(build(course))
    assert (other.read_bytes() != before) == shows_on_the_other
    assert (other.stat().st_mtime_ns != written) == shows_on_the_other

    shutil.rmtree(course / "_build" / "html")
    shutil.rmtree(course / "_build" / ".doctrees")
    assert after == contents(build(course))


def test_pages_written_side_by_side_are_the_same_and_as_strictly_checked(make_book, monkeypatch):
    pages = {f"p{n}.md": f"# {n}\n\n![점](dot.svg) [첫 장](p0.md)" for n in range(8)}
    sites = []
    for cores in (1, 2):
        monkeypatch.setattr(processes, "cores", lambda cores=cores: cores)
        root = make_book(pages | {"dot.svg": BOOK["dot.svg"]})
        sites.append(contents(build(root)))
    assert sites[0] == sites[1]
    (root / "p5.md").write_text("# 다섯\n\n[어디](#nowhere)", encoding="utf-8")
    with pytest.raises(BookError, match=r"^p5\.md:3: .*nowhere"):
        build(root)


def test_a_page_that_was_changed_or_deleted_in_the_site_is_not_kept(tmp_path):
    draft, sources = tmp_path / "draft", dict.fromkeys(["kept", "changed", "deleted"], "source")
    draft.mkdir()
    for name in sources:
        (draft / name).write_bytes(b"page")
    last = LastSite(draft)
    last.replace_record({name: Written("source", {name: []}) for name in sources})
    site = draft.rename(tmp_path / "html")
    (site / "changed").write_bytes(b"another page")
    (site / "deleted").unlink()
    assert list(last.pages_made_from(sources)) == ["kept"]


def test_a_first_build_reads_a_page_while_a_later_one_runs(make_book, monkeypatch, tmp_path):
    flag, read_doc = tmp_path / "read", SiteBuilder.read_doc

    def noting(builder, name):
        read_doc(builder, name)
        flag.touch()

    monkeypatch.setattr(SiteBuilder, "read_doc", noting)
    cell = "```{{code-cell}}\n{}\n```\n".format
    waits = f"import os, time\nwhile not os.path.exists({str(flag)!r}): time.sleep(0.01)"
    question = ":::{check} q\n몇?\n```pycon\n>>> 1 + 1\n2\n```\n:::\n"
    root = make_book(
        {
            "a.md": "# 가\n" + cell("x = 1") * 3 + "```{again} q\n```\n",  # must wait for c
            "b.md": "# 나\n" + cell("x = 1") * 2,
            "c.md": "# 다\n" + cell(waits) + question,
            "_config.yml": "execute: {timeout: 30}",
        }
    )
    assert 'data-check="q"' in (build(root) / "a.html").read_text("utf-8")


def test_a_first_build_that_fails_late_forgets_the_pages_that_it_read(make_book):
    cell = "```{{code-cell}}\n{}\n```\n".format
    root = make_book({"a.md": "# 가\n[어디](#nowhere)\n" + cell("1") * 2, "b.md": cell("1 / 0")})
    with pytest.raises(BookError, match=r"^b\.md:2: .*ZeroDivisionError"):
        build(root)
    (root / "b.md").write_text("# 나", encoding="utf-8")
    with pytest.raises(BookError, match=r"^a\.md:2: .*nowhere"):
        build(root)
