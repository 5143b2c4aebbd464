"""What `_config.yml` says, checked, for use before Sphinx is up."""

import html
import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, cached_property
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator
from myst_parser.config.main import MdParserConfig

from shrinkage_book.errors import BookError, Problem, refuse
from shrinkage_book.source.markdown import completed
from shrinkage_book.source.yaml_file import YamlFile

EXTENSION = "shrinkage_book.extension"
DEFAULT_TIMEOUT = 30  # seconds, as in Jupyter Book
WEB_ADDRESS = re.compile(r"https?://[^/\s]")
INLINE_TAG = re.compile(r"</?(?:a|b|i|em|strong|span|small|sup|br)(?:\s[^<>]*)?/?>")
DEFAULT_SYNTAX = ["linkify", "tasklist"]  # Jupyter Book's, beside those that are always on

MAY_NOT_BE_EMPTY = [["sphinx"], ["repository"], ["latex"], ["exclude_patterns"]]  # in Jupyter Book

# The settings that change anything here. Of those marked *, so does all that they hold.
EFFECTIVE = [
    *("title", "author", "copyright", "logo", "only_build_toc_files", "exclude_patterns*"),
    *("bibtex_bibfiles*", "bibtex_reference_style", "parse*", "sphinx*", "repository*"),
    *("execute.timeout", "html.baseurl", "html.favicon", "html.use_multitoc_numbering"),
    *("html.use_repository_button", "launch_buttons.colab_url", "latex.use_jupyterbook_latex"),
]


class Settings(YamlFile):
    """Raises BookError if a setting is wrong."""

    def __init__(self, root: Path) -> None:
        super().__init__(root, "_config.yml")
        self._root = root
        refuse(self._malformed())
        refuse(self._dangling())

    @property
    def timeout(self) -> float | None:
        """Seconds that a cell or a doctest may take. None means no limit."""
        seconds = self.get("execute", "timeout", default=DEFAULT_TIMEOUT)
        return seconds if seconds > 0 else None

    @property
    def extensions(self) -> list[str]:
        return self.get("sphinx", "extra_extensions", default=[])

    @property
    def repository(self) -> str:
        address = self.get("repository", "url", default="")
        return address.rstrip("/").removesuffix(".git") if WEB_ADDRESS.match(address) else ""

    @property
    def colab_folder(self) -> str:
        """Colab opens notebooks from GitHub, where `publish` puts ours on the branch gh-pages."""
        colab = self.get("launch_buttons", "colab_url", default="").rstrip("/")
        project = self.repository.partition("://github.com/")[2]
        can_open = WEB_ADDRESS.match(colab) and project and self.get("html", "baseurl")
        return f"{colab}/github/{project}/blob/gh-pages/" if can_open else ""

    @cached_property
    def markdown(self) -> MdParserConfig:
        """The book's MyST settings."""
        given = self.get("parse", default={}) | self.get("sphinx", "config", default={})
        known = {f"myst_{name}" for name, *_ in MdParserConfig().as_triple()}
        values = {
            key[5:]: value for key, value in given.items() if key in known and value is not None
        }
        values.setdefault("enable_extensions", DEFAULT_SYNTAX)
        try:
            return completed(MdParserConfig(**values))
        except (TypeError, ValueError) as error:
            key = next((f"myst_{name}" for name in values if name in str(error)), "")
            section = ["parse"] if self.get("parse", key) else ["sphinx", "config"]
            raise BookError(self.problem([*section, key], str(error.args[0]))) from None

    def words(self, key: str) -> str:
        """A title or a name as plain text. Jupyter Book lets it hold HTML, such as a link."""
        text = str(self.get(key, default="")).replace("<br", " <br")
        return html.unescape(INLINE_TAG.sub("", text))

    def untidy(self) -> Iterator[Problem]:
        """Settings that change nothing, and the one without which `jupyter-book build` is blind."""
        if EXTENSION not in self.extensions:
            advice = f"add {EXTENSION} to sphinx: extra_extensions:"
            yield self.problem(
                ["sphinx"], f"`jupyter-book build` verifies nothing until you {advice}"
            )
        if self.get("launch_buttons", "colab_url") and not self.colab_folder:
            advice = "a Colab link needs html: baseurl:, and a repository: url: on GitHub"
            yield self.problem(["launch_buttons", "colab_url"], advice)
        names = [name.rstrip("*") for name in EFFECTIVE]
        wholes = tuple(f"{name[:-1]}." for name in EFFECTIVE if name.endswith("*"))
        listed: tuple[str, ...] = ()
        for path, line, _ in self.entries():
            name = ".".join(path)
            is_section = len(path) == 1 and isinstance(self.data.get(name), dict)
            if not (is_section or name in names or name.startswith((*wholes, *listed))):
                listed += (f"{name}.",)
                meant = "".join(
                    f". Did you mean {n}?" for n in get_close_matches(name, names, 1, 0.8)
                )
                yield Problem(self.name, line, f"{name} has no effect here{meant}")

    def _malformed(self) -> Iterator[Problem]:
        for error in _schema().iter_errors(self.data):
            if error.instance is not None or list(error.path) in MAY_NOT_BE_EMPTY:
                name = ": ".join(map(str, error.path))
                yield self.problem(error.path, f"{name}: {error.message}")

    def _dangling(self) -> Iterator[Problem]:
        address = self.get("html", "baseurl")
        if address and not WEB_ADDRESS.match(address):
            yield self.problem(["html", "baseurl"], f"baseurl starts with https://, not {address}")
        named: dict[tuple[Any, ...], str] = {
            key: self.get(*key) for key in [("logo",), ("html", "favicon")]
        }
        named |= {
            ("bibtex_bibfiles", i): f for i, f in enumerate(self.get("bibtex_bibfiles") or [])
        }
        for keys, file in named.items():
            if file and "://" not in file and not (self._root / file).is_file():
                yield self.problem(keys, f"there is no file {file}")
        for index, name in enumerate(self.extensions):
            if not find_spec(name.partition(".")[0]):
                yield self.problem(
                    ["sphinx", "extra_extensions", index], f"{name} is not installed"
                )


@cache
def _schema() -> Draft7Validator:
    return Draft7Validator(json.loads((files("jupyter_book") / "config_schema.json").read_bytes()))
