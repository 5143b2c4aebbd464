"""The `shrinkage-book` command.

Each subcommand imports its own work, so that --help and a build with no change start at once.
"""

import atexit
import gc
import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from shrinkage_book.errors import BookError
from shrinkage_book.source.sources import SETTINGS


class Commands(click.Group):
    """Lists commands in the order of use, and reports failures without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        is_the_program = not args and "args" not in kwargs
        if is_the_program and sys.getfilesystemencoding() != "utf-8":  # never on Windows or macOS
            _restart_in_utf8()
        if is_the_program:
            atexit.register(gc.freeze)  # or leaving waits while Sphinx's trees are collected
        # Messages hold Hangul, which the locale's encoding may lack.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="surrogateescape")
        try:
            return super().main(*args, **kwargs)
        except (BookError, OSError) as error:
            click.echo(error, err=True)
            sys.exit(1)


def _restart_in_utf8() -> None:
    """Chapters run in UTF-8 mode, so a Hangul file name must mean the same file here."""
    command = [sys.executable, "-X", "utf8", "-P", "-m", "shrinkage_book", *sys.argv[1:]]
    os.execve(sys.executable, command, os.environ | {"PYTHONUTF8": "1"})


def _require_book(_context: click.Context, _parameter: click.Parameter, root: Path) -> Path:
    for name in SETTINGS:
        if not (root / name).is_file():
            raise click.BadParameter(
                f"{root} is not a book: it has no {name}. Start one with `shrinkage-book init DIR`."
            )
    return root


book_folder = click.argument(
    "root",
    metavar="[DIR]",
    default=".",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    callback=_require_book,
)
a_file = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="shrinkage")
def main() -> None:
    """Build, verify and publish the textbook on ridge, lasso and elastic net.

    DIR is the folder that holds _config.yml and _toc.yml; by default, the current one.

    \b
    A new course:
      shrinkage-book init my-course
      shrinkage-book serve my-course
    """


@main.command()
@click.argument("root", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(root: Path) -> None:
    """Write an editable copy of the book into DIR.

    DIR may exist already. No file in it is ever overwritten.
    """
    from shrinkage_book.commands.init import start_course

    for kept in start_course(root):
        click.echo(f"Kept your own {kept}.")
    click.echo(
        f"Wrote a copy of the book to {root}. In that folder:\n"
        "  _config.yml            set the title, author and site address\n"
        "  _toc.yml               add or drop chapters\n"
        "  shrinkage-book serve   preview while you edit"
    )


@main.command()
@book_folder
@click.option("--dry-run", is_flag=True, help="List what would change, and write nothing.")
def update(root: Path, dry_run: bool) -> None:
    """Bring the installed book's corrections into your copy.

    Untouched chapters are replaced and edited ones merged. Where you and the book changed the
    same sentence, both versions are written between marks and the exit status is 1.
    """
    from shrinkage_book.commands.update import update

    for line in update(root, dry_run=dry_run):
        click.echo(line)


@main.command()
@book_folder
@click.option("--clean", is_flag=True, help="Run every chapter again, changed or not.")
def build(root: Path, clean: bool) -> None:
    """Verify the book and write the site to DIR/_build/html.

    Runs the cells, claims and answers of whatever changed. If one fails, the last good site
    stays as it was and the exit status is 1.
    """
    from shrinkage_book.commands.build import build
    from shrinkage_book.outputs.handout import Handout
    from shrinkage_book.outputs.untidy import untidy_report

    site = build(root, clean=clean)
    click.echo(f"{untidy_report(site)}{Handout.of(site)}The site is ready: {site / 'index.html'}")


@main.command()
@book_folder
def fetch_python(root: Path) -> None:
    """Fetch the Python that runs in the pages, for the site to ship.

    Once for each book: 12 MB, by npm and pip. Without it, pages use Pyodide's public CDN.
    """
    from shrinkage_book.commands.fetch_python import fetch_python

    click.echo(f"Builds of this book now ship {fetch_python(root).name}.")


@main.command()
@book_folder
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def check(root: Path, as_json: bool) -> None:
    """Verify only the answers to the questions.

    Runs each question's doctest and no cell. The exit status is 1 if one fails.
    """
    from shrinkage_book.commands.check import check_book

    report = check_book(root)
    click.echo(report.to_json() if as_json else str(report))
    sys.exit(0 if report.ok else 1)


@main.command()
@book_folder
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on; 0 takes any free one.",
)
def serve(root: Path, port: int) -> None:
    """Preview the site, rebuilding and reloading on save.

    Only this computer can reach the preview. A failed build is shown over the page until you
    mend it. Stop with Ctrl+C.
    """
    from shrinkage_book.commands.serve import serve

    serve(root, port)


@main.command()
@book_folder
def pdf(root: Path) -> None:
    """Print the book, a worksheet and its key to DIR/_build/pdf.

    Builds the site first. Needs Chrome, Edge or Chromium.
    """
    from shrinkage_book.commands.pdf import print_pdfs

    click.echo("\n".join(print_pdfs(root)))


@main.command()
@book_folder
@click.option(
    "--question",
    "questions",
    metavar="ID[:POINTS]",
    multiple=True,
    help="A question to ask, for 10 points unless it names others. Repeat it, in order.",
)
@click.option("--file", type=a_file, help="Your own questions, in a chapter under DIR/private.")
@click.option("--forms", type=click.IntRange(min=1), help="How many forms to make; by default 1.")
@click.option("--roster", type=a_file, help="A CSV or Excel file: one form for each student.")
@click.option("--seed", help="A secret that decides the numbers; by default, a new one.")
@click.option("--title", help="By default, the heading of --file.")
def exam(root: Path, **order: Any) -> None:
    """Write exam papers, their key and LMS files to DIR/_build/exam.

    Each form has numbers of its own, verified as in a build. Builds the site first, and puts
    nothing of the exam on it. Needs Chrome, Edge or Chromium.

    \b
      shrinkage-book exam --question 1-2 --question 3-1:20 --forms 30
      shrinkage-book exam --file private/midterm.md --roster private/class.xlsx
    """
    if not (order["questions"] or order["file"]):
        raise click.UsageError("Name the questions with --question, or give a --file of them.")
    if order["forms"] and order["roster"]:
        raise click.UsageError("Give --forms or --roster, not both.")
    from shrinkage_book.commands.exam import Order, set_exam

    click.echo("\n".join(set_exam(root, Order(**order))))


@main.command()
@book_folder
@click.option("--push", is_flag=True, help="Also push the branch, which makes the site public.")
@click.option("--remote", default="origin", show_default=True, help="The git remote to push to.")
def publish(root: Path, push: bool, remote: str) -> None:
    """Verify from clean and commit the site to gh-pages.

    A failing book is refused. Your files and current branch are left alone, and nothing leaves
    this computer without --push.
    """
    from shrinkage_book.commands.publish import publish

    click.echo(publish(root, remote if push else None))
