"""A released version's source, taken from git history so that it can be run beside today's."""

import io
import subprocess
import tarfile

import pytest

from tests.support import ROOT

COMMITS = {"1": "40356f7"}


def check_out(release, folder):
    """Returns the folder to put on PYTHONPATH."""
    command = ["git", "-C", ROOT, "archive", COMMITS[release], "src", ":!*.pack"]
    archive = subprocess.run(command, capture_output=True)
    if archive.returncode:
        pytest.skip(f"release {release} is not in this checkout's git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder / "src"
