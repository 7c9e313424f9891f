import ctypes

import pytest

from fetch_task import FETCH
from soccer_envs.runner import compiler, loop


def test_ctrl_c_is_not_lost_in_a_call_back_from_llvm(monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    def compile_and_fail(*_):
        ctypes.CFUNCTYPE(None)(interrupt)()
        raise RuntimeError("no compiled object yet")

    monkeypatch.setattr(compiler, "load_or_compile", compile_and_fail)
    with pytest.raises(KeyboardInterrupt):
        compiler.kernel(loop.reset, FETCH, "Arguments that no other test has compiled it for")
