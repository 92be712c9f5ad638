"""Random tensors, which hold what PyTorch's CPU generator gives, whatever their device."""

from __future__ import annotations

import math

import torch
from torch import _C, Generator, Tensor
from torch._composite import Operand, require_float

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def uniform_(
    self: Tensor, a: float = 0, to: float = 1, *, generator: Generator = None, **named: float
) -> Tensor:
    low = named.pop("from", a)  # A Python keyword cannot name a parameter.
    if named:
        raise TypeError(f"uniform_() got an unexpected keyword argument '{next(iter(named))}'")
    return _C.uniform_(self, low, to, generator)


def normal_(
    self: Tensor, mean: float = 0, std: float = 1, *, generator: Generator = None
) -> Tensor:
    return _C.normal_(self, mean, std, generator)


def _exact_integers(dtype: torch.dtype) -> tuple[int, int]:
    """The least and the greatest of the unbroken run of integers that a type holds."""
    if dtype is torch.bool:
        return 0, 1
    if dtype.is_floating_point:
        limit = int(2 / torch.finfo(dtype).eps)
        return -limit, limit
    return torch.iinfo(dtype).min, torch.iinfo(dtype).max


def random_(
    self: Tensor, low: int = 0, to: int | None = ..., *, generator: Generator = None
) -> Tensor:
    least, most = _exact_integers(self.dtype)
    is_unbounded = to is ... and low == 0
    if to is ...:
        low, to = 0, low or None
    to = most + 1 if to is None else to
    if low >= to:
        raise RuntimeError(
            f"random_ expects 'from' to be less than 'to', but got from={low} >= to={to}"
        )
    if not self.dtype.is_floating_point and (low < least or to - 1 > most):
        raise RuntimeError(
            f"{'from' if low < least else 'to - 1'} is out of bounds for {self.dtype}"
        )
    return _C.integers_(self, low, to - low, is_unbounded, generator)


def _unit_doubles(like: Tensor, generator: Generator) -> Tensor:
    return _C.uniform_(torch.empty_like(like, dtype=torch.float64), 0, 1, generator)


def bernoulli_(self: Tensor, p: Operand = 0.5, *, generator: Generator = None) -> Tensor:
    if not torch.as_tensor((p >= 0) & (p <= 1)).all():
        raise RuntimeError(f"bernoulli_ expects p to be in [0, 1], but got p={p}")
    dtype = torch.float32 if torch.is_tensor(p) and p.dtype is not torch.float64 else torch.float64
    return self.copy_(_C.uniform_(torch.empty_like(self, dtype=dtype), 0, 1, generator) < p)


def exponential_(self: Tensor, lambd: float = 1, *, generator: Generator = None) -> Tensor:
    if not lambd > 0:
        raise RuntimeError(f"exponential_ expects lambda > 0.0, but found lambda={lambd}")
    return self.copy_(_unit_doubles(self, generator).neg_().log1p_() * (-1 / lambd))


def log_normal_(
    self: Tensor, mean: float = 1, std: float = 2, *, generator: Generator = None
) -> Tensor:
    return self.normal_(mean, std, generator=generator).exp_()


def cauchy_(
    self: Tensor, median: float = 0, sigma: float = 1, *, generator: Generator = None
) -> Tensor:
    return self.copy_(median + sigma * (math.pi * (_unit_doubles(self, generator) - 0.5)).tan())


def geometric_(self: Tensor, p: float, *, generator: Generator = None) -> Tensor:
    return self.copy_((_unit_doubles(self, generator).log() / math.log1p(-p)).ceil())


def _uniform(blank: Tensor, generator: Generator) -> Tensor:
    blank.detach().uniform_(generator=generator)
    return blank


def _normal(blank: Tensor, generator: Generator, mean: float = 0, std: float = 1) -> Tensor:
    blank.detach().normal_(mean, std, generator=generator)
    return blank


def _integers(blank: Tensor, low: int, high: int | None, generator: Generator) -> Tensor:
    if high is None:
        low, high = 0, low
    if isinstance(low, float) or isinstance(high, float):
        raise TypeError(f"randint(): the bounds must be ints, but got {low} and {high}")
    random_(blank.detach(), int(low), int(high), generator=generator)
    return blank


def rand(*sizes: int, generator: Generator = None, **options: Any) -> Tensor:
    return _uniform(torch.empty(*sizes, **options), generator)


def randn(*sizes: int, generator: Generator = None, **options: Any) -> Tensor:
    return _normal(torch.empty(*sizes, **options), generator)


def rand_like(tensor: Tensor, *, generator: Generator = None, **options: Any) -> Tensor:
    return _uniform(torch.empty_like(tensor, **options), generator)


def randn_like(tensor: Tensor, *, generator: Generator = None, **options: Any) -> Tensor:
    return _normal(torch.empty_like(tensor, **options), generator)


def randint(
    low: int = 0,
    high: int | None = None,
    size: tuple | None = None,
    *,
    generator: Generator = None,
    dtype: torch.dtype = None,
    **options: Any,
) -> Tensor:
    if size is None:
        high, size = None, high
    if not isinstance(size, (tuple, list)):
        raise TypeError("randint() takes (high, size) or (low, high, size), where size is a tuple")
    return _integers(torch.empty(size, dtype=dtype or torch.int64, **options), low, high, generator)


def randint_like(
    tensor: Tensor,
    low: int = 0,
    high: int | None = None,
    *,
    generator: Generator = None,
    **options: Any,
) -> Tensor:
    return _integers(torch.empty_like(tensor, **options), low, high, generator)


def randperm(
    n: int, *, generator: Generator = None, dtype: torch.dtype = None, **options: Any
) -> Tensor:
    model = torch.empty((), dtype=dtype or torch.int64, **options)
    return _C.permutation(n, model.device, generator).to(model).requires_grad_(model.requires_grad)


def normal(
    mean: Operand = 0.0,
    std: Operand = 1.0,
    size: tuple | None = None,
    *,
    generator: Generator = None,
    **options: Any,
) -> Tensor:
    if size is not None:
        return _normal(torch.empty(size, **options), generator, mean, std)
    if not torch.is_tensor(std):
        return _normal(mean.new_empty(mean.shape, **options), generator, 0, std) + mean.detach()
    shape = torch.broadcast_shapes(torch.as_tensor(mean).shape, std.shape)
    return (_normal(std.new_empty(shape, **options), generator) * std + mean).detach()


def bernoulli(input: Tensor, p: float | None = None, *, generator: Generator = None) -> Tensor:
    chance = input.detach() if p is None else p
    return bernoulli_(input.new_empty(input.shape), chance, generator=generator)


def multinomial(
    input: Tensor, num_samples: int, replacement: bool = False, *, generator: Generator = None
) -> Tensor:
    require_float(input, "multinomial")
    weights = input.detach()
    if weights.ndim not in (1, 2):
        raise RuntimeError("prob_dist must be 1 or 2 dim")
    if not ((weights >= 0) & weights.isfinite()).all() or (weights.sum(-1) <= 0).any():
        raise RuntimeError(
            "probability tensor contains either `inf`, `nan` or element < 0, or sums to 0"
        )
    if not replacement or num_samples == 1:
        if num_samples > weights.shape[-1]:
            raise RuntimeError(
                "cannot sample n_sample > prob_dist.size(-1) samples without replacement"
            )
        race = weights / exponential_(torch.empty_like(weights), generator=generator)
        return race.topk(num_samples).indices
    totals = weights.cumsum(-1)
    draws = _unit_doubles(weights.new_empty(*weights.shape[:-1], num_samples), generator)
    return torch.searchsorted(totals / totals[..., -1:], draws)
