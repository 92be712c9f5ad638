"""The old typed constructors, such as `torch.FloatTensor`."""

from __future__ import annotations

from typing import Any

import torch
from torch import _C, Tensor


def construct(dtype: torch.dtype, device: Any, arguments: tuple) -> Tensor:
    """Integers and a `torch.Size` are sizes; anything else is data."""
    if len(arguments) == 1 and not isinstance(arguments[0], (int, torch.Size)):
        if isinstance(arguments[0], float):
            raise TypeError("new(): data must be a sequence (got float)")
        return torch.tensor(arguments[0], dtype=dtype, device=device)
    return torch.empty(*(arguments or (0,)), dtype=dtype, device=device)


def construct_tensor(*arguments: Any, device: Any = "cpu") -> Tensor:
    """`torch.Tensor(...)`."""
    if len(arguments) == 1 and torch.is_tensor(arguments[0]):
        return arguments[0][...]
    return construct(torch.get_default_dtype(), device, arguments)


class TensorType(type):
    """The class of `torch.FloatTensor` and its like, whose instances are plain tensors."""

    def __call__(cls, *arguments: Any, device: Any = None) -> Tensor:
        return construct(cls.dtype, device or cls.device, arguments)

    def __instancecheck__(cls, value: object) -> bool:
        return torch.is_tensor(value) and (value.dtype, value.device.type) == (
            cls.dtype,
            cls.device,
        )


def tensor_type(dtype: torch.dtype, device: str = "cpu") -> TensorType:
    module = "torch.cuda" if device == "cuda" else "torch"
    members = {"dtype": dtype, "device": device, "is_cuda": device == "cuda", "__module__": module}
    return TensorType(f"{_C.message_name(dtype)}Tensor", (), members)


def type_name(tensor: Tensor) -> str:
    return f"torch.{'cuda.' if tensor.is_cuda else ''}{_C.message_name(tensor.dtype)}Tensor"


def named(name: str) -> TensorType:
    kind = globals().get(name.rpartition(".")[2])
    if not isinstance(kind, TensorType):
        raise ValueError(f"invalid type: '{name}'")
    return tensor_type(kind.dtype, "cuda") if ".cuda." in name else kind


def set_default_tensor_type(t: TensorType | str) -> None:
    kind = named(t) if isinstance(t, str) else t
    torch.set_default_dtype(kind.dtype)
    torch.set_default_device(kind.device)


BFloat16Tensor = tensor_type(torch.bfloat16)
BoolTensor = tensor_type(torch.bool)
ByteTensor = tensor_type(torch.uint8)
CharTensor = tensor_type(torch.int8)
DoubleTensor = tensor_type(torch.float64)
FloatTensor = tensor_type(torch.float32)
HalfTensor = tensor_type(torch.float16)
IntTensor = tensor_type(torch.int32)
LongTensor = tensor_type(torch.int64)
ShortTensor = tensor_type(torch.int16)
