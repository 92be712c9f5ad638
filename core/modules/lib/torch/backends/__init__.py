"""Switches that let a GPU trade precision or repeatability for speed.

They are remembered and have no effect: host operations always give the precise, repeatable result,
which every setting allows.
"""

from __future__ import annotations

_settings = {"matmul_precision": "highest", "deterministic": False}


def set_float32_matmul_precision(precision: str) -> None:
    if precision not in ("highest", "high", "medium"):
        raise ValueError(f"the precision must be 'highest', 'high' or 'medium', not {precision!r}")
    _settings["matmul_precision"] = precision


def get_float32_matmul_precision() -> str:
    return _settings["matmul_precision"]


def use_deterministic_algorithms(mode: bool, *, warn_only: bool = False) -> None:
    _settings["deterministic"] = mode


def are_deterministic_algorithms_enabled() -> bool:
    return _settings["deterministic"]
