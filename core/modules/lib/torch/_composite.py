"""What the operations that are written in Python share."""

from __future__ import annotations

import torch
from torch import _C, Tensor

Number = bool | int | float
Operand = Tensor | Number
Dims = int | tuple | list | None


def widened(input: Tensor) -> Tensor:
    """Narrow floats compute in float32, and round once at the end."""
    return input.float() if input.dtype.is_floating_point and input.element_size() < 4 else input


def as_operand(value: Operand, dtype: torch.dtype = None) -> Tensor:
    """A number becomes a 0-dim tensor on the CPU, which mixes with any device."""
    return value if torch.is_tensor(value) else torch.tensor(value, dtype=dtype, device="cpu")


def beside(value: Operand, other: Operand) -> Tensor:
    """A number becomes a tensor on the device of `other`, and is as precise as that is."""
    if torch.is_tensor(value) or not torch.is_tensor(other):
        return torch.as_tensor(value)
    dtype = torch.float64 if other.dtype is torch.float64 else None
    return torch.tensor(value, dtype=dtype, device=other.device)


def any_complex(operands: tuple | list) -> bool:
    return any(isinstance(operand, _C.ForeignTensor) for operand in operands)


def float_type(input: Tensor) -> torch.dtype:
    return input.dtype if input.dtype.is_floating_point else torch.get_default_dtype()


def sum_type(input: Tensor, dtype: torch.dtype | None) -> torch.dtype:
    return dtype or (input.dtype if input.dtype.is_floating_point else torch.int64)


def require_float(input: Tensor, operation: str) -> None:
    if not input.dtype.is_floating_point:
        raise RuntimeError(
            f"{operation}(): expected a floating point tensor, but got {input.dtype}"
        )


def check_same_dtype(name: str, first: Tensor, *others: Tensor | None) -> None:
    for other in others:
        if other is not None and other.dtype != first.dtype:
            raise RuntimeError(
                f"{name}() needs tensors of the same dtype, but got {first.dtype} and {other.dtype}"
            )


def labelled(result: Tensor, name: str) -> Tensor:
    """Give the last step of a composite operation the name that `grad_fn` has in PyTorch."""
    if result.requires_grad and result.grad_fn is not None:
        result.grad_fn.title = name
    return result


def wrap_dim(input: Tensor, dim: int) -> int:
    return _C.wrap_dim(dim, input.ndim)


def wrap_dims(input: Tensor, dim: Dims) -> list[int]:
    """The dimensions that a reduction's `dim` argument names. None, or none, means all."""
    listed = dim if isinstance(dim, (tuple, list, range)) else () if dim is None else (dim,)
    dims = [wrap_dim(input, each) for each in listed]
    for each in dims:
        if dims.count(each) > 1:
            raise RuntimeError(f"dim {each} appears multiple times in the list of dims")
    return dims if dims and input.ndim else list(range(input.ndim))


def without_dims(result: Tensor, dims: list[int], keepdim: bool) -> Tensor:
    if keepdim:
        return result
    return result.view([size for dim, size in enumerate(result.shape) if dim not in dims])


def along(dim: int, index: object) -> tuple:
    """The subscript that applies `index` to one dimension, counted from the front."""
    return (slice(None),) * dim + (index,)


def unpacked(arguments: tuple) -> tuple:
    """The arguments of `f(2, 3)` and of `f((2, 3))` alike."""
    if len(arguments) == 1 and isinstance(arguments[0], (tuple, list)):
        return tuple(arguments[0])
    return arguments


def contiguous_copy(input: Tensor) -> Tensor:
    return input.clone(memory_format=torch.contiguous_format)


def laid_out_like(result: Tensor, model: Tensor) -> Tensor:
    """`result`, with its dimensions in the order in memory that those of `model` have."""
    if model.is_contiguous() or model.ndim != result.ndim:
        return result.contiguous()
    strides = torch.empty_like(model, dtype=torch.bool).stride()
    order = sorted(range(model.ndim), key=lambda dim: -strides[dim])
    stored = result.permute(order)
    if stored.is_contiguous():
        return result
    return stored.contiguous().movedim(list(range(model.ndim)), order)


def is_channels_last(input: Tensor) -> bool:
    return (
        input.ndim == 4
        and not input.is_contiguous()
        and input.is_contiguous(memory_format=torch.channels_last)
    )


def in_format_of(result: Tensor, *images: Tensor) -> Tensor:
    """`result` with its channels last if all of `images` have, and otherwise contiguous."""
    if all(map(is_channels_last, images)):
        return result.contiguous(memory_format=torch.channels_last)
    return result.contiguous()


def before_write(tensor: Tensor) -> Tensor:
    """`tensor`, or a copy if autograd may need its values after they have been overwritten."""
    return tensor.clone() if tensor.requires_grad and torch.is_grad_enabled() else tensor


def matching_pieces(a: Tensor, b: Tensor) -> list[tuple[int, Tensor, Tensor]]:
    """Cut two tensors of one shape into flat pieces that fit the cache, each with its position."""
    size = 1 << 16
    a, b = a.detach().reshape(-1), b.detach().reshape(-1)
    return [(at, a[at : at + size], b[at : at + size]) for at in range(0, len(a) or 1, size)]
