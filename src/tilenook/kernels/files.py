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
        with suppress(OSError):
            data = self._path(signature, context.codegen()).read_bytes()
            if data[4:] and zlib.crc32(data[4:]) == int.from_bytes(data[:4]):
                called, parts = pickle.loads(data[4:])
                for module, name, types in called:
                    getattr(sys.modules[module], name).compile(types)
                return self._named(CompileResult._rebuild(context, *parts))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        called = [each.kernel for each in compiled.library.called if hasattr(each, "kernel")]
        data = dumps((called, self._named(compiled)._reduce()))
        with suppress(OSError), replacing(self._path(signature, compiled.codegen)) as draft:
            draft.write_bytes(zlib.crc32(data).to_bytes(4) + data)

    def _named(self, compiled: Any) -> Any:
        """Its callers hold no copy of it, so they must know what to load first."""
        function = self._function
        compiled.library.kernel = function.__module__, function.__name__, compiled.signature.args
        return compiled

    def _path(self, signature: Any, codegen: Any) -> Path:
        function, versions = self._function, (numba.__version__, sys.implementation.cache_tag)
        key = function.__module__, signature, codegen.magic_tuple(), versions
        digest = hashlib.sha256(repr(key).encode()).hexdigest()[:16]
        return self.cache_path / f"{function.__name__}-{digest}.nbc"
