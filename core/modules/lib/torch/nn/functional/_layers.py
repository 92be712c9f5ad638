"""The parts of a transformer: projections, embeddings, dropout and attention."""

from __future__ import annotations

import math

import _interpreter
import torch
from torch import Tensor
from torch._composite import check_same_dtype, laid_out_like, widened
from torch.nn.functional._precision import one_operation


@one_operation
def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    check_same_dtype("linear", input, weight, bias)
    if bias is None:
        return input @ weight.t()
    return (widened(input) @ widened(weight).t() + bias).to(input.dtype)


def embedding(
    input: Tensor,
    weight: Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Tensor:
    if scale_grad_by_freq or sparse:
        _interpreter.reject("embedding() with `sparse` or `scale_grad_by_freq`")
    if input.dtype not in (torch.int32, torch.int64):
        raise RuntimeError(f"embedding() needs int32 or int64 indices, not {input.dtype}")
    if weight.ndim != 2:
        raise RuntimeError("'weight' must be 2-D")
    indices = input.reshape(-1)
    if ((indices < 0) | (indices >= len(weight))).any():
        raise IndexError(f"index out of range in an embedding of {len(weight)} rows")
    if max_norm is not None:
        _limit_rows(weight.detach(), indices, max_norm, norm_type)
    rows = weight[indices]
    if padding_idx is not None:
        rows = torch.where((indices == padding_idx % len(weight))[:, None], rows.detach(), rows)
    return rows.reshape(*input.shape, weight.shape[1])


def _limit_rows(table: Tensor, indices: Tensor, max_norm: float, norm_type: float) -> None:
    rows = table[indices]
    norms = rows.norm(norm_type, 1, True)
    table[indices] = torch.where(norms > max_norm, rows * (max_norm / (norms + 1e-7)), rows)


def one_hot(tensor: Tensor, num_classes: int = -1) -> Tensor:
    if tensor.dtype != torch.int64:
        raise RuntimeError(f"one_hot() needs int64 indices, not {tensor.dtype}")
    if num_classes == -1:
        num_classes = tensor.max().item() + 1
    if ((tensor < 0) | (tensor >= num_classes)).any():
        raise RuntimeError(f"class values must be non-negative and smaller than {num_classes}")
    classes = torch.arange(num_classes, device=tensor.device)
    return (tensor.contiguous().unsqueeze(-1) == classes).long()


def _drop(input: Tensor, p: float, training: bool, inplace: bool, shared_dims: int) -> Tensor:
    """One draw decides for all the elements along the last `shared_dims` dimensions."""
    if not 0 <= p <= 1:
        raise ValueError(f"dropout probability has to be between 0 and 1, but got {p}")
    if not training or p == 0:
        return input
    shape = input.shape[: input.ndim - shared_dims] + (1,) * shared_dims
    # The draws go by the order in memory.
    kept = (input.new_empty(shape) if shared_dims else torch.empty_like(input)).bernoulli_(1 - p)
    factor = widened(kept) / (1 - p) if p < 1 else kept
    return input.mul_(factor) if inplace else (input * factor).to(input.dtype)


def dropout(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    return _drop(input, p, training, inplace, 0)


def dropout1d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    return _drop(input, p, training, inplace, 1)


def dropout2d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    return _drop(input, p, training, inplace, max(input.ndim - 2, 0))


def dropout3d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    return _drop(input, p, training, inplace, 3)


def attention_weights(
    query: Tensor, key: Tensor, mask: Tensor | None, is_causal: bool, scale: float | None
) -> Tensor:
    """The softmax of the scores. A row that may attend to nothing is all zeros."""
    scale = 1 / math.sqrt(query.shape[-1]) if scale is None else scale
    scores = (widened(query) * scale) @ widened(key).transpose(-2, -1)
    if is_causal:
        visible = torch.ones(scores.shape[-2:], dtype=torch.bool, device=scores.device).tril()
        scores = torch.where(visible, scores, -math.inf)
    if mask is None:
        return scores.softmax(-1)
    scores = torch.where(mask, scores, -math.inf) if mask.dtype == torch.bool else scores + mask
    is_blind = scores.detach().amax(-1, True) == -math.inf
    return torch.where(is_blind, 0.0, torch.where(is_blind, 0.0, scores).softmax(-1))


def _repeat_heads(tensor: Tensor, heads: int) -> Tensor:
    if heads % tensor.shape[-3]:
        raise RuntimeError(f"{tensor.shape[-3]} key or value heads must divide {heads} query heads")
    return tensor.repeat_interleave(heads // tensor.shape[-3], -3)


@one_operation
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    check_same_dtype("scaled_dot_product_attention", query, key, value)
    if attn_mask is not None and attn_mask.dtype not in (torch.bool, torch.float32, query.dtype):
        raise RuntimeError(
            f"attn_mask must be bool, float32 or {query.dtype}, not {attn_mask.dtype}"
        )
    if enable_gqa:
        key, value = _repeat_heads(key, query.shape[-3]), _repeat_heads(value, query.shape[-3])
    weights = dropout(attention_weights(query, key, attn_mask, is_causal, scale), dropout_p)
    result = (weights @ widened(value)).to(query.dtype)
    # The fused kernels, which take only such queries, keep the order of heads and positions.
    return laid_out_like(result, query) if query.ndim == 4 and query.stride(-1) == 1 else result
