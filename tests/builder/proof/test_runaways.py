"""Output meets a limit, and no process outlives its build."""

import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from shrinkage_book.errors import BookError
from shrinkage_book.proof import processes, supervision
from shrinkage_book.proof.book import prove
from shrinkage_book.proof.runners import in_kernel, in_shell

PRINTED = "printed more than 1,000,000 characters"
ENDLESS = {
    "while True:\n    try: print('x' * 999)\n    except BaseException: pass": PRINTED,
    "print('x' * 2_000_000)": PRINTED,
    "import os; os.system('head -c 2000000 /dev/zero; sleep 600')": PRINTED,
    "for _ in range(99): display({'text/html': 'x' * 999_999}, raw=True)": "showed more than 20 MB",
}
DAEMON = (
    "import subprocess\npid = subprocess.getoutput('setsid sleep 600 >/dev/null 2>&1 & echo $!')"
)


def survivors(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(400):
        if not (processes := list(filter(is_alive, processes))):
            break
        time.sleep(0.05)
    for process in processes:
        process.kill()
    return processes


@pytest.mark.parametrize("code", ENDLESS)
def test_output_has_a_limit(make_book, chapter, code):
    with pytest.raises(BookError, match=f"a.md:4: the cell {ENDLESS[code]}"):
        prove(make_book({"a.md": chapter(code)}))


def test_so_has_a_doctests(make_book):
    question = (
        ":::{check} q\n몇?\n```pycon\n>>> for _ in range(2000): print('x' * 999)\n1\n```\n:::"
    )
    with pytest.raises(BookError, match=PRINTED):
        prove(make_book({"a.md": f"# 가\n{question}"}))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands orphans to their job")
@pytest.mark.parametrize("runner", [in_shell, in_kernel])
def test_a_cells_own_child_ends_with_the_page(make_book, chapter, printed, runner):
    pid = int(printed(make_book({"a.md": chapter(DAEMON, "print(pid)")}), runner)["a"])
    assert survivors([psutil.Process(pid)] if psutil.pid_exists(pid) else []) == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_a_build_that_is_stopped(make_book, chapter, tmp_path, number):
    ready = tmp_path / "ready"
    code = f"import subprocess; subprocess.Popen(['sleep', '600']); open({str(ready)!r}, 'w')"
    root = make_book({"a.md": chapter(code, "import time; time.sleep(600)")})
    with subprocess.Popen([sys.executable, "-m", "shrinkage_book", "build", root]) as build:
        while not ready.exists() and build.poll() is None:
            time.sleep(0.05)
        family = [psutil.Process(build.pid), *psutil.Process(build.pid).children(recursive=True)]
        build.send_signal(number)
        assert len(family) >= 4
        assert survivors(family) == []


def test_a_slow_first_listing_of_fonts_is_no_warning(make_book, chapter, printed, monkeypatch):
    """Matplotlib logs a warning if that takes five seconds. Here its timer fires at once."""
    hurry = """
        import threading
        start = threading.Timer.start
        def at_once(timer):
            timer.interval = 0
            start(timer)
        threading.Timer.start = at_once
        """
    root = make_book({"a.md": chapter("print(1)"), "../site/sitecustomize.py": hurry})
    monkeypatch.setenv("PYTHONPATH", str(root.parent / "site"), prepend=":")
    monkeypatch.setenv("MPLCONFIGDIR", str(root.parent / "fonts"))
    assert printed(root, in_kernel) == {"a": "1"}
    assert list((root.parent / "fonts").glob("fontlist*"))


def test_the_reaper_starts_while_another_job_changes_the_environment():
    started = threading.Event()

    def start_jobs():
        while not started.is_set():
            with processes._clean_start():
                pass

    with ThreadPoolExecutor(1) as other:
        other.submit(start_jobs)
        try:
            pipes = [supervision._reaper_input.__wrapped__(owner) for owner in range(8)]
        finally:
            started.set()
    assert [pipe.write(b"{}\n") for pipe in pipes] == [3] * 8
