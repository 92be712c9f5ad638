"""Views, and joining, splitting and repeating tensors."""

from __future__ import annotations

import math

import torch
from torch import _C, Tensor
from torch._composite import (
    Dims,
    along,
    any_complex,
    check_same_dtype,
    contiguous_copy,
    in_format_of,
    labelled,
    unpacked,
    wrap_dim,
    wrap_dims,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def t(input: Tensor) -> Tensor:
    if input.ndim > 2:
        raise RuntimeError(f"t() expects a tensor with <= 2 dimensions, but self is {input.ndim}D")
    return labelled(input.transpose(0, -1), "TBackward0")


def as_strided(
    input: Tensor, size: tuple, stride: tuple, storage_offset: int | None = None
) -> Tensor:
    offset = input.storage_offset() if storage_offset is None else storage_offset
    return _C.as_strided(input, size, stride, offset)


def view_as(self: Tensor, other: Tensor) -> Tensor:
    return self.view(other.shape)


def reshape_as(self: Tensor, other: Tensor) -> Tensor:
    return self.reshape(other.shape)


def expand_as(self: Tensor, other: Tensor) -> Tensor:
    return self.expand(other.shape)


def broadcast_to(input: Tensor, size: tuple) -> Tensor:
    return input.expand(size)


def broadcast_shapes(*shapes: tuple) -> torch.Size:
    result = torch.Size()
    for shape in shapes:
        result = _C.broadcast_shapes(result, shape)
    return result


def broadcast_tensors(*tensors: Tensor) -> tuple[Tensor, ...]:
    shape = broadcast_shapes(*[tensor.shape for tensor in unpacked(tensors)])
    return tuple(tensor.expand(shape) for tensor in unpacked(tensors))


def sum_to_size(self: Tensor, *size: int) -> Tensor:
    shape = unpacked(size)
    if _C.broadcast_shapes(self.shape, shape) != self.shape:
        raise RuntimeError(f"size {list(shape)} is not expandable to size {list(self.shape)}.")
    padded = (1,) * (self.ndim - len(shape)) + shape
    dims = [dim for dim, length in enumerate(padded) if length != self.shape[dim]]
    return (self.sum(dims, keepdim=True) if dims else self).reshape(shape)


def squeeze(input: Tensor, dim: Dims = None, *more: int) -> Tensor:
    dims = wrap_dims(input, (dim, *more) if more else dim)
    key = tuple(
        0 if size == 1 and at in dims else slice(None) for at, size in enumerate(input.shape)
    )
    return labelled(input[key], "SqueezeBackward0" if dim is None else "SqueezeBackward1")


def flatten(input: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    first, last = wrap_dim(input, start_dim), wrap_dim(input, end_dim) + 1
    if first >= last:
        raise RuntimeError("flatten() has invalid args: start_dim cannot come after end_dim")
    if input.ndim and last - first == 1:
        return input
    shape = input.shape
    return input.reshape(*shape[:first], math.prod(shape[first:last]), *shape[last:])


def unflatten(input: Tensor, dim: int, sizes: tuple) -> Tensor:
    dim = wrap_dim(input, dim)
    return input.view(*input.shape[:dim], *sizes, *input.shape[dim + 1 :])


def ravel(input: Tensor) -> Tensor:
    return input.contiguous().view(-1)


def movedim(input: Tensor, source: Dims, destination: Dims) -> Tensor:
    sources, destinations = wrap_dims(input, source), wrap_dims(input, destination)
    if len(sources) != len(destinations):
        raise RuntimeError("movedim: source and destination must have the same number of dims")
    order = [dim for dim in range(input.ndim) if dim not in sources]
    for place, dim in sorted(zip(destinations, sources)):
        order.insert(place, dim)
    return input.permute(order)


moveaxis = movedim


def select(input: Tensor, dim: int, index: int) -> Tensor:
    return input[along(wrap_dim(input, dim), index)]


def narrow(input: Tensor, dim: int, start: int, length: int) -> Tensor:
    size = input.size(dim)
    first = start + size if start < 0 else start
    if first < 0 or length < 0 or first + length > size:
        raise RuntimeError(f"start ({start}) + length ({length}) exceeds dimension size ({size}).")
    return input[along(wrap_dim(input, dim), slice(first, first + length))]


def diagonal(input: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    matrices = movedim(input, (dim1, dim2), (-2, -1))[..., max(-offset, 0) :, max(offset, 0) :]
    *sizes, rows, columns = matrices.shape
    *strides, down, across = matrices.stride()
    result = as_strided(matrices, (*sizes, min(rows, columns)), (*strides, down + across))
    return labelled(result, "DiagonalBackward0")


def unfold(self: Tensor, dimension: int, size: int, step: int) -> Tensor:
    dim = wrap_dim(self, dimension)
    if size > self.shape[dim] or step <= 0:
        raise RuntimeError(f"cannot unfold a size of {self.shape[dim]} by size {size}, step {step}")
    shape, strides = [*self.shape, size], [*self.stride(), self.stride(dim)]
    shape[dim] = (shape[dim] - size) // step + 1
    strides[dim] *= step
    return labelled(as_strided(self, shape, strides), "UnfoldBackward0")


def _at_least(rank: int, tensors: tuple) -> Tensor | tuple[Tensor, ...]:
    def raised(tensor: Tensor) -> Tensor:
        while tensor.ndim < rank:
            tensor = tensor.unsqueeze(0 if tensor.ndim < 2 else -1)
        return tensor

    if len(tensors) == 1 and torch.is_tensor(tensors[0]):
        return raised(tensors[0])
    return tuple(raised(tensor) for tensor in unpacked(tensors))


def atleast_1d(*tensors: Tensor) -> Tensor | tuple[Tensor, ...]:
    return _at_least(1, tensors)


def atleast_2d(*tensors: Tensor) -> Tensor | tuple[Tensor, ...]:
    return _at_least(2, tensors)


def atleast_3d(*tensors: Tensor) -> Tensor | tuple[Tensor, ...]:
    return _at_least(3, tensors)


def _pieces(input: Tensor, bounds: list[int], dim: int) -> tuple[Tensor, ...]:
    dim = wrap_dim(input, dim)
    return tuple(input[along(dim, slice(a, b))] for a, b in zip(bounds, bounds[1:]))


def split_with_sizes(input: Tensor, split_sizes: Sequence[int], dim: int = 0) -> tuple[Tensor, ...]:
    bounds = [0]
    for size in split_sizes:
        bounds.append(bounds[-1] + int(size))
    if bounds[-1] != input.size(dim) or bounds != sorted(bounds):
        raise RuntimeError(
            f"split_with_sizes expects split_sizes to sum exactly to {input.size(dim)} (input "
            f"tensor's size at dimension {dim}), but got split_sizes={list(split_sizes)}"
        )
    return _pieces(input, bounds, dim)


def split(
    input: Tensor, split_size_or_sections: Dims = None, dim: int = 0, *, split_size: Dims = None
) -> tuple[Tensor, ...]:
    size = split_size_or_sections if split_size is None else split_size
    if isinstance(size, (tuple, list)):
        return split_with_sizes(input, size, dim)
    length = input.size(dim)
    if size <= 0 < length:
        raise RuntimeError(f"split expects split_size be positive, but got split_size={size}")
    pieces = _pieces(input, [*range(0, length or 1, size or 1), length], dim)
    return tuple(labelled(piece, "SplitBackward0") for piece in pieces)


def chunk(input: Tensor, chunks: int, dim: int = 0) -> tuple[Tensor, ...]:
    if chunks <= 0:
        raise RuntimeError(f"chunk expects `chunks` to be greater than 0, got: {chunks}")
    return split(input, -(-input.size(dim) // chunks) or [0] * chunks, dim)


def tensor_split(
    input: Tensor, indices_or_sections: Dims | Tensor, dim: int = 0
) -> tuple[Tensor, ...]:
    cuts = indices_or_sections
    cuts = cuts.tolist() if torch.is_tensor(cuts) else cuts
    if not isinstance(cuts, int):
        return _pieces(input, [0, *cuts, input.size(dim)], dim)
    if cuts <= 0:
        raise RuntimeError(f"number of sections must be larger than 0, got {cuts}")
    size, longer = divmod(input.size(dim), cuts)
    return _pieces(input, [i * size + min(i, longer) for i in range(cuts + 1)], dim)


def _split_evenly(input: Tensor, cuts: Dims, dim: int) -> tuple[Tensor, ...]:
    pieces = tensor_split(input, cuts, dim)
    if isinstance(cuts, int) and input.size(dim) % cuts:
        raise RuntimeError(f"a dimension of size {input.size(dim)} is not divisible by {cuts}")
    return pieces


def hsplit(input: Tensor, indices_or_sections: Dims) -> tuple[Tensor, ...]:
    return _split_evenly(input, indices_or_sections, min(input.ndim - 1, 1))


def vsplit(input: Tensor, indices_or_sections: Dims) -> tuple[Tensor, ...]:
    return _split_evenly(input, indices_or_sections, 0)


def unbind(input: Tensor, dim: int = 0) -> tuple[Tensor, ...]:
    return tuple(labelled(select(input, dim, i), "UnbindBackward0") for i in range(input.size(dim)))


def cat(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    if not isinstance(tensors, (tuple, list)):
        raise TypeError(
            f"argument 'tensors' must be tuple of Tensors, not {type(tensors).__name__}"
        )
    if any_complex(tensors):
        return torch._complex.combined(lambda parts: cat(parts, dim), tensors)
    return in_format_of(_C.cat(tensors, dim), *tensors)


concat = cat
concatenate = cat


def stack(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    if len(tensors) == 0:
        raise RuntimeError("stack expects a non-empty TensorList")
    if any_complex(tensors):
        return torch._complex.combined(lambda parts: stack(parts, dim), tensors)
    parts = [torch.unsqueeze(tensor, dim) for tensor in tensors]
    for entry, tensor in enumerate(tensors):
        if tensor.shape != tensors[0].shape:
            raise RuntimeError(
                f"stack expects each tensor to be equal size, but got {list(tensors[0].shape)} at "
                f"entry 0 and {list(tensor.shape)} at entry {entry}"
            )
    return labelled(_C.cat(parts, dim), "StackBackward0")


def hstack(tensors: Sequence[Tensor]) -> Tensor:
    parts = atleast_1d(tensors)
    return cat(parts, min(parts[0].ndim - 1, 1))


def vstack(tensors: Sequence[Tensor]) -> Tensor:
    return cat(atleast_2d(tensors))


row_stack = vstack


def dstack(tensors: Sequence[Tensor]) -> Tensor:
    return cat(atleast_3d(tensors), 2)


def column_stack(tensors: Sequence[Tensor]) -> Tensor:
    return cat([part.reshape(-1, 1) if part.ndim < 2 else part for part in tensors], 1)


def meshgrid(*tensors: Tensor, indexing: str = "ij") -> tuple[Tensor, ...]:
    if indexing not in ("ij", "xy"):
        raise RuntimeError(f'torch.meshgrid: indexing must be "xy" or "ij", but got: {indexing}')
    axes = unpacked(tensors)
    check_same_dtype("meshgrid", *axes)
    count = len(axes)
    grids = broadcast_tensors(
        [axis.reshape(-1, *[1] * (count - 1 - i)) for i, axis in enumerate(axes)]
    )
    return (
        tuple(grid.transpose(0, 1) for grid in grids) if indexing == "xy" and count > 1 else grids
    )


def cartesian_prod(*tensors: Tensor) -> Tensor:
    if len(tensors) == 1:
        return tensors[0]
    return stack([grid.flatten() for grid in meshgrid(*tensors)], 1)


def _repeated(result: Tensor, dim: int, count: int, place: int) -> Tensor:
    """Repeat a dimension as a whole (`place` 0) or element by element (`place` 1)."""
    shape = list(result.shape)
    spread = result.unsqueeze(dim + place).expand(
        *shape[: dim + place], count, *shape[dim + place :]
    )
    shape[dim] *= count
    return contiguous_copy(spread).view(shape)


def repeat(self: Tensor, *sizes: int, repeats: tuple | None = None) -> Tensor:
    counts = unpacked(sizes) if repeats is None else repeats
    if len(counts) < self.ndim:
        raise RuntimeError(
            "Number of dimensions of repeat dims can not be smaller than number of dimensions of "
            "tensor"
        )
    result = self[(None,) * (len(counts) - self.ndim)]
    if all(count == 1 for count in counts):
        result = contiguous_copy(result)
    for dim, count in reversed(list(enumerate(counts))):
        if count != 1:
            result = _repeated(result, dim, count, 0)
    return labelled(result, "RepeatBackward0")


def tile(input: Tensor, *reps: int, dims: tuple | None = None) -> Tensor:
    counts = unpacked(reps) if dims is None else tuple(dims)
    return repeat(input, (1,) * (input.ndim - len(counts)) + counts)


def repeat_interleave(
    input: Tensor,
    repeats: int | Tensor | None = None,
    dim: int | None = None,
    *,
    output_size: int | None = None,
) -> Tensor:
    if repeats is None:
        input, repeats = torch.arange(len(input), dtype=input.dtype, device=input.device), input
    if dim is None:
        input, dim = input.flatten(), 0
    dim = wrap_dim(input, dim)
    counts = torch.as_tensor(repeats)
    if (counts < 0).any():
        raise RuntimeError("repeats can not be negative")
    if counts.numel() == 1:
        result = _repeated(input, dim, int(counts), 1)
    elif counts.shape != (input.size(dim),):
        raise RuntimeError("repeats must have the same size as input along dim")
    else:
        places = torch.arange(counts.sum(), device=counts.device)
        result = input.index_select(dim, torch.searchsorted(counts.cumsum(0), places, right=True))
    if output_size not in (None, result.size(dim)):
        raise RuntimeError(
            f"output_size is {output_size}, but the repeats sum to {result.size(dim)}"
        )
    return result


def flip(input: Tensor, *axes: int, dims: tuple | None = None) -> Tensor:
    chosen = unpacked(axes) if dims is None else dims
    result = input
    for dim in wrap_dims(input, chosen) if chosen != () and chosen != [] else ():
        result = _C.flip(result, dim)
    return input.clone() if result is input else result


def fliplr(input: Tensor) -> Tensor:
    return flip(input, 1)


def flipud(input: Tensor) -> Tensor:
    return flip(input, 0)


def rot90(input: Tensor, k: int = 1, dims: tuple = (0, 1)) -> Tensor:
    result = input.clone()
    for _ in range(k % 4):
        result = flip(result, dims[1]).transpose(*dims)
    return result


def roll(input: Tensor, shifts: Dims, dims: Dims = None) -> Tensor:
    if dims is None or dims in ((), []):
        return roll(input.flatten(), shifts, 0).view(input.shape)
    for shift, dim in zip(unpacked((shifts,)), unpacked((dims,)), strict=True):
        size = input.size(dim)
        input = cat(_pieces(input, [0, -shift % (size or 1), size], dim)[::-1], dim)
    return labelled(input, "RollBackward0")


def _become(tensor: Tensor, layout: Tensor) -> Tensor:
    if tensor.requires_grad and torch.is_grad_enabled():
        raise RuntimeError(
            "changing in place the shape of a tensor that requires grad is unsupported"
        )
    tensor.data = layout
    return tensor


def squeeze_(self: Tensor, dim: Dims = None) -> Tensor:
    return _become(self, squeeze(self, dim))


def unsqueeze_(self: Tensor, dim: int) -> Tensor:
    return _become(self, self.unsqueeze(dim))


def transpose_(self: Tensor, dim0: int, dim1: int) -> Tensor:
    return _become(self, self.transpose(dim0, dim1))


def t_(self: Tensor) -> Tensor:
    return _become(self, t(self))


def as_strided_(
    self: Tensor, size: tuple, stride: tuple, storage_offset: int | None = None
) -> Tensor:
    return _become(self, as_strided(self, size, stride, storage_offset))


def resize_(self: Tensor, *sizes: int) -> Tensor:
    shape = unpacked(sizes)
    if shape == self.shape:
        return self
    count = math.prod(shape)
    room = len(_C.storage_bytes(self)) // self.element_size() - self.storage_offset()
    elements = as_strided(self.detach(), (room,), (1,))
    if count > room:
        elements = cat([elements, self.new_zeros(count - room)])
    return _become(self, elements[:count].view(shape))


def resize_as_(self: Tensor, tensor: Tensor) -> Tensor:
    return resize_(self, tensor.shape)


def set_(
    self: Tensor,
    source: Tensor,
    storage_offset: int = 0,
    size: tuple | None = None,
    stride: tuple | None = None,
) -> Tensor:
    if torch.is_tensor(source) and size is None:
        return _become(self, source)
    memory = _C.storage_bytes(source) if torch.is_tensor(source) else source.elements
    elements = memory.view(self.dtype)[storage_offset:]
    if size is not None:
        elements = (
            as_strided(elements, size, stride) if stride else elements[: math.prod(size)].view(size)
        )
    return _become(self, elements)
