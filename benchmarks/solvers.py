"""Times the solvers beside scikit-learn, glmnet and celer, on one thread, as Markdown tables.

python benchmarks/solvers.py [WORD ...]    only the paths whose name holds one of the words

The output is the Results section of docs/solver-speed.md.
"""

import os
import platform
import statistics
import sys
import time
import warnings
from collections.abc import Iterable
from functools import partial
from importlib import import_module
from importlib.metadata import version

import numpy as np
import solvers_calls as calls
from solvers_cases import UNSEEN_SEEDS, Case, drawn_cases, main_cases, other_cases
from solvers_peers import PEERS, Peer
from solvers_timing import fastest, heading, ms, row, typical
from threadpoolctl import threadpool_info, threadpool_limits

import shrinkage
from shrinkage.inputs import Array

GAP = 1e-10
HOPELESS = 1.2  # stop tightening a peer once it is this many times slower than the best one
PATIENCE = 3.0  # or once it has taken so many seconds


def main(words: list[str]) -> None:
    os.environ["SHRINKAGE_QUIET"] = "1"
    warnings.simplefilter("ignore")  # peers warn at loose settings; the gap is what judges them
    for package in sorted({peer.package for peer in PEERS if not peer.installed}):
        print(f"**{package} is not installed and is left out**; see benchmarks/requirements.txt.\n")
    for package in {peer.package for peer in PEERS if peer.installed}:
        import_module(package)  # so that no first run pays for it
    print(environment())
    if not words:
        calls.lasso_fits()
        calls.ridge_fits()
    for title, cases in [("Solves and paths", main_cases()), ("Other shapes", other_cases())]:
        race(title, (case for case in cases if not words or any(w in case.name for w in words)))
    if not words:
        survey(case for seed in UNSEEN_SEEDS for case in drawn_cases(seed))
        calls.knots()
        calls.without_scipy()
        calls.memory()
        calls.start_up()


def environment() -> str:
    peers = sorted({peer.distribution for peer in PEERS if peer.installed})
    versions = ", ".join(f"{name} {version(name)}" for name in ["numpy", "scipy", *peers])
    blas = next(pool for pool in threadpool_info() if pool["user_api"] == "blas")
    return (
        f"{platform.system()} {platform.machine()}, {blas['internal_api']} with "
        f"{blas.get('architecture')} kernels, Python {platform.python_version()},\n{versions}."
    )


def race(title: str, cases: Iterable[Case]) -> None:
    """A row for each case."""
    names = [peer.name for peer in PEERS if peer.installed]
    heading(f"{title} (ms)", "Case", "shrinkage", *names, "Speed-up")
    ratios = []
    for case in cases:
        mine, cells, ratio = contest(case)
        ratios += [ratio] if ratio else []
        verdict = f"{ratio:.2f}" if ratio else "no peer"
        row(case.name, ms(mine), *(cells.get(name, "n/a") for name in names), verdict)
    if ratios:
        typical(ratios)


def survey(cases: Iterable[Case]) -> None:
    """A row for each kind of case, since a few dozen cases are too few for a steady mean."""
    kinds = dict[str, list[tuple[float, str]]]()
    for case in cases:
        if ratio := contest(case)[2]:
            kinds.setdefault(case.kind, []).append((ratio, case.name))
    heading("Random shapes", "Kind", "Cases", "Median", "Geometric mean", "Least", "That case")
    for kind, found in sorted(kinds.items()):
        ratios, (least, name) = [ratio for ratio, _ in found], min(found)
        middles = statistics.median(ratios), statistics.geometric_mean(ratios)
        row(kind, str(len(ratios)), *(f"{x:.1f}" for x in (*middles, least)), name)
    typical([ratio for found in kinds.values() for ratio, _ in found])


def contest(case: Case) -> tuple[float, dict[str, str], float | None]:
    """Our time, each peer's cell of the table, and the speed-up: at least, if no peer finished."""
    ours = partial(solve_ours, case)
    if worst_gap(case, ours()) > GAP:
        sys.exit(f"shrinkage misses the duality gap on: {case.name}")
    trials = [Trial(peer, case) for peer in PEERS if peer.installed and peer.solves(case.alpha)]
    winner, cells = fastest_peer(trials), {trial.peer.name: str(trial) for trial in trials}
    if not winner:
        (mine,), unfinished = fastest(ours), [trial.seconds for trial in trials if trial.untried]
        return mine, cells, min(unfinished) / mine if unfinished else None
    # Timed again in turns, so that a busy moment cannot favour one side.
    mine, theirs = fastest(ours, winner.run)
    cells[winner.peer.name] = f"**{ms(theirs)}**"
    return mine, cells, theirs / mine


def solve_ours(case: Case) -> list[Array]:
    if len(case.lams) > 1:
        return [shrinkage.path(X, y, case.lams, case.alpha) for X, y in case.samples]
    return [shrinkage.elastic_net(X, y, case.lams[0], case.alpha)[None] for X, y in case.samples]


class Trial:
    """One peer on one case, at ever tighter tolerances."""

    def __init__(self, peer: Peer, case: Case) -> None:
        self.peer, self.case, self.untried = peer, case, list(peer.tolerances)
        self.seconds, self.reached = 0.0, False

    def run(self) -> list[Array]:
        lams, alpha = self.case.lams, self.case.alpha
        return [self.peer.solve(X, y, lams, alpha, self.tolerance) for X, y in self.case.samples]

    def tighten(self) -> None:
        self.tolerance = self.untried.pop(0)
        started = time.process_time()
        coefs = self.run()
        self.seconds = time.process_time() - started
        if self.seconds < 0.5:
            (self.seconds,) = fastest(self.run, budget=0.02, rounds=1)
        self.reached = worst_gap(self.case, coefs) <= GAP

    def __str__(self) -> str:
        if self.reached:
            return ms(self.seconds)
        return f"> {ms(self.seconds)}" if self.untried else "misses the gap"


def fastest_peer(trials: list[Trial]) -> Trial | None:
    """Tighten the quickest first, and drop a peer that is clearly slower than a finished one."""
    while True:
        best = min((t for t in trials if t.reached), key=lambda t: t.seconds, default=None)
        limit = min(HOPELESS * best.seconds, PATIENCE) if best else PATIENCE
        running = [t for t in trials if not t.reached and t.untried and t.seconds < limit]
        if not running:
            return best
        min(running, key=lambda t: t.seconds).tighten()


def worst_gap(case: Case, solutions: list[Array]) -> float:
    """The largest duality gap over lams and samples, relative to the objective at w = 0."""
    l1, l2 = case.lams * case.alpha, case.lams * (1 - case.alpha)
    gaps = []
    for (X, y), W in zip(case.samples, solutions, strict=True):
        # The elastic net is a lasso on augmented data; its scaled residual is a dual point.
        n, R = len(y), y - W @ X.T
        pull = np.abs(R @ X / n - l2[:, None] * W).max(axis=1)
        scale = l1 / np.maximum(pull, l1)
        squares = np.sum(R**2, axis=1) / n + l2 * np.sum(W**2, axis=1)
        primal = squares / 2 + l1 * np.abs(W).sum(axis=1)
        dual = scale * (R @ y) / n - scale**2 * squares / 2
        gaps.append((primal - dual) / (y @ y / (2 * n)))
    return float(np.nan_to_num(gaps, nan=np.inf).max())


if __name__ == "__main__":
    with threadpool_limits(1):
        main(sys.argv[1:])
