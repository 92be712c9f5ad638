"""Complex tensors, as far as rotary embeddings and state-space models need them.

One is a real tensor whose last dimension holds the two parts, so it is differentiable wherever that
is. Native code cannot mistake it for a real tensor, and `torch.f(z)` calls the method `z.f()`: what
is not defined here fails by name.
"""

from __future__ import annotations

import builtins
import math
from collections.abc import Callable
from typing import Any

import torch
from torch import _C, Tensor
from torch._composite import before_write, unpacked, wrap_dims


class ComplexDType:
    is_complex = is_signed = True
    is_floating_point = False

    def __init__(self, part: torch.dtype) -> None:
        self.part, self.itemsize = part, 2 * part.itemsize

    def __repr__(self) -> str:
        return f"torch.complex{8 * self.itemsize}"


complex64 = cfloat = ComplexDType(torch.float32)
complex128 = cdouble = ComplexDType(torch.float64)


def _forwarded(name: str) -> property:
    return property(lambda self: getattr(self.pairs, name))


def _parts(value: Any) -> tuple[Any, Any]:
    is_complex = isinstance(value, (ComplexTensor, builtins.complex))
    return (value.real, value.imag) if is_complex else (value, 0)


class ComplexTensor(_C.ForeignTensor):
    def __init__(self, pairs: Tensor) -> None:
        self.pairs = pairs

    device = _forwarded("device")
    grad_fn = _forwarded("grad_fn")
    is_cuda = _forwarded("is_cuda")
    is_leaf = _forwarded("is_leaf")
    requires_grad = _forwarded("requires_grad")
    data_ptr = _forwarded("data_ptr")
    is_contiguous = _forwarded("is_contiguous")
    _version = _forwarded("_version")
    dtype = property(lambda self: complex64 if self.pairs.dtype is torch.float32 else complex128)
    shape = property(lambda self: self.pairs.shape[:-1])
    ndim = property(lambda self: self.pairs.ndim - 1)
    real = property(lambda self: self.pairs[..., 0])
    imag = property(lambda self: self.pairs[..., 1])
    data = property(lambda self: self.detach())
    H = property(lambda self: self.T.conj())
    mH = property(lambda self: self.mT.conj())
    grad = property(
        lambda self: None if self.pairs.grad is None else ComplexTensor(self.pairs.grad)
    )

    def __repr__(self) -> str:
        return torch._printing.describe(self)

    def __len__(self) -> int:
        return len(self.real)

    def __bool__(self) -> bool:
        return bool(self != 0)

    def is_complex(self) -> bool:
        return True

    def is_floating_point(self) -> bool:
        return False

    def dim(self) -> int:
        return self.ndim

    def size(self, dim: int | None = None) -> torch.Size | int:
        return self.shape if dim is None else self.shape[dim]

    def numel(self) -> int:
        return self.shape.numel()

    def element_size(self) -> int:
        return self.dtype.itemsize

    def stride(self, dim: int | None = None) -> tuple[int, ...] | int:
        strides = tuple(step // 2 for step in self.pairs.stride()[:-1])
        return strides if dim is None else strides[dim]

    def requires_grad_(self, requires_grad: bool = True) -> ComplexTensor:
        self.pairs.requires_grad_(requires_grad)
        return self

    def backward(self, gradient: ComplexTensor, **options: Any) -> None:
        self.pairs.backward(gradient.pairs, **options)

    def to(self, *targets: Any, **options: Any) -> ComplexTensor:
        def for_parts(target: Any) -> Any:
            if isinstance(getattr(target, "dtype", target), torch.dtype):
                raise NotImplementedError(
                    "casting a complex tensor to a real type is unsupported: use `.real`"
                )
            return (
                target.part
                if isinstance(target, ComplexDType)
                else getattr(target, "pairs", target)
            )

        named = {name: for_parts(value) for name, value in options.items()}
        return ComplexTensor(self.pairs.to(*map(for_parts, targets), **named))

    type = type_as = to

    def cfloat(self) -> ComplexTensor:
        return self.to(complex64)

    def __getitem__(self, key: Any) -> ComplexTensor:
        return ComplexTensor(
            self.pairs[(*(key if isinstance(key, tuple) else (key,)), slice(None))]
        )

    def __setitem__(self, key: Any, value: Any) -> None:
        self.real[key], self.imag[key] = _parts(value)

    def fill_(self, value: Any) -> ComplexTensor:
        self[...] = value
        return self

    copy_ = fill_

    def uniform_(self, *bounds: float, **options: Any) -> ComplexTensor:
        self.pairs.uniform_(*bounds, **options)
        return self

    def normal_(self, mean: float = 0, std: float = 1, **options: Any) -> ComplexTensor:
        self.pairs.normal_(mean, std / math.sqrt(2), **options)
        return self

    def flatten(self, start_dim: int = 0, end_dim: int = -1) -> ComplexTensor:
        return self.reshape(self.real.detach().flatten(start_dim, end_dim).shape)

    def unsqueeze(self, dim: int) -> ComplexTensor:
        return ComplexTensor(self.pairs.unsqueeze(_C.wrap_dim(dim, self.ndim + 1)))

    def transpose(self, dim0: int, dim1: int) -> ComplexTensor:
        return ComplexTensor(
            self.pairs.transpose(_C.wrap_dim(dim0, self.ndim), _C.wrap_dim(dim1, self.ndim))
        )

    def permute(self, *dims: int) -> ComplexTensor:
        return ComplexTensor(self.pairs.permute(*wrap_dims(self, unpacked(dims)), -1))

    def view(self, *sizes: Any) -> ComplexTensor | Tensor:
        if sizes and sizes[0] is self.dtype.part:
            return self.pairs.view(*self.shape[:-1], 2 * self.shape[-1])
        return ComplexTensor(self.pairs.view(*unpacked(sizes), 2))

    def norm(self, *args: Any, **kwargs: Any) -> Tensor:
        return self.abs().norm(*args, **kwargs)

    def conj(self) -> ComplexTensor:
        return complex(self.real, -self.imag)

    def abs(self) -> Tensor:
        return self.real.hypot(self.imag)

    def angle(self) -> Tensor:
        return self.imag.atan2(self.real)

    def exp(self) -> ComplexTensor:
        return polar(self.real.exp(), self.imag)

    def log(self) -> ComplexTensor:
        return complex(self.abs().log(), self.angle())

    def sqrt(self) -> ComplexTensor:
        return self**0.5

    def __pow__(self, exponent: Any) -> ComplexTensor:
        if isinstance(exponent, (ComplexTensor, builtins.complex)):
            return (self.log() * exponent).exp()
        if not torch.is_tensor(exponent) and exponent == 2:
            return self * self
        return polar(self.abs() ** exponent, self.angle() * exponent)

    def __neg__(self) -> ComplexTensor:
        return ComplexTensor(-self.pairs)

    def __add__(self, other: Any) -> ComplexTensor:
        real, imag = _parts(other)
        return complex(self.real + real, self.imag + imag)

    def __sub__(self, other: Any) -> ComplexTensor:
        return self + -other

    def __rsub__(self, other: Any) -> ComplexTensor:
        return -self + other

    def __mul__(self, other: Any) -> ComplexTensor:
        real, imag = _parts(other)
        return complex(self.real * real - self.imag * imag, self.real * imag + self.imag * real)

    def __truediv__(self, other: Any) -> ComplexTensor:
        if isinstance(other, ComplexTensor):
            return self * other.reciprocal()
        if isinstance(other, builtins.complex):
            return self * (1 / other)
        return complex(self.real / other, self.imag / other)

    def __rtruediv__(self, other: Any) -> ComplexTensor:
        return self.reciprocal() * other

    def reciprocal(self) -> ComplexTensor:
        # The square of the modulus could overflow.
        modulus = self.abs()
        return self.conj() / modulus / modulus

    def __matmul__(self, other: Any) -> ComplexTensor:
        other = promoted(other)
        return complex(
            self.real @ other.real - self.imag @ other.imag,
            self.real @ other.imag + self.imag @ other.real,
        )

    def __rmatmul__(self, other: Tensor) -> ComplexTensor:
        return promoted(other) @ self

    def tolist(self) -> Any:
        if self.ndim == 0:
            return builtins.complex(*self.pairs.tolist())
        return [self[index].tolist() for index in range(len(self))]

    def item(self) -> builtins.complex:
        return builtins.complex(self.real.item(), self.imag.item())

    def __eq__(self, other: Any) -> Tensor:
        real, imag = _parts(other)
        return (self.real == real) & (self.imag == imag)

    def __ne__(self, other: Any) -> Tensor:
        return ~(self == other)

    def isnan(self) -> Tensor:
        return self.pairs.isnan().any(-1)

    def isinf(self) -> Tensor:
        return self.pairs.isinf().any(-1)

    def isfinite(self) -> Tensor:
        return self.pairs.isfinite().all(-1)

    def isclose(
        self, other: ComplexTensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
    ) -> Tensor:
        if self.dtype is not other.dtype:
            raise RuntimeError(f"{self.dtype} did not match {other.dtype}")
        error = (self - other).abs()
        close = (self == other) | ((error <= atol + rtol * other.abs()) & error.isfinite())
        return close | (self.isnan() & other.isnan()) if equal_nan else close

    def allclose(self, other: ComplexTensor, *args: Any, **kwargs: Any) -> bool:
        return bool(self.isclose(other, *args, **kwargs).all())

    def equal(self, other: ComplexTensor) -> bool:
        return self.shape == other.shape and bool((self == other).all())

    __abs__ = abs
    __hash__ = object.__hash__
    __radd__ = add = __add__
    __rmul__ = mul = __mul__
    bmm = matmul = mm = __matmul__
    div, neg, pow, sub = __truediv__, __neg__, __pow__, __sub__


def _on_pairs(name: str) -> Callable:
    return lambda self, *arguments: ComplexTensor(getattr(self.pairs, name)(*arguments))


def _on_each_part(name: str) -> Callable:
    def method(self: ComplexTensor, *args: Any, **kwargs: Any) -> ComplexTensor:
        return complex(*[getattr(part, name)(*args, **kwargs) for part in _parts(self)])

    return method


def _viewing(name: str) -> Callable:
    """The real part shows where the view lies in the memory that it must share."""

    def method(self: ComplexTensor, *args: Any, **kwargs: Any) -> Any:
        def widen(part: Tensor) -> ComplexTensor:
            layout = (*part.shape, 2), (*part.stride(), 1), part.storage_offset()
            return ComplexTensor(self.pairs.as_strided(*layout))

        views = getattr(self.real.detach(), name)(*args, **kwargs)
        return tuple(map(widen, views)) if isinstance(views, tuple) else widen(views)

    return method


def _resized(name: str) -> Callable:
    return lambda self, *sizes: ComplexTensor(getattr(self.pairs, name)(*unpacked(sizes), 2))


def _sized_like(name: str) -> Callable:
    return lambda self, other: getattr(self, name)(other.shape)


def _in_place(name: str) -> Callable:
    def method(self: ComplexTensor, *arguments: Any) -> ComplexTensor:
        old = ComplexTensor(before_write(self.pairs))
        operands = [old if each is self else each for each in arguments]
        self.pairs.copy_(getattr(old, name)(*operands).pairs)
        return self

    return method


for _make, _names in (
    (_on_pairs, "clone contiguous cpu cuda detach resolve_conj zero_"),
    (_on_each_part, "cumsum flip gather index_select mean repeat repeat_interleave roll sum"),
    (_viewing, "chunk diagonal movedim narrow select split squeeze t unbind unflatten"),
    (_resized, "expand reshape"),
):
    for _name in _names.split():
        setattr(ComplexTensor, _name, _make(_name))
for _name in ("expand", "reshape", "view"):
    setattr(ComplexTensor, f"{_name}_as", _sized_like(_name))
for _name in ("add", "div", "exp", "mul", "neg", "pow", "sub"):
    setattr(ComplexTensor, f"{_name}_", _in_place(_name))
for _name in ("add", "mul", "pow", "sub", "truediv"):
    setattr(ComplexTensor, f"__i{_name}__", _in_place(f"__{_name}__"))


def combined(function: Callable[[list[Tensor]], Tensor], operands: Any) -> ComplexTensor:
    """A function that only selects or moves elements, of operands of which some are complex."""
    parts = [_parts(promoted(each) if torch.is_tensor(each) else each) for each in operands]
    return complex(*[function(list(same_parts)) for same_parts in zip(*parts)])


def view_as_complex(input: Tensor) -> ComplexTensor:
    if input.dtype not in (torch.float32, torch.float64):
        raise RuntimeError(
            f"view_as_complex is only supported for float and double tensors, not {input.dtype}"
        )
    if input.shape[-1:] != (2,) or input.stride(-1) != 1:
        raise RuntimeError("Tensor must have a last dimension of size 2 and stride 1")
    return ComplexTensor(input[...])


def view_as_real(input: ComplexTensor) -> Tensor:
    if not input.is_complex():
        raise RuntimeError("view_as_real is only supported for complex tensors")
    return input.pairs[...]


def complex(real: Tensor, imag: Tensor) -> ComplexTensor:
    return view_as_complex(torch.stack(torch.broadcast_tensors(real, imag), -1))


def promoted(input: Tensor | ComplexTensor) -> ComplexTensor:
    if input.is_complex():
        return input
    real = input if input.dtype is torch.float64 else input.float()
    return complex(real, torch.zeros_like(real))


def polar(abs: Tensor, angle: Tensor) -> ComplexTensor:
    return complex(abs * angle.cos(), abs * angle.sin())


def blank(size: tuple, dtype: Any, device: Any, requires_grad: bool) -> Tensor:
    """`torch.empty` and its like, when the dtype or the model is not a real one."""
    if isinstance(dtype, torch.dtype):
        return torch.empty(size, dtype=dtype, device=device, requires_grad=requires_grad)
    if not isinstance(dtype, ComplexDType):
        raise TypeError(f"argument 'dtype' must be torch.dtype, not {type(dtype).__name__}")
    return ComplexTensor(
        torch.empty(*size, 2, dtype=dtype.part, device=device, requires_grad=requires_grad)
    )
