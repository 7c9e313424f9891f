"""The battery runs over every registered task, with its default options."""

import pytest

from doors import KINDS
from soccer_envs.catalogue import CATALOGUE, USER_TASKS


def pytest_generate_tests(metafunc):
    metafunc.parametrize("name", [*CATALOGUE, *USER_TASKS], scope="module")


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param
