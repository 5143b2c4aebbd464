"""What the fork server loads once, so that no page has to.

Only libraries: a module of the book's own, or any state, would be shared between pages.
"""

# ruff: noqa: E402, F401

import gc
import io
import signal

signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends these processes without a traceback

import IPython.core.application
import IPython.core.completerlib
import IPython.core.oinspect
import matplotlib.pyplot as plt
import numpy.random
import pandas
import scipy.linalg

import shrinkage_book.proof.answers
import shrinkage_book.proof.exercises
import shrinkage_book.proof.shell
import shrinkage_book.runtime.inside

# The first figure builds the formula parser and loads much of matplotlib.
_figure = plt.Figure(layout="constrained")
_figure.add_subplot().set_xlabel("$w_1$")
_figure.savefig(io.StringIO(), format="svg")
del _figure

gc.freeze()  # or each page's collector would walk, and so copy, all of the above
gc.enable()
