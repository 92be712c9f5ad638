"""The default generator. A run starts from seed 0."""

from __future__ import annotations

from torch._C import Generator, default_generator

# Functions to call whenever the seed is set.
seed_listeners = []


def manual_seed(seed: int) -> Generator:
    for listener in seed_listeners:
        listener()
    return default_generator.manual_seed(seed)


initial_seed = default_generator.initial_seed
seed = default_generator.seed
get_rng_state = default_generator.get_state
set_rng_state = default_generator.set_state


class fork_rng:
    """Restores the generator's state at the end of a `with` block."""

    def __init__(
        self, devices: object = None, enabled: bool = True, device_type: str = "cuda"
    ) -> None:
        self.enabled = enabled

    def __enter__(self) -> None:
        self.state = get_rng_state()

    def __exit__(self, *exception: object) -> None:
        if self.enabled:
            set_rng_state(self.state)
