"""Numba's compiler, cut down to what kernels need.

Left alone, it optimises each function and makes machine code of it, and does both again for every
caller, and for their callers. Here that is done once, for a kernel with all its `inner` parts.
Kernels call each other by name.
"""

import hashlib
from typing import Any

from llvmlite import binding
from numba.core import typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase
from numba.core.compiler_machinery import PassManager

from tilenook.kernels.indexing import IndexingContext

_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)
"""The others are for closures, array expressions and reference counts, which kernels lack."""


class _Part(JITCodeLibrary):
    """A function as LLVM's instructions, for kernels to take in."""

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.called: dict[Any, None] = {}
        """The libraries that it calls, itself or through other parts, in a fixed order."""

    def add_linking_library(self, library: Any) -> None:
        self.called |= {library: None} | (library.called if type(library) is _Part else {})

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        passes = binding.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, self._codegen._pass_builder())


class _Whole(_Part):
    """A kernel as machine code."""

    def finalize(self) -> None:
        module = self._final_module
        self._entries = {each.name for each in module.functions if not each.is_declaration}
        for library in self.called:
            if type(library) is _Part:
                module.link_in(library._final_module, preserve=True)
            elif not hasattr(library, "kernel"):  # One of Numba's own, such as `min`.
                self._linking_libraries.append(library)
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not (function.is_declaration or function.name in self._entries):
                function.linkage = "internal"
        builder = self._codegen._pass_builder(loop_vectorize=False)  # Their loops are short.
        builder.getModulePassManager().run(self._final_module, builder)


class _Passes(PassManager):
    def _runPass(self, index: int, step: Any, state: Any) -> None:
        step.run_pass(state)  # Numba's would first write out every type, for its debugging.


class KernelCompiler(CompilerBase):
    def define_pipelines(self) -> list[PassManager]:
        state, passes = self.state, _Passes("kernel")
        context, name = state.targetctx, f"{state.func_id.modname}.{state.func_id.func_qualname}"
        usual_symbol = context.mangler

        def symbol(called: str, types: Any, **more: Any) -> Any:
            """The same in every process. Numba's has numbers that depend on what came before."""
            if called != name:
                return usual_symbol(called, types, **more)
            digest = hashlib.sha256(" ".join(map(str, types)).encode()).hexdigest()[:16]
            return usual_symbol(f"{name}_{digest}", ())

        # This context is a copy, made for this function alone.
        context.__class__, context.mangler = IndexingContext, symbol
        state.library = self._library(context, name)
        passes.passes = [(step, step.name()) for step in _PASSES]
        passes.finalize()
        return [passes]

    def _library(self, context: Any, name: str) -> _Part:
        (library := _Whole(context.codegen(), name)).enable_object_caching()
        return library


class PartCompiler(KernelCompiler):
    def _library(self, context: Any, name: str) -> _Part:
        # Numba files a compiled function under a built-in one. Any will do, if it is new.
        context.get_executable = lambda *_: [].clear
        return _Part(context.codegen(), name)
