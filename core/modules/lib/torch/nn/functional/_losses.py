"""Loss functions. The deprecated `size_average` and `reduce` are not among their parameters."""

from __future__ import annotations

import torch
from torch import _C, Tensor
from torch._composite import check_same_dtype, require_float, widened
from torch.nn.functional._activations import logsigmoid
from torch.nn.functional._norms import cosine_similarity, pairwise_distance
from torch.nn.functional._precision import one_operation


def _reduce(losses: Tensor, reduction: str, count: Tensor | None = None) -> Tensor:
    if reduction == "none":
        return losses
    if reduction == "sum":
        return losses.sum()
    if reduction == "mean":
        return losses.mean() if count is None else losses.sum() / count
    raise ValueError(f"{reduction} is not a valid value for reduction")


def _reduce_as(losses: Tensor, reduction: str, input: Tensor, target: Tensor) -> Tensor:
    if not (dtype := torch.result_type(input, target)).is_floating_point:
        raise NotImplementedError(f"a loss needs floating-point values, not {dtype}")
    return _reduce(losses, reduction).to(dtype)


@one_operation
def mse_loss(input: Tensor, target: Tensor, *, reduction: str = "mean") -> Tensor:
    error = widened(input) - target
    return _reduce_as(error * error, reduction, input, target)


@one_operation
def l1_loss(input: Tensor, target: Tensor, *, reduction: str = "mean") -> Tensor:
    return _reduce((input - target).abs(), reduction)


def _huber(input: Tensor, target: Tensor, delta: float) -> Tensor:
    error = (widened(input) - target).abs()
    return torch.where(error < delta, 0.5 * error * error, delta * (error - 0.5 * delta))


@one_operation
def huber_loss(
    input: Tensor, target: Tensor, reduction: str = "mean", delta: float = 1.0
) -> Tensor:
    if delta <= 0:
        raise RuntimeError("huber_loss() needs a positive delta")
    return _reduce_as(_huber(input, target, delta), reduction, input, target)


@one_operation
def smooth_l1_loss(
    input: Tensor, target: Tensor, *, reduction: str = "mean", beta: float = 1.0
) -> Tensor:
    if beta < 0:
        raise RuntimeError("smooth_l1_loss() needs a beta that is not negative")
    if beta == 0:
        return l1_loss(input, target, reduction=reduction)
    return _reduce_as(_huber(input, target, beta) / beta, reduction, input, target)


@one_operation
def kl_div(
    input: Tensor, target: Tensor, *, reduction: str = "mean", log_target: bool = False
) -> Tensor:
    losses = (
        target.exp() * (target - input) if log_target else target.xlogy(target) - target * input
    )
    if reduction == "batchmean":
        return losses.sum() / (len(input) if input.ndim else 1)
    return _reduce(losses, reduction)


def _check_same_shape(input: Tensor, target: Tensor) -> None:
    if input.shape != target.shape:
        raise ValueError(f"Target size ({target.shape}) must equal input size ({input.shape})")


@one_operation
def binary_cross_entropy(
    input: Tensor, target: Tensor, weight: Tensor | None = None, *, reduction: str = "mean"
) -> Tensor:
    _check_same_shape(input, target)
    check_same_dtype("binary_cross_entropy", input, target)
    for name, values in (("input", input), ("target", target)):
        if not ((values >= 0) & (values <= 1)).all():
            raise RuntimeError(f"all elements of {name} should be between 0 and 1")
    x, t = widened(input).detach(), widened(target).detach()
    losses = (-x).log1p().clamp(min=-100) * (t - 1) - x.log().clamp(min=-100) * t
    losses = _C.tracked("binary_cross_entropy", losses, input, target)
    return _reduce_as(losses if weight is None else losses * weight, reduction, input, target)


@one_operation
def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    *,
    reduction: str = "mean",
    pos_weight: Tensor | None = None,
) -> Tensor:
    _check_same_shape(input, target)
    require_float(target, "binary_cross_entropy_with_logits")
    x, t = widened(input), widened(target)
    log_positive = logsigmoid(x)
    if pos_weight is not None:
        log_positive = log_positive * ((pos_weight - 1) * t + 1)
    losses = (1 - t) * x - log_positive
    return _reduce(losses if weight is None else losses * weight, reduction).to(target.dtype)


def _classes_last(scores: Tensor, weight: Tensor | None) -> Tensor:
    scores = widened(scores.movedim(1, -1) if scores.ndim > 2 else scores)
    if weight is not None and weight.shape != scores.shape[-1:]:
        raise RuntimeError(f"weight must have a value for each of the {scores.shape[-1]} classes")
    return scores


def _check_labels(log_probabilities: Tensor, target: Tensor, counted: Tensor) -> None:
    if target.dtype not in (torch.int64, torch.uint8):
        raise RuntimeError(f"class indices must be int64 (Long), not {target.dtype}")
    *expected, classes = log_probabilities.shape
    if list(target.shape) != expected:
        raise ValueError(f"Expected a target of size {expected}, but got {list(target.shape)}")
    is_outside = counted & ((target < 0) | (target >= classes))
    if is_outside.any():
        raise IndexError(f"Target {target[is_outside][0].item()} is out of bounds.")


def _label_loss(
    log_probabilities: Tensor,
    target: Tensor,
    weight: Tensor | None,
    ignore_index: int,
    reduction: str,
    smoothing: float = 0.0,
) -> Tensor:
    counted = target.long() != ignore_index
    _check_labels(log_probabilities, target, counted)
    labels = torch.where(counted, target.long(), 0)
    weighted = log_probabilities if weight is None else log_probabilities * weight
    gains = weighted.gather(-1, labels.unsqueeze(-1)).squeeze(-1)
    if smoothing:
        gains = (1 - smoothing) * gains + smoothing * weighted.mean(-1)
    shares = counted if weight is None else widened(weight)[labels] * counted
    return _reduce(torch.where(counted, -gains, 0.0).contiguous(), reduction, shares.sum())


@one_operation
def nll_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    *,
    ignore_index: int = -100,
    reduction: str = "mean",
) -> Tensor:
    check_same_dtype("nll_loss", input, weight)
    loss = _label_loss(_classes_last(input, weight), target, weight, ignore_index, reduction)
    return _reduce_as(loss, "none", input, input)


@one_operation
def cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    *,
    ignore_index: int = -100,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    if not 0 <= label_smoothing <= 1:
        raise RuntimeError(f"label_smoothing must be between 0.0 and 1.0. Got: {label_smoothing}")
    logs = _classes_last(input, weight).log_softmax(-1)
    if target.shape != input.shape:
        check_same_dtype("cross_entropy", input, weight)
        loss = _label_loss(logs, target, weight, ignore_index, reduction, label_smoothing)
        return loss.to(input.dtype)
    if not target.dtype.is_floating_point:
        raise RuntimeError(f"class probabilities must be floating-point, not {target.dtype}")
    shares = _classes_last(target, weight)
    shares = shares * (1 - label_smoothing) + label_smoothing / logs.shape[-1]
    losses = -(logs * (shares if weight is None else shares * weight)).sum(-1)
    return _reduce_as(losses, reduction, input, target)


@one_operation
def margin_ranking_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0, *, reduction: str = "mean"
) -> Tensor:
    return _reduce((margin - target * (input1 - input2)).clamp(min=0), reduction)


@one_operation
def cosine_embedding_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0, *, reduction: str = "mean"
) -> Tensor:
    cosine = cosine_similarity(input1, input2, -1)
    apart = torch.where(target == -1, (cosine - margin).clamp(min=0), 0.0)
    return _reduce(torch.where(target == 1, 1 - cosine, apart), reduction)


@one_operation
def triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float = 1.0,
    p: float = 2,
    eps: float = 1e-6,
    swap: bool = False,
    *,
    reduction: str = "mean",
) -> Tensor:
    far = pairwise_distance(anchor, negative, p, eps)
    if swap:
        far = far.minimum(pairwise_distance(positive, negative, p, eps))
    near = pairwise_distance(anchor, positive, p, eps)
    return _reduce((margin + near - far).clamp(min=0), reduction)
