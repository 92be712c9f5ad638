"""Multi-head attention."""

from __future__ import annotations

import math

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.nn import init
from torch.nn.functional._layers import attention_weights
from torch.nn.modules.linear import Linear
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter


def _additive(mask: Tensor) -> Tensor:
    """Here, unlike in `scaled_dot_product_attention`, True hides a position."""
    return torch.where(mask, -math.inf, 0.0) if mask.dtype == torch.bool else mask


class MultiheadAttention(Module):
    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        *,
        batch_first: bool = False,
        device: torch.device | None = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        if embed_dim % num_heads:
            raise ValueError("embed_dim must be divisible by num_heads")
        super().__init__()
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.dropout, self.batch_first = dropout, batch_first
        weight = torch.empty(3 * embed_dim, embed_dim, device=device, dtype=dtype)
        self.in_proj_weight = Parameter(weight)
        offsets = Parameter(weight.new_zeros(len(weight))) if bias else None
        self.register_parameter("in_proj_bias", offsets)
        self.out_proj = Linear(embed_dim, embed_dim, bias, device, dtype)
        init.xavier_uniform_(self.in_proj_weight)
        if bias:
            init.zeros_(self.out_proj.bias)

    def _swap_batch(self, tensor: Tensor) -> Tensor:
        return tensor if self.batch_first or tensor.ndim == 2 else tensor.transpose(0, 1)

    def _heads(self, input: Tensor, part: int) -> Tensor:
        rows = slice(part * self.embed_dim, (part + 1) * self.embed_dim)
        bias = None if self.in_proj_bias is None else self.in_proj_bias[rows]
        projected = F.linear(self._swap_batch(input), self.in_proj_weight[rows], bias)
        return projected.unflatten(-1, (self.num_heads, self.head_dim)).transpose(-3, -2)

    def _mask(self, attn_mask: Tensor | None, key_padding_mask: Tensor | None) -> Tensor | None:
        masks = []
        if attn_mask is not None:
            is_per_head = attn_mask.ndim == 3 and len(attn_mask) > self.num_heads
            masks.append(attn_mask.unflatten(0, (-1, self.num_heads)) if is_per_head else attn_mask)
        if key_padding_mask is not None:
            masks.append(key_padding_mask[..., None, None, :])
        return sum(map(_additive, masks)) if masks else None

    def forward(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> tuple[Tensor, Tensor | None]:
        if is_causal and attn_mask is None:
            raise RuntimeError("Need attn_mask if specifying the is_causal hint")
        query, key, value = map(self._heads, (query, key, value), range(3))
        mask = self._mask(attn_mask, key_padding_mask)
        weights = attention_weights(query, key, mask, False, None).to(value.dtype)
        weights = F.dropout(weights, self.dropout, self.training)
        output = self._swap_batch(self.out_proj((weights @ value).transpose(-3, -2).flatten(-2)))
        if not need_weights:
            return output, None
        return output, weights.mean(-3) if average_attn_weights else weights
