"""The TeX that people type for MathJax, rewritten as the TeX that math-core knows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

MOST_EXPANSIONS = 1000

COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)", re.DOTALL)
DEFINITION = re.compile(
    r"\\(?P<how>(?:re)?newcommand|providecommand|def|DeclareMathOperator)(?P<star>\*?)\s*"
    r"\{?\s*(?P<name>\\[A-Za-z]+)\s*\}?\s*"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]]*)\])?|(?P<parameters>(?:#\d)*))"
)
# An environment that numbers its lines, and the one that only lays them out.
LAYOUTS = dict.fromkeys(
    ["align", "alignat", "alignedat", "flalign", "eqnarray", "split"], "aligned"
)
LAYOUTS |= {"gather": "gathered", "multline": "gathered", "smallmatrix": "matrix", "equation": ""}
ENVIRONMENT = re.compile(
    rf"\\(begin|end)\{{({'|'.join(LAYOUTS)})\*?\}}(?:(?<=at\}})\{{\d\}}|(?<=at\*\}})\{{\d\}})?"
)
# To MathJax, an array's columns are any group, even an empty one, or a ~ in its place.
ARRAY = re.compile(r"\\begin\{array\}\s*(?:\[[tbc]\]\s*)?(\{(?:[^{}]|\{[^{}]*\})*\}|~)")
SPELLINGS = {
    r"\\label\{[^{}]*\}|\\(nonumber|notag|hfill|small|large|Large|footnotesize)(?![A-Za-z])": "",
    r"\\left\s*<": r"\\left\\langle ",
    r"\\right\s*>": r"\\right\\rangle ",
    r"\\hspace\*": r"\\hspace",
    r"\\mathop\s*(\{(?:[^{}]|\{[^{}]*\})*\})\s*\\limits": r"\\mathop\1",
    r"&\s*(=|<|>|\\[a-z]+)\s*&(?=(?:(?!\\begin).)*\\end\{eqnarray)": r"&\1 ",
}


@dataclass(frozen=True)
class Macro:
    body: str
    count: int = 0
    default: str | None = None


MATHJAX = {
    r"\mbox": Macro(r"\text"),
    r"\hbox": Macro(r"\text"),
    r"\cr": Macro(r"\\"),
    r"\mathbbm": Macro(r"\mathbb"),
    r"\mathds": Macro(r"\mathbb"),
    r"\pmb": Macro(r"\boldsymbol"),
    r"\smash": Macro("{#1}", 1),
    r"\ensuremath": Macro("{#1}", 1),
    r"\vspace": Macro("", 1),
    r"\substack": Macro(r"{\scriptstyle\begin{matrix}#1\end{matrix}}", 1),
}


class TexError(ValueError):
    pass


def plain_tex(tex: str, macros: dict[str, Macro]) -> str:
    """The formula without its macros and dialect. What it defines is added to `macros`."""
    tex = _expanded(tex, macros)
    for pattern, replacement in SPELLINGS.items():
        tex = re.sub(pattern, replacement, tex, flags=re.DOTALL)
    tex = ENVIRONMENT.sub(lambda m: LAYOUTS[m[2]] and rf"\{m[1]}{{{LAYOUTS[m[2]]}}}", tex)
    tex = ARRAY.sub(_plain_columns, tex)
    # math-core knows neither a tag of the author's own, nor a formula inside \text.
    tex = re.sub(r"\\tag(\*?)\{([^{}]*)\}", _as_text, tex)
    return re.sub(
        r"\\text\s*\{(?:[^{}$]|\{[^{}]*\})*(?<!\\)\$(?:[^{}]|\{[^{}]*\})*\}", _unnested, tex
    )


def _plain_columns(array: re.Match[str]) -> str:
    columns = re.sub(r"\*\{(\d\d?)\}(\w|\{[^{}]*\})", lambda m: m[2] * int(m[1]), array[1])
    columns = re.sub(r"@\{[^{}]*\}|[{}~\s]", "", columns)
    return rf"\begin{{array}}{{{columns or 'c'}}}"


def _as_text(tag: re.Match[str]) -> str:
    return rf"\qquad\text{{{tag[2] if tag[1] else f'({tag[2]})'}}}"


def _unnested(text: re.Match[str]) -> str:
    return re.sub(r"(?<!\\)\$(.+?)\$", r"}\1\\text{", text[0])


def _expanded(tex: str, macros: dict[str, Macro]) -> str:
    position = expansions = 0
    while command := COMMAND.search(tex, position):
        position = command.start()
        if definition := DEFINITION.match(tex, position):
            body, end = _argument(tex, definition.end())
            macros[definition["name"]] = _defined(definition, body)
            tex = tex[:position] + tex[end:]
        elif macro := macros.get(command[0]):
            if (expansions := expansions + 1) > MOST_EXPANSIONS:
                raise TexError(f"{command[0]} is defined by itself")
            body, end = _applied(macro, tex, command.end())
            tex = _joined([tex[:position], body, tex[end:]])
        else:
            position = command.end()
    return tex


def _joined(pieces: Iterable[str]) -> str:
    """A command that ends one piece must not run into the letters that start the next."""
    text = ""
    for piece in pieces:
        runs_on = piece[:1].isalpha() and re.search(r"\\[A-Za-z]+$", text)
        text += f" {piece}" if runs_on else piece
    return text


def _defined(definition: re.Match[str], body: str) -> Macro:
    if definition["how"] == "DeclareMathOperator":
        return Macro(rf"\operatorname{definition['star']}{{{body}}}")
    count = int(definition["count"] or len(definition["parameters"]) // 2)
    return Macro(body, count, definition["default"])


def _applied(macro: Macro, tex: str, position: int) -> tuple[str, int]:
    arguments = []
    if macro.default is not None:
        given = re.compile(r"\s*\[([^\]]*)\]").match(tex, position)
        arguments.append(given[1] if given else macro.default)
        position = given.end() if given else position
    while len(arguments) < macro.count:
        argument, position = _argument(tex, position)
        arguments.append(argument)
    numbered = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
    return _joined(numbered.get(part, part) for part in re.split(r"(#\d)", macro.body)), position


def _argument(tex: str, position: int) -> tuple[str, int]:
    """The group or single token at `position`, and where it ends."""
    depth, start = 0, None
    for token in re.compile(rf"{COMMAND.pattern}|\S", re.DOTALL).finditer(tex, position):
        start = token.end() if start is None else start
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth <= 0:
            return (tex[start : token.start()] if token[0] == "}" else token[0]), token.end()
    raise TexError("a macro lacks an argument, or a brace is never closed")
