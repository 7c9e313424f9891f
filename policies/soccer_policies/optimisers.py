"""A torch optimiser's state as plain arrays, for checkpoints."""

import torch

from soccer_policies.tensor_files import Tensors, within


def optimiser_state(optimiser: torch.optim.Optimizer) -> Tensors:
    """Named `INDEX/SLOT`, by the index of the weights that the slot belongs to."""
    return {
        f"{index}/{name}": values.numpy(force=True).copy()
        for index, slots in optimiser.state_dict()["state"].items()
        for name, values in slots.items()
    }


def restore_optimiser(optimiser: torch.optim.Optimizer, tensors: Tensors) -> None:
    """Shapes are checked here, because torch's fused kernels trust them."""
    state: dict[int, dict[str, torch.Tensor]] = {}
    for index, weights in enumerate(optimiser.param_groups[0]["params"]):
        slots = {name: torch.tensor(it) for name, it in within(tensors, str(index)).items()}
        if any(it.shape != (() if name == "step" else weights.shape) for name, it in slots.items()):
            raise ValueError(f"The optimiser's state does not fit its weights number {index}")
        state |= {index: slots} if slots else {}
    optimiser.load_state_dict({**optimiser.state_dict(), "state": state})
