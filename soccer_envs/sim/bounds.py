"""Bounds checks for a whole kernel, with errors that point at the line.

Numba's `boundscheck` covers one function and not its callees, and says only that some index was out
of bounds.
"""

from typing import Any

from numba.core.callconv import CPUCallConv
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.targetconfig import ConfigStack
from numba.core.typed_passes import NativeLowering

from soccer_envs.sim.linking import PartCompiler


class _LocatingConvention(CPUCallConv):
    def return_user_exc(
        self, builder: Any, exc: Any, exc_args: Any = None, loc: Any = None, func_name: Any = None
    ) -> None:
        if source := getattr(self.context, "source", None):
            loc, func_name = loc or source.loc, source.func_ir.func_id.code.co_name
        super().return_user_exc(builder, exc, exc_args, loc, func_name)


class _LocatingLower(Lower):
    def init(self) -> None:
        super().init()
        located = {"call_conv": property(_LocatingConvention), "source": self}
        self.context.__class__ = type("Context", (type(self.context),), located)  # Our own copy.


@register_pass(mutates_CFG=True, analysis_only=False)
class _LocatingLowering(NativeLowering):
    _name = "locating_lowering"
    lowering_class = _LocatingLower


class CalleeCompiler(PartCompiler):
    """Checks indices if the caller does. Numba compiles a function anew for each kind of caller."""

    def __init__(
        self, typing: Any, target: Any, library: Any, args: Any, result: Any, flags: Any, *rest: Any
    ) -> None:
        flags.boundscheck = getattr(ConfigStack.top_or_none(), "boundscheck", False)
        super().__init__(typing, target, library, args, result, flags, *rest)

    def define_pipelines(self) -> Any:
        [pipeline] = super().define_pipelines()
        if self.state.targetctx.enable_boundscheck:
            pipeline.passes = [
                (_LocatingLowering if each is NativeLowering else each, description)
                for each, description in pipeline.passes
            ]
            pipeline.finalize()
        return [pipeline]
