"""The cache folder: what can be made again, and the clearing of what is no longer used."""

import hashlib
import os
import re
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

_DAY = 86_400
_DAYS_UNUSED = {"kernels": 7, "2048": 30, "words": 30, "languages": 30}
"""Not at once, because another version of tilenook may be installed too."""
_DRAFT = re.compile(r"\.([0-9]{1,9})-[0-9a-f]{8}-")
"""How `folders.replacing` names one, with the id of its process."""


def cache_folder() -> Path:
    """Writing here may fail. What was made then stays in memory, and leaves nothing behind."""
    folder = platformdirs.user_cache_path("tilenook")
    _clear_old(folder)
    return folder


@cache
def kernel_folder(package: Path) -> Path:
    """One for each version of an engine's whole package. Another may take in parts of any."""
    digest, ours = hashlib.sha256(), Path(__file__).parent
    engines = [] if package.is_relative_to(ours) else sorted(ours.glob("games/*/engine"))
    for sources in ours / "kernels", package, *engines:
        digest.update(b"".join(map(Path.read_bytes, sorted(sources.glob("*.py")))))
    mark_used(folder := cache_folder() / "kernels" / digest.hexdigest()[:16])
    return folder


def mark_used(path: Path) -> None:
    """Keep a file or folder in the cache from being cleared for a while yet."""
    with suppress(OSError):
        os.utime(path)


@cache
def _clear_old(folder: Path) -> None:
    with suppress(OSError):
        for path in [*folder.glob("kernels/*/.*"), *folder.glob("*/*")]:
            with suppress(OSError):
                if _is_old(path):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()


def _is_old(path: Path) -> bool:
    days = (time.time() - path.stat().st_mtime) / _DAY
    if draft := _DRAFT.match(path.name):
        import psutil

        return days > 1 or not psutil.pid_exists(int(draft[1]))
    return days > _DAYS_UNUSED.get(path.parent.name, days)
