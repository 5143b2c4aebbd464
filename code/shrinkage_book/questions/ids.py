"""Ids name the links and the saved progress of questions and exercises, so none may repeat."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from shrinkage_book.errors import Problem


class Identified(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def file(self) -> str: ...
    @property
    def line(self) -> int: ...


def duplicate_ids(kind: str, items: Iterable[Identified]) -> Iterator[Problem]:
    """Each item whose id, whatever its case, an earlier one has."""
    seen: dict[str, Identified] = {}
    for item in items:
        first = seen.setdefault(item.id.lower(), item)
        if first is not item:
            message = f"duplicate {kind} id {item.id}, first at {first.file}:{first.line}"
            yield Problem(item.file, item.line, message)
