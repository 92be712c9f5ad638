"""Tensors as text, laid out as PyTorch lays them out."""

from __future__ import annotations

import math

import torch
from torch import Tensor

_PROFILES = {
    "default": {"precision": 4, "threshold": 1000, "edgeitems": 3, "linewidth": 80},
    "short": {"precision": 2, "threshold": 1000, "edgeitems": 2, "linewidth": 80},
    "full": {"precision": 4, "threshold": math.inf, "edgeitems": 3, "linewidth": 80},
}
_options = {**_PROFILES["default"], "sci_mode": None}
_OPENING = "tensor("


def set_printoptions(
    precision: int | None = None,
    threshold: float | None = None,
    edgeitems: int | None = None,
    linewidth: int | None = None,
    profile: str | None = None,
    sci_mode: bool | None = None,
) -> None:
    _options.update(_PROFILES.get(profile, {}), sci_mode=sci_mode)
    for name, value in zip(_PROFILES["default"], (precision, threshold, edgeitems, linewidth)):
        if value is not None:
            _options[name] = value


class _NumberStyle:
    """One notation and one width for all the numbers that are shown."""

    def __init__(self, shown: Tensor) -> None:
        values = shown.reshape(-1).tolist()
        self.spec = self.point = ""
        if shown.dtype.is_floating_point:
            values = [value for value in values if value != 0 and math.isfinite(value)]
            self.choose_notation([abs(value) for value in values], _options["sci_mode"])
        self.width = max([len(self.plain(value)) for value in values], default=1)

    def choose_notation(self, sizes: list[float], scientific: bool | None) -> None:
        if scientific is None:
            least, most = min(sizes, default=1), max(sizes, default=1)
            scientific = most / least > 1000 or most > 1e8 or least < 1e-4
        whole = not scientific and all(size.is_integer() for size in sizes)
        self.spec = ".0f" if whole else f".{_options['precision']}{'e' if scientific else 'f'}"
        self.point = "." if whole else ""

    def plain(self, value: float) -> str:
        return format(value, self.spec) + (self.point if math.isfinite(value) else "")

    def padded(self, value: float) -> str:
        return self.plain(value).rjust(self.width)


class _ComplexStyle:
    def __init__(self, shown: Tensor) -> None:
        self.real, self.imag = _NumberStyle(shown[..., 0]), _NumberStyle(shown[..., 1])
        self.width = self.real.width + self.imag.width + 1

    def padded(self, pair: list[float]) -> str:
        imag = self.imag.plain(pair[1])
        return f"{self.real.padded(pair[0])}{'' if imag.startswith('-') else '+'}{imag}j"


class _Layout:
    def __init__(self, tensor: Tensor) -> None:
        self.shape, is_complex = tensor.shape, tensor.is_complex()
        self.edge = _options["edgeitems"]
        self.is_summary = tensor.numel() > _options["threshold"]
        tensor = tensor.pairs if is_complex else tensor
        for dim, size in enumerate(self.shape):
            if self.is_cut(dim):
                ends = (
                    tensor.narrow(dim, 0, self.edge),
                    tensor.narrow(dim, size - self.edge, self.edge),
                )
                tensor = torch.cat(ends, dim)
        self.shown = tensor
        self.style = (_ComplexStyle if is_complex else _NumberStyle)(tensor)

    def is_cut(self, dim: int) -> bool:
        return self.is_summary and self.shape[dim] > 2 * self.edge

    def text(self, values: list | float, dim: int, indent: int) -> str:
        inner = len(self.shape) - dim - 1
        if inner < 0:
            return self.style.padded(values)
        parts = [self.text(value, dim + 1, indent + 1) for value in values]
        if self.is_cut(dim):
            parts.insert(self.edge, "..." if inner or not self.edge else " ...")
        if inner == 0:
            count = max(1, (_options["linewidth"] - indent) // (self.style.width + 2))
            parts = [", ".join(parts[at : at + count]) for at in range(0, len(parts), count)]
        return "[" + ("," + "\n" * max(inner, 1) + " " * (indent + 1)).join(parts) + "]"


def _remarks(tensor: Tensor) -> list[str]:
    remarks = []
    if tensor.device != torch.get_default_device() or tensor.is_cuda:
        remarks.append(f"device='{tensor.device}'")
    implied = [torch.get_default_dtype()]
    if tensor.numel():
        implied += [torch.int64, torch.bool]
    elif tensor.ndim != 1:
        remarks.append(f"size={tuple(tensor.shape)}")
    if tensor.dtype not in implied and str(tensor.dtype) != "torch.complex64":
        remarks.append(f"dtype={tensor.dtype}")
    if tensor.grad_fn is not None:
        remarks.append(f"grad_fn=<{tensor.grad_fn.name()}>")
    elif tensor.requires_grad:
        remarks.append("requires_grad=True")
    return remarks


def describe(tensor: Tensor) -> str:
    indent = len(_OPENING)
    text = _OPENING + "[]"
    if tensor.numel():
        layout = _Layout(tensor.detach())
        text = _OPENING + layout.text(layout.shown.tolist(), 0, indent)
    # PyTorch counts two more columns than the last line of numbers has.
    used = len(text.rpartition("\n")[2]) + 2
    for remark in _remarks(tensor):
        if used + len(remark) + 2 > _options["linewidth"]:
            text += ",\n" + " " * indent + remark
            used = indent + len(remark)
        else:
            text += ", " + remark
            used += len(remark) + 2
    return text + ")"
