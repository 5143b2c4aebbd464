"""What a page shows of a cell's outputs."""

import re
from itertools import groupby
from typing import Any

from shrinkage_book.runtime.outputs import MARKDOWN, SVG, Output, payloads

# Of the forms that an output offers, the page shows the first one listed here.
PREFERRED = [SVG, MARKDOWN, "text/html", "text/latex", "image/png", "image/jpeg", "image/gif"]
UNSHOWN_GLUE = "application/papermill.record/"  # myst-nb's prefix for glue(..., display=False)

NUMPY_SCALAR = re.compile(r"np\.(?:float|int|uint|str_|bool)\w*\((.*)\)")


def shown_outputs(outputs: list[Output]) -> list[Output]:
    """One form of each output, and one block for each run of printed text."""
    has_figure = any(SVG in output.get("data", {}) for output in outputs)
    shown: list[Output] = []
    for stream, group in groupby(outputs, key=lambda output: output.get("name")):
        if stream:
            text = "".join(output["text"] for output in group)
            shown.append({"output_type": "stream", "name": stream, "text": _as_on_screen(text)})
            continue
        for output in group:
            if output["output_type"] == "error":
                shown.append(output)
            elif (data := _best_form(output["data"])) and not (has_figure and _is_echo(output)):
                shown.append({"output_type": "display_data", "data": data, "metadata": {}})
    return shown


def split_glued(outputs: list[Output]) -> tuple[list[Output], list[Output]]:
    """The outputs that the cell displayed, and the values that it glued."""
    displayed, glued = [], []
    for output in outputs:
        scrap = output.get("metadata", {}).get("scrapbook")
        if not (scrap and scrap["mime_prefix"]):
            displayed.append(output)
        if scrap:
            forms = {kind.removeprefix(UNSHOWN_GLUE): data for kind, data in output["data"].items()}
            forms["text/plain"] = NUMPY_SCALAR.sub(r"\1", forms.get("text/plain", ""))
            kept = _best_form(forms) | {"text/plain": forms["text/plain"]}
            glued.append(
                {
                    "output_type": "display_data",
                    "data": {UNSHOWN_GLUE + kind: data for kind, data in kept.items()},
                    "metadata": {"scrapbook": scrap | {"mime_prefix": UNSHOWN_GLUE}},
                }
            )
    return displayed, glued


def markdown_in(displayed: list[Output], glued: list[Output]) -> list[str]:
    """The Markdown that a cell shows, or keeps to be pasted."""
    return payloads(shown_outputs(displayed), MARKDOWN) + payloads(glued, UNSHOWN_GLUE + MARKDOWN)


def _best_form(data: dict[str, Any]) -> dict[str, Any]:
    forms = dict(data)
    # scikit-learn's diagram of a model has a theme of its own.
    if "sk-top-container" in forms.get("text/html", ""):
        del forms["text/html"]
    # myst-nb takes it for one formula. To Jupyter it may be a sentence that holds some.
    if "$" in forms.get("text/latex", "").strip().strip("$") and "text/html" not in forms:
        forms.setdefault(MARKDOWN, forms["text/latex"])
    best = next((kind for kind in [*PREFERRED, "text/plain"] if forms.get(kind)), None)
    return {best: forms[best]} if best else {}


def _is_echo(output: Output) -> bool:
    """What the last line of a plot happens to return, such as <Axes: ...>."""
    return output["output_type"] == "execute_result" and output["data"].keys() == {"text/plain"}


def _as_on_screen(text: str) -> str:
    """A progress bar returns to the start of its line, and only its last state stays."""
    return re.sub(r"[^\n]*\r(?=[^\n])", "", text).replace("\r", "")
