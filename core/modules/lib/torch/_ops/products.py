"""Matrix and vector products."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._composite import Number, before_write, check_same_dtype, labelled, widened


def matmul(input: Tensor, other: Tensor) -> Tensor:
    return input @ other


def _check_ranks(operation: str, a: Tensor, b: Tensor, ranks: tuple[int, int]) -> None:
    if (a.ndim, b.ndim) != ranks:
        raise RuntimeError(
            f"{operation}: expected {ranks[0]}D and {ranks[1]}D tensors, but got {a.ndim}D and "
            f"{b.ndim}D tensors"
        )


def _product(a: Tensor, b: Tensor, out_dtype: torch.dtype | None) -> Tensor:
    if out_dtype is None:
        return a @ b
    check_same_dtype("mm", a, b)
    return (widened(a) @ widened(b)).to(out_dtype)


def mm(input: Tensor, mat2: Tensor, out_dtype: torch.dtype = None) -> Tensor:
    _check_ranks("mm", input, mat2, (2, 2))
    return _product(input, mat2, out_dtype)


def bmm(input: Tensor, mat2: Tensor, out_dtype: torch.dtype = None) -> Tensor:
    _check_ranks("bmm", input, mat2, (3, 3))
    if len(input) != len(mat2):
        raise RuntimeError(f"bmm: the batch sizes {len(input)} and {len(mat2)} differ")
    return labelled(_product(input, mat2, out_dtype), "BmmBackward0")


def mv(input: Tensor, vec: Tensor) -> Tensor:
    _check_ranks("mv", input, vec, (2, 1))
    return input @ vec


def dot(input: Tensor, tensor: Tensor) -> Tensor:
    _check_ranks("dot", input, tensor, (1, 1))
    return input @ tensor


vdot = dot


def outer(input: Tensor, vec2: Tensor) -> Tensor:
    _check_ranks("outer", input, vec2, (1, 1))
    return input[:, None] * vec2


ger = outer


def inner(input: Tensor, other: Tensor) -> Tensor:
    if input.ndim == 0 or other.ndim == 0:
        return input * other
    product = input @ other.reshape(-1, other.size(-1)).t()
    return product.view(input.shape[:-1] + other.shape[:-1])


def _wide_factors(
    name: str, input: Tensor, a: Tensor, b: Tensor, out_dtype: torch.dtype = None
) -> tuple[Tensor, Tensor]:
    check_same_dtype(name, a, b, None if input.dtype is out_dtype else input)
    return widened(a), widened(b)


def _blend(
    input: Tensor, product: Tensor, beta: Number, alpha: Number, dtype: torch.dtype = None
) -> Tensor:
    """`product` is still wide, so that the sum rounds once. A `beta` of 0 ignores NaNs."""
    scaled = product if alpha == 1 else product * alpha
    addend = (widened(input) * beta).expand(product.shape)
    return (scaled if beta == 0 else scaled + addend).to(dtype or input.dtype)


def addmm(
    input: Tensor,
    mat1: Tensor,
    mat2: Tensor,
    out_dtype: torch.dtype = None,
    *,
    beta: Number = 1,
    alpha: Number = 1,
) -> Tensor:
    product = mm(*_wide_factors("addmm", input, mat1, mat2, out_dtype))
    return labelled(_blend(input, product, beta, alpha, out_dtype), "AddmmBackward0")


def addmv(
    input: Tensor, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    return _blend(input, mv(*_wide_factors("addmv", input, mat, vec)), beta, alpha)


def addr(
    input: Tensor, vec1: Tensor, vec2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    dtype = torch.promote_types(input.dtype, torch.result_type(vec1, vec2))
    return _blend(input, outer(widened(vec1), vec2), beta, alpha, dtype)


def baddbmm(
    input: Tensor,
    batch1: Tensor,
    batch2: Tensor,
    out_dtype: torch.dtype = None,
    *,
    beta: Number = 1,
    alpha: Number = 1,
) -> Tensor:
    product = bmm(*_wide_factors("baddbmm", input, batch1, batch2, out_dtype))
    return _blend(input, product, beta, alpha, out_dtype)


def addbmm(
    input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    return _blend(input, bmm(*_wide_factors("addbmm", input, batch1, batch2)).sum(0), beta, alpha)


def addmm_(
    self: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    return self.copy_(addmm(before_write(self), mat1, mat2, beta=beta, alpha=alpha))


def baddbmm_(
    self: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    return self.copy_(baddbmm(before_write(self), batch1, batch2, beta=beta, alpha=alpha))


def _int_mm(a: Tensor, b: Tensor) -> Tensor:
    if not {a.dtype, b.dtype} <= {torch.int8, torch.uint8}:
        raise RuntimeError(f"_int_mm() needs 8-bit integers, but got {a.dtype} and {b.dtype}")
    # Exact, and a GPU has no other product of integers.
    return mm(a.double(), b.double()).long().int()


def _scaled_mm(
    a: Tensor,
    b: Tensor,
    scale_a: Tensor,
    scale_b: Tensor,
    bias: Tensor | None = None,
    scale_result: None = None,
    out_dtype: torch.dtype = None,
    use_fast_accum: bool = False,
) -> Tensor:
    """With one scale for each side, or for each row of `a` and each column of `b`."""
    if scale_result is not None:
        raise NotImplementedError("the `scale_result` of torch._scaled_mm is unsupported")
    product = mm(a.float(), b.float()) * scale_a * scale_b
    return (product if bias is None else product + bias).to(out_dtype or a.dtype)


def _grouped_mm(
    mat_a: Tensor, mat_b: Tensor, offs: Tensor | None = None, *, out_dtype: torch.dtype = None
) -> Tensor:
    """`offs` holds where each group ends, along the axis that a 2-D operand's groups share."""
    if offs is None:
        return bmm(mat_a, mat_b, out_dtype)
    ends = offs.tolist()
    groups = [slice(start, end) for start, end in zip([0, *ends], ends)]
    if mat_a.ndim == mat_b.ndim:
        return torch.stack([mm(mat_a[:, group], mat_b[group], out_dtype) for group in groups])
    if mat_b.ndim == 2:
        return _grouped_mm(mat_b.T, mat_a.mT, offs, out_dtype=out_dtype).T.contiguous()
    products = [mm(mat_a[group], matrix, out_dtype) for group, matrix in zip(groups, mat_b)]
    return torch.cat([*products, products[0].new_zeros(len(mat_a) - ends[-1], mat_b.shape[-1])])


def matrix_power(input: Tensor, n: int) -> Tensor:
    return torch.linalg.matrix_power(input, n)


def logdet(input: Tensor) -> Tensor:
    sign, logarithm = torch.linalg.slogdet(input)
    return torch.where(sign < 0, torch.nan, logarithm)


def kron(input: Tensor, other: Tensor) -> Tensor:
    rank = max(input.ndim, other.ndim)
    left, right = ((1,) * (rank - each.ndim) + each.shape for each in (input, other))
    a = input.reshape([n for size in left for n in (size, 1)])
    b = other.reshape([n for size in right for n in (1, size)])
    return (a * b).reshape([m * n for m, n in zip(left, right)])


def cross(input: Tensor, other: Tensor, dim: int | None = None) -> Tensor:
    dim = input.shape.index(3) if dim is None else dim
    if input.size(dim) != 3 or other.size(dim) != 3:
        raise RuntimeError(f"cross: inputs dimension {dim} must have length 3")
    return input.roll(-1, dim) * other.roll(1, dim) - input.roll(1, dim) * other.roll(-1, dim)


def inverse(input: Tensor) -> Tensor:
    return torch.linalg.inv(input)


def det(input: Tensor) -> Tensor:
    return torch.linalg.det(input)


def cdist(x1: Tensor, x2: Tensor, p: float = 2.0) -> Tensor:
    check_same_dtype("cdist", x1, x2)
    return (x1.unsqueeze(-2) - x2.unsqueeze(-3)).norm(p, -1)
