"""The helpers that Triton 2 offered for pruning the configs of a matrix product."""

from typing import Any

from triton import Config, cdiv
from triton.runtime import driver


def early_config_prune(
    configs: list[Config], named_args: dict[str, Any], **kwargs: Any
) -> list[Config]:
    """Drops those whose pipeline of blocks outgrows shared memory."""
    limit = driver.active.utils.get_device_properties(0)["max_shared_mem"]

    def shared_bytes(config: Config) -> int:
        rows, columns, depth = (config.kwargs[f"BLOCK_{axis}"] for axis in "MNK")
        return (rows + columns) * depth * config.num_stages * named_args["A"].element_size()

    return [config for config in configs if shared_bytes(config) <= limit]


def estimate_matmul_time(
    A: Any, M: int, N: int, K: int, BLOCK_M: int, BLOCK_N: int, **others: Any
) -> float:
    """The milliseconds that its loads take at the memory's peak rate."""
    device = driver.active.utils.get_device_properties(0)
    bytes_per_ms = device["mem_clock_rate"] * device["mem_bus_width"] / 4
    elements = cdiv(M, BLOCK_M) * cdiv(N, BLOCK_N) * (BLOCK_M + BLOCK_N) * K
    return elements * A.element_size() / bytes_per_ms
