"""Layers that pool, drop, resize or rearrange."""

from __future__ import annotations

from torch.nn.modules._wrapper import REQUIRED, Wrapper, layer
from torch.nn.modules.utils import _single


class _Dropout(Wrapper):
    def _options(self) -> dict[str, object]:
        return super()._options() | {"training": self.training}


class _Pool(Wrapper):
    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, **kwargs)
        self.stride = self.stride or self.kernel_size


class _AvgPool1d(_Pool):
    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, **kwargs)
        for option in _POOL:
            setattr(self, option, _single(getattr(self, option)))


class _Unflatten(Wrapper):
    def _options(self) -> dict[str, object]:
        return {"dim": self.dim, "sizes": self.unflattened_size}


def _ranks(
    name: str, function: str, shown: str, base: type, **defaults: object
) -> list[type[Wrapper]]:
    return [layer(f"{name}{n}d", f"{function}{n}d", shown, base, **defaults) for n in (1, 2, 3)]


_DROPOUT = {"p": 0.5, "inplace": False}
Dropout = layer("Dropout", "dropout", "p inplace", _Dropout, **_DROPOUT)
Dropout1d, Dropout2d, Dropout3d = _ranks("Dropout", "dropout", "p inplace", _Dropout, **_DROPOUT)

_POOL = {"kernel_size": REQUIRED, "stride": None, "padding": 0}
MaxPool1d, MaxPool2d, MaxPool3d = _ranks(
    "MaxPool",
    "max_pool",
    "kernel_size stride padding dilation ceil_mode",
    _Pool,
    **_POOL,
    dilation=1,
    return_indices=False,
    ceil_mode=False,
)
_AVERAGE = _POOL | {"ceil_mode": False, "count_include_pad": True}
AvgPool1d = layer("AvgPool1d", "avg_pool1d", " ".join(_POOL), _AvgPool1d, **_AVERAGE)
AvgPool2d, AvgPool3d = _ranks(
    "AvgPool", "avg_pool", " ".join(_POOL), _Pool, **_AVERAGE, divisor_override=None
)[1:]
AdaptiveAvgPool1d, AdaptiveAvgPool2d, AdaptiveAvgPool3d = _ranks(
    "AdaptiveAvgPool", "adaptive_avg_pool", "output_size", Wrapper, output_size=REQUIRED
)
AdaptiveMaxPool1d, AdaptiveMaxPool2d, AdaptiveMaxPool3d = _ranks(
    "AdaptiveMaxPool",
    "adaptive_max_pool",
    "output_size",
    Wrapper,
    output_size=REQUIRED,
    return_indices=False,
)

_WINDOW = {"kernel_size": REQUIRED, "dilation": 1, "padding": 0, "stride": 1}
Unfold = layer("Unfold", "unfold", " ".join(_WINDOW), **_WINDOW)
Fold = layer("Fold", "fold", " ".join(["output_size", *_WINDOW]), output_size=REQUIRED, **_WINDOW)

Flatten = layer("Flatten", "flatten", "start_dim end_dim", start_dim=1, end_dim=-1)
Unflatten = layer(
    "Unflatten", "unflatten", "dim sizes", _Unflatten, dim=REQUIRED, unflattened_size=REQUIRED
)
PixelShuffle = layer("PixelShuffle", "pixel_shuffle", "upscale_factor", upscale_factor=REQUIRED)
PixelUnshuffle = layer(
    "PixelUnshuffle", "pixel_unshuffle", "downscale_factor", downscale_factor=REQUIRED
)
Upsample = layer(
    "Upsample",
    "interpolate",
    "size scale_factor mode",
    size=None,
    scale_factor=None,
    mode="nearest",
    align_corners=None,
    recompute_scale_factor=None,
)
CosineSimilarity = layer("CosineSimilarity", "cosine_similarity", dim=1, eps=1e-8)
