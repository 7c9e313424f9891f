"""Has Numba optimise a kernel once, as a whole.

Left alone, it optimises each function together with all its callees and makes machine code of it,
so that one ten calls deep is worked over ten times. This halves the time to compile.
"""

from copy import copy
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.environment import lookup_environment

# In a function's name. Numba's own option would compile each of its callees a second time.
INLINE_MARK = "_always_inline_"


class _Part(JITCodeLibrary):
    """Code that only ever runs linked into a kernel."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _Whole(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        # LLVM inlines and analyses far more once it knows that it sees every caller. It also
        # changes signatures then, and the JIT linker would offer an `internal` name to other code.
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "private"
                if INLINE_MARK in function.name:
                    function.add_function_attribute("alwaysinline")
        super()._optimize_final_module()

    def _finalize_specific(self) -> None:
        super()._finalize_specific()
        for variable in self._final_module.global_variables:  # A part that prints needs its own.
            if (env := lookup_environment(variable.name)) is not None:
                self.codegen.set_env(variable.name, env)


class PartCompiler(Compiler):
    def define_pipelines(self) -> Any:
        codegen = copy(self.state.targetctx.codegen())
        codegen.set_env = lambda name, env: None  # There is no machine code to attach it to.
        self.state.library = _Part(codegen, "part")
        return super().define_pipelines()


class KernelCompiler(Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = _Whole(self.state.targetctx.codegen(), "kernel")
        self.state.library.enable_object_caching()
        return super().define_pipelines()
