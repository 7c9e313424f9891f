"""Has Numba link and optimise a kernel once, as a whole.

Left alone, it optimises each function together with all its callees and makes machine code of it,
so that one ten calls deep is worked over ten times. Compiling takes a third of the time this way.
"""

import gc
from copy import copy
from types import CodeType
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.environment import lookup_environment
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes

# In a function's name. Numba's own option would compile each of its callees a second time.
INLINE_MARK = "_always_inline_"


class _Library(JITCodeLibrary):
    _linking_libraries: list[Any]

    def add_ir_module(self, module: Any) -> None:
        """Tell LLVM that storing a float32 never changes a float64, so that it may pack stores."""
        root, zero, tags = module.add_metadata(["numbers"]), ir.IntType(64)(0), {}
        for kind in (ir.FloatType, ir.DoubleType):
            node = module.add_metadata([kind.__name__, root, zero])
            tags[kind] = module.add_metadata([node, node, zero])
        blocks = (block for function in module.functions for block in function.blocks)
        for step in (it for block in blocks for it in block.instructions):
            if step.opname in ("load", "store"):
                value = step if step.opname == "load" else step.operands[0]
                if type(value.type) in tags:
                    step.set_metadata("tbaa", tags[type(value.type)])
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        """Only shrink the code, which is optimised once it is all in one place."""
        module.data_layout = self._codegen._data_layout
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, self._codegen._pass_builder())


class _Part(_Library):
    """Code that only ever runs linked into a kernel. It names its callees, but holds no copies."""

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def _get_module_for_linking(self) -> Any:
        reached: list[Any] = [self]
        for library in reached:
            callees = dict.fromkeys(
                library._linking_libraries if isinstance(library, _Part) else ()
            )
            reached += [it for it in callees if it not in reached]
        modules = [it._final_module.clone() for it in reached if isinstance(it, _Part)]
        while len(modules) > 1:  # In pairs, as linking reads all of the receiving module.
            modules[0].link_in(modules.pop(1))
            modules.append(modules.pop(0))
        for library in reached:
            if not isinstance(library, _Part):
                modules[0].link_in(library._get_module_for_linking(), preserve=True)
        for function in modules[0].functions:
            if function.linkage.name == "external" and not function.is_declaration:
                function.linkage = "linkonce_odr"
        return modules[0]


class _Whole(_Library):
    def finalize(self) -> None:
        parts, callees = _Part(self._codegen, "parts"), self._linking_libraries
        parts._linking_libraries = [it for it in callees if isinstance(it, _Part)]
        self._linking_libraries = [parts, *(it for it in callees if not isinstance(it, _Part))]
        super().finalize()

    def _optimize_final_module(self) -> None:
        # LLVM inlines and analyses far more once it knows that it sees every caller. It also
        # changes signatures then, and the JIT linker would offer an `internal` name to other code.
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr":
                function.linkage = "private"
                if INLINE_MARK in function.name:
                    function.add_function_attribute("alwaysinline")
        builder = self._codegen._pass_builder(slp_vectorize=True)
        builder.getModulePassManager().run(self._final_module, builder)

    def _finalize_specific(self) -> None:
        super()._finalize_specific()
        for variable in self._final_module.global_variables:  # A part that prints needs its own.
            if (env := lookup_environment(variable.name)) is not None:
                self.codegen.set_env(variable.name, env)


class _Arguments(tuple[Any, ...]):
    """Numba describes the argument types before each pass, and a game's runs to many pages."""

    def __repr__(self) -> str:
        return f"<{len(self)} arguments>"


class _LeanCompiler(Compiler):
    def define_pipelines(self) -> Any:
        self.state.args = _Arguments(self.state.args)
        [pipeline] = super().define_pipelines()
        idle = {NopythonRewrites}  # It fuses array expressions, which would allocate.
        if not any(isinstance(it, CodeType) for it in self.state.func_id.code.co_consts):
            idle.add(InlineClosureLikes)
        pipeline.passes = [each for each in pipeline.passes if each[0] not in idle]
        pipeline.finalize()
        return [pipeline]


class PartCompiler(_LeanCompiler):
    def define_pipelines(self) -> Any:
        codegen = copy(self.state.targetctx.codegen())
        codegen.set_env = lambda name, env: None  # There is no machine code to attach it to.
        self.state.library = _Part(codegen, "part")
        return super().define_pipelines()


class KernelCompiler(_LeanCompiler):
    def compile_extra(self, function: Any) -> Any:
        collecting = gc.isenabled()
        gc.disable()  # Nearly all that Numba builds stays alive, so collecting only costs time.
        try:
            return super().compile_extra(function)
        finally:
            if not gc.get_freeze_count():  # Makes it all old, which spares it two more sweeps.
                gc.freeze()
                gc.unfreeze()
            if collecting:
                gc.enable()

    def define_pipelines(self) -> Any:
        self.state.library = _Whole(self.state.targetctx.codegen(), "kernel")
        self.state.library.enable_object_caching()
        return super().define_pipelines()
