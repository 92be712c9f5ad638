"""Autocast: which operations run in low precision, and which in fp32."""

from __future__ import annotations

import torch
from torch import _C, Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# The low-precision dtype of each device type for which autocast is on. Use `switch` to change it.
dtypes: dict[str, torch.dtype] = {}

_LOW_PRECISION = """addbmm addmm addmv addr baddbmm bmm conv1d conv2d conv3d conv_transpose1d
    conv_transpose2d conv_transpose3d einsum linear matmul mm mv prelu
    scaled_dot_product_attention""".split()
_LOSSES = """binary_cross_entropy binary_cross_entropy_with_logits cdist cosine_embedding_loss
    cross_entropy huber_loss kl_div l1_loss margin_ranking_loss mse_loss nll_loss prod
    smooth_l1_loss triplet_margin_loss""".split()
_FULL_PRECISION = {
    "cpu": _LOSSES + "cholesky inv quantile solve".split(),
    "cuda": _LOSSES
    + """acos asin cosh cumprod cumsum dist erfinv exp expm1 group_norm layer_norm log log10 log1p
    log2 log_softmax logsumexp norm pow reciprocal rms_norm rsqrt sinh softmax softplus sum
    tan""".split(),
}


def switch(settings: dict[str, torch.dtype]) -> dict[str, torch.dtype]:
    """Puts `settings` in force, and returns the previous ones."""
    global dtypes
    previous, dtypes = dtypes, settings
    _C.intercept_operations(call if settings else None)
    return previous


def cast(value: Any, device_type: str, dtype: torch.dtype) -> Any:
    """Converts the floating-point tensors in `value` that are on that device, other than fp64."""
    if isinstance(value, Tensor):
        is_eligible = value.dtype.is_floating_point and value.dtype != torch.float64
        return value.to(dtype) if is_eligible and value.device.type == device_type else value
    if type(value) in (tuple, list):
        return type(value)(cast(item, device_type, dtype) for item in value)
    if type(value) is dict:
        return {key: cast(item, device_type, dtype) for key, item in value.items()}
    return value


def call(name: str, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Runs one operation as autocast would. The steps inside it are left alone."""
    settings = switch({})
    try:
        for device_type, low in settings.items():
            if name in _LOW_PRECISION:
                args, kwargs = cast((args, kwargs), device_type, low)
            elif name in _FULL_PRECISION.get(device_type, ()):
                args, kwargs = cast((args, kwargs), device_type, torch.float32)
        return function(*args, **kwargs)
    finally:
        switch(settings)
