"""One value for each spatial dimension."""

from collections.abc import Callable


def _ntuple(count: int) -> Callable[[object], tuple[object, ...]]:
    return lambda value: tuple(value) if hasattr(value, "__iter__") else (value,) * count


_single, _pair, _triple, _quadruple = map(_ntuple, (1, 2, 3, 4))
