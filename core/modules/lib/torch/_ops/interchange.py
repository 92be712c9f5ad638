"""Questions about a tensor's type and memory, and conversions to other kinds of object."""

from __future__ import annotations

import builtins

import torch
from torch import _C, Tensor
from torch._composite import Operand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def is_floating_point(input: Tensor) -> bool:
    return input.dtype.is_floating_point


def is_complex(input: Tensor) -> bool:
    return False


def is_signed(input: Tensor) -> bool:
    return input.dtype.is_signed


def is_inference(input: Tensor) -> bool:
    """Inference mode makes ordinary tensors here."""
    return False


def is_nonzero(input: Tensor) -> bool:
    return bool(input)


def is_same_size(input: Tensor, other: Tensor) -> bool:
    return input.shape == other.shape


def conj(input: Tensor) -> Tensor:
    return input


def real(tensor: Tensor) -> Tensor:
    return tensor.real


def imag(tensor: Tensor) -> Tensor:
    return tensor.imag


def angle(input: Tensor) -> Tensor:
    return input.__to_complex__().angle()


def get_device(input: Tensor) -> int:
    return 0 if input.is_cuda else -1


def result_type(tensor1: Operand, tensor2: Operand) -> torch.dtype:
    return _C.result_type(tensor1, tensor2)


def can_cast(from_: torch.dtype, to: torch.dtype) -> bool:
    return to.is_floating_point or (
        not from_.is_floating_point and (to is not torch.bool or from_ is to)
    )


def type(self: Tensor, dtype: Any = None, non_blocking: bool = False) -> Tensor | str:
    if dtype is None:
        return torch._legacy.type_name(self)
    if isinstance(dtype, torch.dtype):
        return self.to(dtype)
    if getattr(dtype, "is_complex", False):
        return self.to(dtype.part).__to_complex__()
    kind = torch._legacy.named(dtype) if isinstance(dtype, str) else dtype
    return self.to(kind.device, kind.dtype)


def type_as(self: Tensor, other: Tensor) -> Tensor:
    return self.to(other)


def cfloat(self: Tensor) -> Tensor:
    return self.type(torch.complex64)


def pin_memory(self: Tensor) -> Tensor:
    return self.clone()


def is_pinned(self: Tensor) -> bool:
    return False


def record_stream(self: Tensor, stream: Any) -> None:
    """Work on any stream is done when its call returns."""


def resolve_conj(input: Tensor) -> Tensor:
    return input


def __to_complex__(self: Tensor) -> Tensor:
    return torch._complex.promoted(self)


def untyped_storage(self: Tensor) -> torch.UntypedStorage:
    return torch.UntypedStorage(_C.storage_bytes(self))


def storage(self: Tensor) -> torch.TypedStorage:
    return torch.TypedStorage(_C.storage_bytes(self).view(self.dtype))


def as_subclass(self: Tensor, cls: builtins.type) -> Tensor:
    if self.requires_grad:
        raise NotImplementedError("as_subclass() of a tensor that requires grad is unsupported")
    return Tensor._make_subclass(cls, self)


def numpy(self: Tensor, *, force: bool = False) -> Any:
    if self.requires_grad and torch.is_grad_enabled() and not force:
        raise RuntimeError(
            "Can't call numpy() on Tensor that requires grad. Use tensor.detach().numpy() instead."
        )
    if self.is_cuda and not force:
        raise TypeError(
            "can't convert cuda:0 device type tensor to numpy. Use Tensor.cpu() to copy the tensor "
            "to host memory first."
        )
    from numpy import _from_tensor

    return _from_tensor(self.detach().cpu())


def __array__(self: Tensor, dtype: Any = None) -> Any:
    return numpy(self) if dtype is None else numpy(self).astype(dtype)


def __reversed__(self: Tensor) -> Tensor:
    return self.flip(0)


def __copy__(self: Tensor) -> Tensor:
    return Tensor._make_subclass(self.__class__, self, self.requires_grad)


def __deepcopy__(self: Tensor, memo: dict) -> Tensor:
    if not self.is_leaf:
        raise RuntimeError("only tensors that are graph leaves support the deepcopy protocol")
    copy = Tensor._make_subclass(self.__class__, self.detach().clone(), self.requires_grad)
    copy.grad = None if self.grad is None else self.grad.clone()
    return copy
