"""Typed decorators, and a few machine instructions. Only this package knows Numba."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.types import unliteral  # type: ignore[attr-defined]
from numba.extending import intrinsic, is_jitted

from tilenook.core.engine import PREPARING, Progress
from tilenook.kernels.compiler import KernelCompiler, PartCompiler
from tilenook.kernels.files import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

_on_compiling = ContextVar[Callable[[], None]]("on_compiling", default=lambda: None)


def kernel(function: Function) -> Function:
    """Compile a function. It may not allocate, which spares it Numba's reference counting."""
    return _compile(function, cached=True)


def shared(function: Function) -> Function:
    """A kernel that several others call, and Python does not. It is compiled once for them all."""
    return _compile(function, cached=True, no_cpython_wrapper=True)


def inner(function: Function) -> Function:
    """A part of the kernels that call it, which is compiled with each of them."""
    return _compile(function, cached=False, no_cpython_wrapper=True)


def inline(function: Function) -> Function:
    """An `inner` kernel that is always merged into its callers."""
    return _compile(function, cached=False, no_cpython_wrapper=True, forceinline=True)


def compile_for(function: Callable[..., Any], *arguments: object) -> None:
    """Compile a kernel for arguments of these types, without running it."""
    cast(Any, function).compile(tuple(map(numba.typeof, arguments)))


@contextmanager
def reporting(progress: Progress, *kernels: Callable[..., Any]) -> Iterator[None]:
    """If these must be compiled meanwhile, tell how much of their code has been.

    `progress` may raise. It hears only of gains, so that each new try gets further.
    """
    told = set()

    def report() -> None:
        share = 1 - _size(kernels, with_compiled=False) / _size(kernels, with_compiled=True)
        if share not in told:
            told.add(share)
            progress(PREPARING, share)

    token = _on_compiling.set(report)
    try:
        yield
    finally:
        _on_compiling.reset(token)


def _size(kernels: Iterable[Any], *, with_compiled: bool) -> int:
    """The bytes of bytecode in these and in all that they call."""
    found, waiting = {}, list(kernels)
    while waiting:
        if (each := waiting.pop()) not in found and (with_compiled or not each.signatures):
            code, scope = each.py_func.__code__, each.py_func.__globals__
            found[each] = len(code.co_code)
            waiting += filter(is_jitted, map(scope.get, code.co_names))
    return sum(found.values())


def _compile(function: Function, *, cached: bool, **options: Any) -> Function:
    options.setdefault("forceinline", False)  # Or it is inherited from the first caller.
    options["pipeline_class"] = KernelCompiler if cached else PartCompiler
    with _compiling():
        compiled = numba.njit(
            function, nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True, **options
        )
    compiled.compile = _compiling()(compiled.compile)
    build = compiled._compiler.compile
    compiled._compiler.compile = lambda *types: _on_compiling.get()() or build(*types)
    # Left alone, Numba compiles a kernel again for each constant that another passes to it.
    template = compiled.get_call_template
    compiled.get_call_template = lambda types, named: template([*map(unliteral, types)], named)
    if cached:
        compiled._cache = KernelCache(function)
    return cast(Function, compiled)


@contextmanager
def _compiling() -> Iterator[None]:
    """Numba is left as it was, for a user's own kernels. Ours cannot run as plain Python."""
    with global_compiler_lock:
        config, builtin = numba.config, numba.types.Function
        before = config.DISABLE_JIT, builtin.get_call_type
        config.DISABLE_JIT, builtin.get_call_type = False, _type_of_call
        try:
            yield
        finally:
            config.DISABLE_JIT, builtin.get_call_type = before


def _type_of_call(builtin: Any, context: Any, types: Any, named: Any) -> Any:
    """Numba would search all its templates again for every `+`, and several times for each."""
    return _searched(builtin, context, tuple(types), tuple(dict(named).items()))


@cache
def _searched(builtin: Any, context: Any, types: Any, named: Any) -> Any:
    return numba.types.BaseFunction.get_call_type(builtin, context, types, dict(named))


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
