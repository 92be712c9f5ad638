"""The GPU's random numbers. Tensors on every device draw from the CPU's generator."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.cuda import Device, _check_device

initial_seed = torch.initial_seed


def manual_seed(seed: int) -> None:
    torch.manual_seed(seed)


manual_seed_all = manual_seed


def get_rng_state(device: Device = "cuda") -> Tensor:
    _check_device(device)
    return torch.get_rng_state()


def set_rng_state(new_state: Tensor, device: Device = "cuda") -> None:
    _check_device(device)
    torch.set_rng_state(new_state)


def get_rng_state_all() -> list[Tensor]:
    return [get_rng_state()]


def set_rng_state_all(new_states: list[Tensor]) -> None:
    set_rng_state(*new_states)


class PhiloxCounter:
    """The seed and offset of a CUDA generator, which scripts hand to kernels that use Philox."""

    device = torch.device("cuda", 0)

    def __init__(self) -> None:
        self._offset = 0

    def initial_seed(self) -> int:
        return initial_seed()

    def manual_seed(self, seed: int) -> PhiloxCounter:
        manual_seed(seed)
        return self

    def get_offset(self) -> int:
        return self._offset

    def set_offset(self, offset: int) -> None:
        if offset % 4:
            raise RuntimeError("offset must be a multiple of 4")
        self._offset = offset

    def get_state(self) -> Tensor:
        words = [initial_seed(), self._offset]
        return torch.tensor(words, dtype=torch.uint64, device="cpu").view(torch.uint8)

    def set_state(self, new_state: Tensor) -> None:
        seed, offset = new_state.view(torch.uint64).tolist()
        if seed != initial_seed():
            manual_seed(seed)
        self.set_offset(offset)


default_generators = (PhiloxCounter(),)
torch.random.seed_listeners.append(lambda: default_generators[0].set_offset(0))
