import pytest
import torch


@pytest.fixture(params=["simulated", "real"])
def gpu(request):
    if request.param == "simulated":
        request.getfixturevalue("simulated_gpu")
    elif not torch.cuda.is_available():
        pytest.skip("There is no GPU")
