"""The one place that knows Numba: typed decorators, and a few machine instructions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.types import unliteral  # type: ignore[attr-defined]
from numba.extending import intrinsic

from tilenook.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function. It may not allocate, which spares it Numba's reference counting."""
    return _compile(function, cached=True)


def inner(function: Function) -> Function:
    """A kernel that only other kernels call. Without a Python entry it compiles faster."""
    return _compile(function, cached=False, no_cpython_wrapper=True)


def inline(function: Function) -> Function:
    """An `inner` kernel that is always merged into its callers."""
    return _compile(function, cached=False, no_cpython_wrapper=True, forceinline=True)


def compile_for(function: Callable[..., Any], *arguments: object) -> None:
    """Compile a kernel for arguments of these types, without running it."""
    cast(Any, function).compile(tuple(map(numba.typeof, arguments)))


def _compile(function: Function, *, cached: bool, **options: bool) -> Function:
    options.setdefault("forceinline", False)  # Or it is inherited from the first caller.
    with _compiling():
        compiled = numba.njit(
            function, nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True, **options
        )
    compiled.compile = _compiling()(compiled.compile)
    # Left alone, Numba compiles a kernel again for each constant that another passes to it.
    template = compiled.get_call_template
    compiled.get_call_template = lambda types, named: template([*map(unliteral, types)], named)
    if cached:
        compiled._cache = KernelCache(function)
    return cast(Function, compiled)


@contextmanager
def _compiling() -> Iterator[None]:
    """NUMBA_DISABLE_JIT is for a user's own kernels. Ours cannot run as plain Python."""
    with global_compiler_lock:
        chosen, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, False
        try:
            yield
        finally:
            numba.config.DISABLE_JIT = chosen


def _instruction(emit: Callable[..., Any], arity: int = 1) -> Callable[..., int]:
    signature = numba.int64(*[numba.int64] * arity)
    typed = signature, lambda context, builder, _, arguments: emit(context, builder, *arguments)
    typer = (lambda _, a: typed) if arity == 1 else (lambda _, a, b: typed)
    return cast(Callable[..., int], intrinsic(typer))


count_bits = _instruction(lambda _, builder, bits: builder.ctpop(bits))
lowest_bit = _instruction(
    lambda context, builder, bits: builder.cttz(bits, context.get_constant(numba.boolean, False))
)
_shift_in_zeros = _instruction(lambda _, builder, bits, by: builder.lshr(bits, by), arity=2)


def _emit_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    table = context.make_array(signature.args[0])(context, builder, arguments[0])
    address = builder.bitcast(builder.gep(table.data, [arguments[1]]), cgutils.voidptr_t)
    word = cgutils.int32_t
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
    instruction = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(instruction, [address, word(0), word(3), word(1)])  # To read, to keep, data.


prefetch = cast(
    Callable[[Any, int], None],
    intrinsic(lambda _, table, at: (numba.void(table, numba.int64), _emit_prefetch)),
)
"""Start to fetch an element, counted flat, of a contiguous array, and do not wait for it."""


def _emit_copy(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    size = context.get_constant(numba.int64, signature.args[0].size)
    cgutils.raw_memmove(builder, *arguments, size, 1)


copy_record = cast(
    Callable[[Any, Any], None],
    intrinsic(lambda _, target, source: (numba.void(target, target), _emit_copy)),
)
"""Overwrite a record with another. Assignment would do, but compiles slowly for large ones."""

_GOLDEN = 0x9E3779B97F4A7C15 - 2**64
_FIRST_MIXER = 0xBF58476D1CE4E5B9 - 2**64
_SECOND_MIXER = 0x94D049BB133111EB - 2**64


@inline
def draw(seed: int, number: int) -> int:
    """`core.chance.draw`, for kernels."""
    bits = seed + (number + 1) * _GOLDEN
    bits = (bits ^ _shift_in_zeros(bits, 30)) * _FIRST_MIXER
    bits = (bits ^ _shift_in_zeros(bits, 27)) * _SECOND_MIXER
    return _shift_in_zeros(bits ^ _shift_in_zeros(bits, 31), 1)
