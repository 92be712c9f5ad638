"""Gathering, scattering and masking."""

from __future__ import annotations

import torch
from torch import _C, Tensor
from torch._composite import (
    Number,
    Operand,
    along,
    before_write,
    contiguous_copy,
    labelled,
    wrap_dim,
)


def gather(input: Tensor, dim: int, index: Tensor) -> Tensor:
    return _C.gather(input, dim, index)


def take_along_dim(input: Tensor, indices: Tensor, dim: int | None = None) -> Tensor:
    if dim is None:
        return gather(input.flatten(), 0, indices.flatten())
    shape = [max(a, b) for a, b in zip(input.shape, indices.shape, strict=True)]
    shape[dim] = -1
    return gather(input.expand(shape), dim, indices.expand(shape))


def _require_long(index: Tensor, operation: str, failure: type = RuntimeError) -> None:
    if index.dtype is not torch.int64:
        raise failure(f"{operation}(): the index must be int64 (Long), not {index.dtype}")


def _require_shape(source: Tensor, shape: list[int], operation: str) -> None:
    if list(source.shape) != list(shape):
        raise RuntimeError(
            f"{operation}(): the source must have the shape {list(shape)}, not {list(source.shape)}"
        )


def take(input: Tensor, index: Tensor) -> Tensor:
    _require_long(index, "take")
    return input.reshape(-1)[index.reshape(-1)].view(index.shape)


def _positions(input: Tensor, dim: int, index: Tensor) -> tuple:
    if index.ndim > 1 or index.dtype not in (torch.int32, torch.int64):
        raise IndexError("the index must be a vector of int32 or int64")
    if index.numel() and index.min() < 0:
        raise IndexError("index out of range in self")
    return along(wrap_dim(input, dim), index.reshape(-1))


def index_select(input: Tensor, dim: int, index: Tensor) -> Tensor:
    return labelled(input[_positions(input, dim, index)], "IndexSelectBackward0")


def masked_select(input: Tensor, mask: Tensor) -> Tensor:
    if mask.dtype is not torch.bool:
        raise RuntimeError("masked_select: expected BoolTensor for mask")
    values, chosen = torch.broadcast_tensors(input, mask)
    return values[chosen]


def unravel_index(indices: Tensor, shape: tuple) -> tuple[Tensor, ...]:
    coordinates = []
    for size in reversed(shape[1:]):
        coordinates.append(indices % (size or 1))
        indices = indices // (size or 1)
    return (indices, *reversed(coordinates))


def nonzero(input: Tensor, *, as_tuple: bool = False) -> Tensor | tuple[Tensor, ...]:
    units = [[int(dim == own) for dim in range(input.ndim)] for own in range(input.ndim)]
    coordinates = tuple(_C.nonzero_offsets(input.bool(), unit) for unit in units or [[]])
    return coordinates if as_tuple else torch.stack(coordinates)[: input.ndim].t()


argwhere = nonzero


def _scatter(self: Tensor, dim: int, index: Tensor, src: Operand, reduction: str | None) -> Tensor:
    if not torch.is_tensor(src):
        src = self.new_full((), src)
    elif src.ndim != index.ndim or any(a > b for a, b in zip(index.shape, src.shape)):
        raise RuntimeError(
            f"Expected index {list(index.shape)} to be no larger size than src {list(src.shape)}"
        )
    elif src.shape != index.shape:
        src = src[tuple(slice(size) for size in index.shape)]
    return _C.scatter_(self, dim, index, src, reduction)


def scatter_(
    self: Tensor,
    dim: int,
    index: Tensor,
    src: Operand = None,
    *,
    value: Number = None,
    reduce: str | None = None,
) -> Tensor:
    reductions = {None: None, "add": "sum", "multiply": "prod"}
    if reduce not in reductions:
        raise RuntimeError("reduce argument must be either add or multiply.")
    return _scatter(self, dim, index, value if src is None else src, reductions[reduce])


def scatter(input: Tensor, *arguments: object, **keywords: object) -> Tensor:
    return scatter_(contiguous_copy(input), *arguments, **keywords)


def scatter_add_(self: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    return _scatter(self, dim, index, src, "sum")


def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    return scatter_add_(contiguous_copy(input), dim, index, src)


def scatter_reduce_(
    self: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, *, include_self: bool = True
) -> Tensor:
    if not include_self:
        # An extreme starts from any one of the values that it will meet.
        _scatter(self, dim, index, {"sum": 0, "mean": 0, "prod": 1}.get(reduce, src), None)
    if reduce != "mean":
        return _scatter(self, dim, index, src, reduce)
    counts = torch.ones_like(self)
    scatter_reduce_(counts, dim, index, torch.ones_like(src), "sum", include_self=include_self)
    _scatter(self, dim, index, src, "sum")
    return self.div_(counts, rounding_mode=None if self.dtype.is_floating_point else "floor")


def scatter_reduce(input: Tensor, *arguments: object, **keywords: object) -> Tensor:
    return scatter_reduce_(contiguous_copy(input), *arguments, **keywords)


def index_put_(self: Tensor, indices: tuple, values: Tensor, accumulate: bool = False) -> Tensor:
    _C.put_(
        self,
        tuple(slice(None) if index is None else index for index in indices),
        values,
        accumulate,
    )
    return self


def index_put(input: Tensor, indices: tuple, values: Tensor, accumulate: bool = False) -> Tensor:
    return index_put_(input.clone(), indices, values, accumulate)


def _check_slices(self: Tensor, dim: int, index: Tensor, source: Tensor, operation: str) -> None:
    if source.ndim and source.size(dim) != index.numel():
        raise IndexError(
            f"{operation}(): Number of indices ({index.numel()}) should be equal to "
            f"source.size(dim): ({source.size(dim)}), for dim: {dim}"
        )
    shape = list(self.shape)
    shape[dim] = index.numel()
    _require_shape(source, shape, operation)


def index_add_(
    self: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: Number = 1
) -> Tensor:
    _check_slices(self, dim, index, source, "index_add_")
    _C.put_(self, _positions(self, dim, index), source if alpha == 1 else source * alpha, True)
    return self


def index_add(
    input: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: Number = 1
) -> Tensor:
    return index_add_(contiguous_copy(input), dim, index, source, alpha=alpha)


def index_copy_(self: Tensor, dim: int, index: Tensor, source: Tensor) -> Tensor:
    _require_long(index, "index_copy_")
    _check_slices(self, dim, index, torch.atleast_1d(source), "index_copy_")
    self[_positions(self, dim, index)] = source
    return self


def index_copy(input: Tensor, dim: int, index: Tensor, source: Tensor) -> Tensor:
    return index_copy_(contiguous_copy(input), dim, index, source)


def index_fill_(self: Tensor, dim: int, index: Tensor, value: Operand) -> Tensor:
    _require_long(index, "index_fill_", IndexError)
    self[along(wrap_dim(self, dim), index)] = value
    return self


def index_fill(input: Tensor, dim: int, index: Tensor, value: Operand) -> Tensor:
    return index_fill_(input.clone(), dim, index, value)


def masked_scatter_(self: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    mask = mask.expand(self.shape)
    self[mask] = source.reshape(-1).narrow(0, 0, mask.sum().item())
    return self


def masked_scatter(input: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    return masked_scatter_(contiguous_copy(torch.broadcast_tensors(input, mask)[0]), mask, source)


def select_scatter(input: Tensor, src: Tensor, dim: int, index: int) -> Tensor:
    result = input.clone()
    _require_shape(src, result.select(dim, index).shape, "select_scatter")
    result.select(dim, index).copy_(src)
    return result


def slice_scatter(
    input: Tensor,
    src: Tensor,
    dim: int = 0,
    start: int | None = None,
    end: int | None = None,
    step: int = 1,
) -> Tensor:
    result = input.clone()
    key = along(wrap_dim(input, dim), slice(start, end, step))
    _require_shape(src, result[key].shape, "slice_scatter")
    result[key] = src
    return result


def fill_diagonal_(self: Tensor, fill_value: Number) -> Tensor:
    self.as_strided((min(self.shape),), (sum(self.stride()),)).fill_(fill_value)
    return self


def _diagonal_numbers(input: Tensor, operation: str, shift: int) -> tuple[Tensor, Tensor]:
    """Column numbers, and row numbers moved on by `shift`, which broadcast to a matrix."""
    if input.ndim < 2:
        raise RuntimeError(f"{operation}: input tensor must have at least 2 dimensions")
    rows, columns = input.shape[-2:]
    return (
        torch.arange(columns, device=input.device),
        torch.arange(shift, rows + shift, device=input.device)[:, None],
    )


def tril(input: Tensor, diagonal: int = 0) -> Tensor:
    column, edge = _diagonal_numbers(input, "tril", diagonal)
    return labelled(_C.where(column <= edge, input, False).contiguous(), "TrilBackward0")


def triu(input: Tensor, diagonal: int = 0) -> Tensor:
    column, edge = _diagonal_numbers(input, "triu", diagonal)
    return labelled(_C.where(column >= edge, input, False).contiguous(), "TriuBackward0")


def tril_(self: Tensor, diagonal: int = 0) -> Tensor:
    return self.copy_(tril(before_write(self), diagonal))


def triu_(self: Tensor, diagonal: int = 0) -> Tensor:
    return self.copy_(triu(before_write(self), diagonal))


def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    size = input.size(-1) + abs(offset)
    result = input.new_zeros(*input.shape[:-1], size, size)
    result.diagonal(offset, -2, -1).copy_(input)
    return result.movedim((-2, -1), (dim1, dim2)).contiguous()


def diag(input: Tensor, diagonal: int = 0) -> Tensor:
    if input.ndim not in (1, 2):
        raise RuntimeError(f"diag(): Supports 1D or 2D tensors. Got {input.ndim}D")
    return diag_embed(input, diagonal) if input.ndim == 1 else input.diagonal(diagonal).clone()


def diagflat(input: Tensor, offset: int = 0) -> Tensor:
    return diag_embed(input.flatten(), offset)


def block_diag(*tensors: Tensor) -> Tensor:
    blocks = torch.atleast_2d(tensors)
    width = sum(block.size(1) for block in blocks)
    rows, start = [], 0
    for block in blocks:
        rows.append(block.new_zeros(len(block), width))
        rows[-1][:, start : start + block.size(1)] = block
        start += block.size(1)
    return torch.cat(rows)
