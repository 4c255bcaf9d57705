"""Benchmarks and scripts are seldom run, so a renamed function could break one unnoticed."""

import subprocess
import sys

from tests.support import ROOT


def test_each_can_be_imported():
    paths = [*ROOT.glob("benchmarks/[a-z]*.py"), *ROOT.glob("scripts/[a-z]*.py")]
    assert len(paths) > 40
    imports = ";".join(f"import {path.parent.name}.{path.stem}" for path in paths)
    done = subprocess.run([sys.executable, "-c", imports], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
