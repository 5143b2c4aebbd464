import re

import pytest

from shrinkage_book.rendering.mathml import to_mathml
from shrinkage_book.rendering.tex import MATHJAX, TexError, plain_tex


def drawn(tex):
    return re.sub(' alttext=".*?"', "", to_mathml(tex, True), flags=re.DOTALL)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"\newcommand{\R}{\mathbb{Q}} w \in \R^p", r"w \in \mathbb{Q}^p"),
        (r"\def\E{\mathbb E} \E x + \Eta", r"\mathbb E x + \Eta"),
        (r"\newcommand\n[2][2]{\|#2\|_#1} \n{w} + \n[1] w", r"\|w\|_2 + \|w\|_1"),
        (r"\def\f#1#2{\frac{#1}{#2}} \f{\f12}\alpha", r"\frac{\frac{1}{2}}{\alpha}"),
        (r"\newcommand{\t}[1]{\text{#1}} \t{a b}", r"\text{a b}"),
        (r"\newcommand{\b}{\mathbf{b}} \hat\b + x_\b", r"\hat{\mathbf{b}} + x_{\mathbf{b}}"),
        (r"\DeclareMathOperator*{\am}{arg\,min} \am_w f", r"\operatorname*{arg\,min}_w f"),
        (r"\newcommand{\n}[1]{\lVert#1\rVert} \n{w}x", r"\lVert w \rVert x"),
        (r"x \mbox{ if } y", r"x \text{ if } y"),
        (r"\text{if $x>0$ only}", r"\text{if }x>0\text{ only}"),
        (r"\left< a \right>", r"\left\langle a \right\rangle"),
        (r"\begin{equation}\label{a} x \end{equation}", "x"),
        (r"\begin{align*} a &= 1 \nonumber \cr b &= 2 \end{align*}", None),
        (r"\begin{eqnarray} a &=& 1 \\ b &=& 2 \end{eqnarray}", None),
        (r"\begin{alignat}{1} a &= 1 \\ b &= 2 \end{alignat}", None),
        (r"\begin{equation}\begin{split} a &= 1 \\ b &= 2 \end{split}\end{equation}", None),
        (r"\begin{array} ~1 & 2 \end{array}", r"\begin{array}{cc} 1 & 2 \end{array}"),
        (r"\begin{array}{} 1 \end{array}", r"\begin{array}{c} 1 \end{array}"),
        (
            r"\begin{array}[t]{@{}*{2}{r}|l} 1&2&3\end{array}",
            r"\begin{array}{rr|l} 1&2&3\end{array}",
        ),
        (r"x \tag{A}", r"x \qquad\text{(A)}"),
    ],
)
def test_typed_tex_draws_what_it_means(typed, meant):
    two_lines = r"\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}"
    assert drawn(plain_tex(typed, dict(MATHJAX))) == drawn(meant or two_lines)


@pytest.mark.parametrize("tex", [r"\def\a{\a x} \a", r"\newcommand{\a}[1]{#1} \a", r"\def\a{x"])
def test_a_broken_macro_is_refused(tex):
    with pytest.raises(TexError):
        plain_tex(tex, {})
