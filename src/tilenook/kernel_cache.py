"""Compiled kernels in the cache folder.

Numba's own cache runs a damaged file as machine code, notices a change only in a kernel's own
file, and can be moved only by a setting that a user's kernels share. This stands in for it.
"""

import hashlib
import inspect
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from tilenook.cache import kernel_folder
from tilenook.folders import replacing


class KernelCache:
    """A file for each signature: a checksum, and then what Numba compiled."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self.cache_path = kernel_folder(Path(inspect.getfile(function)).parent)

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(OSError):
            data = self._path(signature, context.codegen()).read_bytes()
            if data[4:] and zlib.crc32(data[4:]) == int.from_bytes(data[:4]):
                return CompileResult._rebuild(context, *pickle.loads(data[4:]))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        data = dumps(compiled._reduce())
        with suppress(OSError), replacing(self._path(signature, compiled.codegen)) as draft:
            draft.write_bytes(zlib.crc32(data).to_bytes(4) + data)

    def _path(self, signature: Any, codegen: Any) -> Path:
        function, versions = self._function, (numba.__version__, sys.implementation.cache_tag)
        key = function.__module__, signature, codegen.magic_tuple(), versions
        digest = hashlib.sha256(repr(key).encode()).hexdigest()[:16]
        return self.cache_path / f"{function.__name__}-{digest}.nbc"
