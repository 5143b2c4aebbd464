"""What one build leaves in `_build` for the next."""

import pickle
import time
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

STAMP = "_build/.stamp"  # says that the site is current; any failure removes it
INPUTS = "_build/.inputs"  # all that the last build's code read, whether or not it passed
PAUSES = [0.05, 0.1, 0.25, 0.5, 1, 2, 4]  # seconds


def load(file: Path) -> Any:
    """What `save` kept, or None."""
    try:
        return pickle.loads(file.read_bytes())
    except (FileNotFoundError, EOFError, pickle.UnpicklingError):  # as after a power cut
        return None


def save(file: Path, value: object) -> None:
    """Keep a value. An interrupted write leaves no entry."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        pickle.dump(value, draft)
    patiently_move(Path(draft.name), file)


def patiently_move(source: Path, target: Path) -> Path:
    """Windows refuses to rename what a virus scanner or an indexer is reading, for a moment."""
    for pause in PAUSES:
        try:
            return source.replace(target)
        except PermissionError:
            time.sleep(pause)
    return source.replace(target)
