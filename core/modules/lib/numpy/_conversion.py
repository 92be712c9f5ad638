"""From whatever NumPy takes as an array to the CPU tensors that do the work, and back."""

from __future__ import annotations

import functools
import operator

import _interpreter
import numpy as np
import torch
from numpy import _dtypes
from numpy._dtypes import FLOAT64, PYTHON_TYPES, common_type, dtype_of, promote_types
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SEQUENCES = (list, tuple, range)


def _element_type(value: Any) -> _dtypes.dtype:
    if isinstance(value, _SEQUENCES):
        kinds = set(map(type, value))
        if kinds <= PYTHON_TYPES.keys() and not (kinds == {int} and max(value) >= 1 << 63):
            return common_type([PYTHON_TYPES[kind] for kind in kinds] or [FLOAT64], [])
        return functools.reduce(promote_types, map(_element_type, value))
    if isinstance(value, Tensor) or hasattr(value, "__array__"):
        return dtype_of(tensor_of(value))
    for kind, dtype in PYTHON_TYPES.items():
        if isinstance(value, kind):
            return _dtypes.dtype("uint64") if kind is int and value >= 1 << 63 else dtype
    _interpreter.reject(f"a NumPy array of {type(value).__name__} objects")


def fits(number: int, dtype: _dtypes.dtype) -> bool:
    lowest = -(1 << 8 * dtype.itemsize - 1) if dtype.kind == "i" else 0
    return dtype.kind not in "iu" or 0 <= number - lowest < 1 << 8 * dtype.itemsize


def _holds_arrays(value: Any) -> bool:
    if not isinstance(value, (list, tuple)) or set(map(type, value)) <= PYTHON_TYPES.keys():
        return False
    return any(hasattr(item, "__array__") or _holds_arrays(item) for item in value)


def cast(tensor: Tensor, dtype: Any, copy: bool = False) -> Tensor:
    kind = _dtypes.in_torch(dtype)
    if kind is torch.float16 and tensor.dtype is torch.float64:
        # torch goes by way of float32. Rounding to odd first makes the two steps round as one.
        bits, dropped = tensor.view(torch.int64), (1 << 29) - 1
        tensor = (((bits & dropped) + dropped | bits) & ~dropped).view(torch.float64)
    return tensor.to(kind, copy=copy)


def _from_python(value: Any, dtype: _dtypes.dtype) -> Tensor:
    if type(value) is int and not fits(value, dtype):
        raise OverflowError(f"Python integer {value} out of bounds for {dtype}")
    if _holds_arrays(value):
        return torch.stack([tensor_of(item, dtype) for item in value])
    # By way of float64, where a number that is too large becomes infinite without complaint.
    wide = torch.float64 if dtype.kind == "f" else dtype.in_torch
    number = float(value) if type(value) is int and dtype.kind == "f" else value
    is_list = isinstance(value, _SEQUENCES)
    if is_list and dtype.kind == "u" and (_from_python(value, FLOAT64) <= -1).any():
        raise OverflowError(f"a negative Python integer is out of bounds for {dtype}")
    return cast(torch.tensor(number, dtype=wide, device="cpu"), dtype)


def tensor_of(value: Any, dtype: Any = None) -> Tensor:
    """Shares the memory of `value`, if it has any and is of that dtype."""
    if hasattr(value, "__array__"):
        tensor = value.__array__()._tensor
        return tensor if dtype is None else cast(tensor, dtype)
    return _from_python(value, _element_type(value) if dtype is None else _dtypes.dtype(dtype))


def operands(*values: Any) -> list[Any]:
    """Tensors, except for Python's numbers, whose dtype depends on the company they are in."""
    return [value if type(value) in PYTHON_TYPES else tensor_of(value) for value in values]


def type_for(items: list[Any]) -> _dtypes.dtype:
    strong = [dtype_of(item) for item in items if isinstance(item, Tensor)]
    return common_type(strong, [PYTHON_TYPES[type(i)] for i in items if type(i) in PYTHON_TYPES])


def converted(items: list[Any], dtype: _dtypes.dtype) -> list[Tensor]:
    return [
        cast(item, dtype) if isinstance(item, Tensor) else _from_python(item, dtype)
        for item in items
    ]


def promoted(*values: Any) -> list[Tensor]:
    items = operands(*values)
    return converted(items, type_for(items))


def floating(tensor: Tensor) -> Tensor:
    return tensor if tensor.dtype.is_floating_point else tensor.double()


def result(tensor: Tensor, out: np.ndarray | None = None) -> np.ndarray | np.generic:
    """A computed value, which is a scalar if it has no dimensions."""
    if out is not None:
        if tensor.ndim > out.ndim:
            raise ValueError(f"an output of shape {out.shape} cannot hold {tuple(tensor.shape)}")
        out[...] = np._from_tensor(tensor)
        return out
    return np._from_tensor(tensor) if tensor.ndim else dtype_of(tensor).type._holding(tensor)


def shape_of(shape: Any) -> tuple[int, ...]:
    is_several = isinstance(shape, _SEQUENCES) or getattr(shape, "ndim", 0)
    return tuple(map(operator.index, shape if is_several else (shape,)))


def flat_or_along(value: Any, axis: int | None) -> tuple[Tensor, int]:
    """An `axis` of None asks for the flattened array."""
    tensor = tensor_of(value)
    return (tensor.reshape(-1), 0) if axis is None else (tensor, check_axis(axis, tensor.ndim))


class AxisError(ValueError, IndexError):
    pass


def check_axis(axis: int, ndim: int) -> int:
    if not -ndim <= axis < ndim:
        raise AxisError(f"axis {axis} is out of bounds for array of dimension {ndim}")
    return operator.index(axis) % ndim


def axes_of(axis: Any, ndim: int) -> list[int]:
    return [check_axis(each, ndim) for each in (range(ndim) if axis is None else shape_of(axis))]
