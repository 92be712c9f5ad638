"""Names the parts of Gluon that only a GPU has."""

from __future__ import annotations

from _interpreter import reject


def rejecting(module: str, names: str) -> object:
    """A module's `__getattr__`, which says that each of `names` is unsupported."""

    def missing(name: str) -> None:
        if name in names.split():
            reject(
                f"`{module}.{name}`",
                "Gluon kernels can use register layouts here, but not shared or tensor memory, "
                "asynchronous copies, barriers or warp specialisation",
            )
        raise AttributeError(f"module '{module}' has no attribute '{name}'")

    return missing
