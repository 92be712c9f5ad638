"""Special functions."""

from __future__ import annotations

import math

import torch
from torch import Tensor
from torch._composite import Operand
from torch._ops.pointwise import _times_logarithm

erf, erfc, erfinv = torch.erf, torch.erfc, torch.erfinv
exp2, expm1, log1p = torch.exp2, torch.expm1, torch.log1p
expit, logit, gammaln = torch.sigmoid, torch.logit, torch.lgamma
logsumexp, softmax, log_softmax = torch.logsumexp, torch.softmax, torch.log_softmax
round, sinc, xlogy = torch.round, torch.sinc, torch.xlogy


def ndtr(input: Tensor) -> Tensor:
    return 0.5 * (input * -math.sqrt(0.5)).erfc()


def entr(input: Tensor) -> Tensor:
    return torch.where(input < 0, -math.inf, -input.xlogy(input))


def xlog1py(input: Operand, other: Operand) -> Tensor:
    return _times_logarithm(input, other, torch.log1p, -1)
