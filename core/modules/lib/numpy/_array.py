"""The array and the scalars. Each holds a tensor on the CPU."""

from __future__ import annotations

import math
import numbers

import _interpreter
import numpy as np
import torch
from numpy import _dtypes, _subscripts
from numpy._conversion import cast, result, tensor_of
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class _Numeric:
    """What arrays and scalars have in common."""

    _tensor: Tensor

    dtype = property(lambda self: _dtypes.dtype_of(self._tensor))
    shape = property(lambda self: tuple(self._tensor.shape))
    ndim = property(lambda self: self._tensor.ndim)
    size = property(lambda self: self._tensor.numel())
    itemsize = property(lambda self: self._tensor.element_size())
    nbytes = property(lambda self: self.size * self.itemsize)
    strides = property(lambda self: tuple(step * self.itemsize for step in self._tensor.stride()))
    real = property(lambda self: self)
    T = property(lambda self: np.transpose(self))
    mT = property(lambda self: np.swapaxes(self, -1, -2))

    def _as_tensor(self) -> Tensor:
        return self._tensor

    def _like_self(self, tensor: Tensor) -> Any:
        return self._view(tensor) if isinstance(self, ndarray) else result(tensor)

    def __array__(self, dtype: Any = None) -> ndarray:
        return _from_tensor(self._tensor) if dtype is None else self.__array__().astype(dtype)

    def item(self, *index: Any) -> bool | int | float:
        if index:
            return (self.ravel()[index] if len(index) == 1 else self[index]).item()
        if self.size != 1:
            raise ValueError("can only convert an array of size 1 to a Python scalar")
        return self._tensor.item()

    def tolist(self) -> Any:
        return self._tensor.tolist()

    def tobytes(self) -> bytes:
        return bytes(self._tensor.contiguous().view(-1).view(torch.uint8).tolist())

    def astype(self, dtype: Any, *, copy: bool = True) -> Any:
        if not copy and self.dtype == dtype:
            return self
        return self._like_self(cast(self._tensor, dtype, copy=True))

    def view(self, dtype: Any = None) -> Any:
        kind = self._tensor.dtype if dtype is None else _dtypes.in_torch(dtype)
        return self._like_self(self._tensor.view(kind))

    def copy(self, order: str = "C") -> Any:
        return self._like_self(np.array(self, order=order)._tensor)

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return self.copy()

    def reshape(self, *shape: Any, order: str = "C") -> ndarray:
        return np.reshape(self, shape[0] if len(shape) == 1 else shape, order)

    def transpose(self, *axes: Any) -> ndarray:
        return np.transpose(self, axes[0] if len(axes) == 1 else axes or None)

    def flatten(self, order: str = "C") -> ndarray:
        return np.ravel(self, order).copy()

    def __getitem__(self, key: Any) -> Any:
        return _subscripts.read(self, key)

    def __bool__(self) -> bool:
        if self.size != 1:
            raise ValueError(
                f"The truth value of an array with {self.size} elements is ambiguous. "
                "Use a.any() or a.all()"
            )
        return bool(self._tensor)

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __format__(self, spec: str) -> str:
        if self.ndim and spec:
            raise TypeError("unsupported format string passed to numpy.ndarray.__format__")
        return str(self) if self.ndim else format(self.item(), spec)


def _forward(name: str) -> Callable[..., Any]:
    return lambda self, *args, **kwargs: getattr(np, name)(self, *args, **kwargs)


def _operator(name: str, is_reflected: bool = False) -> Callable[..., Any]:
    def apply(self: _Numeric, other: Any) -> Any:
        if isinstance(other, (_Numeric, int, float, list, tuple, range)):
            return getattr(np, name)(*((other, self) if is_reflected else (self, other)))
        return NotImplemented

    return apply


def _in_place(name: str) -> Callable[..., Any]:
    return lambda self, other: getattr(np, name)(self, other, out=self)


_FORWARDED = """all any argmax argmin argsort clip cumprod cumsum diagonal dot max mean min nonzero
    prod ravel repeat round searchsorted squeeze std sum swapaxes take trace var""".split()
_UNARY = {"neg": "negative", "pos": "positive", "abs": "absolute", "invert": "invert"}
_COMPARISONS = {
    "eq": "equal",
    "ne": "not_equal",
    "lt": "less",
    "le": "less_equal",
    "gt": "greater",
    "ge": "greater_equal",
}
_BINARY = {
    "add": "add",
    "sub": "subtract",
    "mul": "multiply",
    "truediv": "divide",
    "floordiv": "floor_divide",
    "mod": "remainder",
    "divmod": "divmod",
    "pow": "power",
    "matmul": "matmul",
    "and": "bitwise_and",
    "or": "bitwise_or",
    "xor": "bitwise_xor",
    "lshift": "left_shift",
    "rshift": "right_shift",
}


class _Flags:
    def __init__(self, array: ndarray) -> None:
        self.c_contiguous = self.contiguous = array._tensor.is_contiguous()
        self.f_contiguous = array.T._tensor.is_contiguous()

    def __getitem__(self, name: str) -> bool:
        return getattr(self, {"C": "c_contiguous", "F": "f_contiguous"}.get(name, name.lower()))


class _Flat:
    def __init__(self, array: ndarray) -> None:
        self._array = array

    def __iter__(self) -> Iterator[generic]:
        return iter(self._array.ravel())

    def __getitem__(self, key: Any) -> Any:
        return self._array.ravel()[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        values = self._array.flatten()
        values[key] = value
        self._array[...] = values.reshape(self._array.shape)


class ndarray(_Numeric):
    # Set for a copy that NumPy would have made as a view with a negative stride.
    _is_reversed = False

    flags = property(_Flags)
    flat = property(_Flat)

    def __init__(self, shape: Any, dtype: Any = float) -> None:
        self._tensor = np.empty(shape, dtype)._tensor

    def __class_getitem__(cls, parameters: Any) -> type:
        return cls

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "shape":
            name, value = "_tensor", self._tensor.view(value)
        object.__setattr__(self, name, value)

    def _view(self, tensor: Tensor) -> ndarray:
        view = _from_tensor(tensor)
        if self._is_reversed and shares_storage(tensor, self._tensor):
            view._is_reversed = True
        return view

    def __setitem__(self, key: Any, value: Any) -> None:
        if self._is_reversed:
            _interpreter.reject("writing through a reversed view", "call .copy() on the view first")
        _subscripts.write(self._tensor, key, tensor_of(value, self.dtype))

    def fill(self, value: Any) -> None:
        self[...] = value

    def sort(self, axis: int = -1, kind: str | None = None) -> None:
        self[...] = np.sort(self, axis)

    def __len__(self) -> int:
        if not self.ndim:
            raise TypeError("len() of unsized object")
        return len(self._tensor)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, value: Any) -> bool:
        return bool(np.any(self == value))

    def __index__(self) -> int:
        if self.ndim or self.dtype.kind not in "iu":
            raise TypeError("only integer scalar arrays can be converted to a scalar index")
        return self.item()

    def __repr__(self) -> str:
        return np.array_repr(self)

    def __str__(self) -> str:
        return np.array2string(self) if self.ndim else str(self[()])

    __hash__ = None


def _add_methods() -> None:
    for name in _FORWARDED:
        setattr(_Numeric, name, _forward(name))
    for operator, name in _UNARY.items():
        setattr(_Numeric, f"__{operator}__", _forward(name))
    for operator, name in (_BINARY | _COMPARISONS).items():
        setattr(_Numeric, f"__{operator}__", _operator(name))
    for operator, name in _BINARY.items():
        setattr(_Numeric, f"__r{operator}__", _operator(name, is_reflected=True))
        setattr(ndarray, f"__i{operator}__", _in_place(name))


_add_methods()


def _from_tensor(tensor: Tensor) -> ndarray:
    _dtypes.dtype_of(tensor)
    array = object.__new__(ndarray)
    object.__setattr__(array, "_tensor", tensor)
    return array


def shares_storage(a: Tensor, b: Tensor) -> bool:
    return a.untyped_storage().data_ptr() == b.untyped_storage().data_ptr()


class generic(_Numeric):
    _dtype_name: str

    def __new__(cls, value: Any = 0) -> Any:
        parse = {"b": bool, "f": float}.get(_dtypes.dtype(cls).kind, int)
        number = parse(value) if isinstance(value, str) else value
        return result(tensor_of(number, cls).clone())

    @classmethod
    def _holding(cls, tensor: Tensor) -> generic:
        scalar = float.__new__(cls, tensor.item()) if cls is float64 else object.__new__(cls)
        scalar._tensor = tensor
        return scalar

    def _view(self, tensor: Tensor) -> ndarray:
        return _from_tensor(tensor.clone())

    def __hash__(self) -> int:
        return hash(self.item())

    def __str__(self) -> str:
        return str(self.item())

    def __repr__(self) -> str:
        return f"np.{self._dtype_name}({self!s})" if self.dtype.kind != "b" else f"np.{self!s}_"

    def __format__(self, spec: str) -> str:
        return format(self.item(), spec)


class number(generic):
    def __round__(self, ndigits: int | None = None) -> Any:
        return round(self.item()) if ndigits is None else np.round(self, ndigits)

    def __trunc__(self) -> int:
        return math.trunc(self.item())

    def is_integer(self) -> bool:
        return self.item().is_integer()


class integer(number):
    def __mul__(self, other: Any) -> Any:
        return other * self.item() if isinstance(other, (list, tuple)) else super().__mul__(other)

    def __index__(self) -> int:
        return self.item()


class signedinteger(integer):
    pass


class unsignedinteger(integer):
    pass


class inexact(number):
    pass


class floating(inexact):
    def __str__(self) -> str:
        return np._printing.float_text(self.item(), self.dtype)


def _scalar_type(name: str, *bases: type) -> type:
    return type(name, bases, {"_dtype_name": name, "__module__": "numpy"})


_BITS = (8, 16, 32, 64)
bool_ = _scalar_type("bool", generic)
int8, int16, int32, int64 = (_scalar_type(f"int{bits}", signedinteger) for bits in _BITS)
uint8, uint16, uint32, uint64 = (_scalar_type(f"uint{bits}", unsignedinteger) for bits in _BITS)
float16, float32 = (_scalar_type(f"float{bits}", floating) for bits in (16, 32))
float64 = _scalar_type("float64", floating, float)
numbers.Integral.register(integer)
numbers.Real.register(floating)
