"""The behaviour of the built-in `complex`."""

from __future__ import annotations

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SMALL_EXPONENT = 100
_IMAGINARY_HASH_FACTOR = 1000003


def _parse(text: str) -> tuple[float, float]:
    text = text.strip().removeprefix("(").removesuffix(")").lower()
    if not text.endswith("j"):
        return float(text), 0.0
    signs = [at for at in range(1, len(text)) if text[at] in "+-" and text[at - 1] != "e"]
    cut = max(signs, default=0)
    factor = text[cut:-1]
    return float(text[:cut] or 0), float(factor + "1" if factor in ("", "+", "-") else factor)


def set_parts(number: complex, real: Any, imag: Any) -> None:
    if isinstance(real, str):
        real, imag = _parse(real)
    elif isinstance(real, complex) or isinstance(imag, complex):
        real, imag = real.real - imag.imag, real.imag + imag.real
    number._real, number._imag = float(real), float(imag)


def imaginary(factor: float) -> complex:
    return complex(0, factor)


def _add(a: complex, b: complex) -> complex:
    return complex(a.real + b.real, a.imag + b.imag)


def _multiply(a: complex, b: complex) -> complex:
    return complex(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real)


def _divide(a: complex, b: complex) -> complex:
    if not b:
        raise ZeroDivisionError("complex division by zero")
    if abs(b.real) < abs(b.imag):
        a, b = complex(a.imag, -a.real), complex(b.imag, -b.real)
    # Scaling by the larger part avoids overflow.
    ratio = b.imag / b.real
    scale = b.real + b.imag * ratio
    return complex((a.real + a.imag * ratio) / scale, (a.imag - a.real * ratio) / scale)


def _power(a: complex, b: complex) -> complex:
    if not b.imag and b.real.is_integer() and abs(b.real) <= _SMALL_EXPONENT:
        result = math.prod([a] * int(abs(b.real)), start=complex(1))
        return result if b.real >= 0 else 1 / result
    if not a:
        if b.imag or b.real < 0:
            raise ZeroDivisionError("zero to a negative or complex power")
        return complex(0)
    angle = math.atan2(a.imag, a.real)
    size = abs(a) ** b.real / math.exp(angle * b.imag)
    angle = angle * b.real + b.imag * math.log(abs(a))
    return complex(size * math.cos(angle), size * math.sin(angle))


def _define_operator(name: str, apply: Callable[[complex, complex], complex]) -> None:
    def method(is_reflected: bool) -> Callable[[complex, Any], Any]:
        def operate(self: complex, other: Any) -> Any:
            if isinstance(other, (int, float, complex)):
                other = complex(other)
                return apply(other, self) if is_reflected else apply(self, other)
            # A real tensor becomes a complex one, which knows these numbers.
            if not hasattr(other, "__to_complex__"):
                return NotImplemented
            return getattr(other.__to_complex__(), f"__{'' if is_reflected else 'r'}{name}__")(self)

        return operate

    setattr(complex, f"__{name}__", method(False))
    setattr(complex, f"__r{name}__", method(True))


def _equals(self: complex, other: Any) -> bool:
    if not isinstance(other, (int, float, complex)):
        return NotImplemented
    return self.real == other.real and self.imag == other.imag


def _text(self: complex) -> str:
    real, imag = (repr(part).removesuffix(".0") for part in (self.real, self.imag))
    return f"{imag}j" if real == "0" else f"({real}{'' if imag[0] == '-' else '+'}{imag}j)"


def _format(self: complex, spec: str) -> str:
    if not spec:
        return _text(self)
    if not spec.startswith("."):
        raise NotImplementedError(f"the format {spec!r} of a complex number is unsupported")
    return f"{self.real:{spec}}{self.imag:+{spec}}j"


_define_operator("add", _add)
_define_operator("sub", lambda a, b: _add(a, -b))
_define_operator("mul", _multiply)
_define_operator("truediv", _divide)
_define_operator("pow", _power)
complex.real = property(lambda self: self._real)
complex.imag = property(lambda self: self._imag)
complex.conjugate = lambda self: complex(self.real, -self.imag)
complex.__neg__ = lambda self: complex(-self.real, -self.imag)
complex.__pos__ = complex.__copy__ = lambda self: self
complex.__deepcopy__ = lambda self, memo: self
complex.__abs__ = lambda self: math.hypot(self.real, self.imag)
complex.__bool__ = lambda self: bool(self.real or self.imag)
complex.__eq__ = _equals
complex.__hash__ = lambda self: hash(self.real) + _IMAGINARY_HASH_FACTOR * hash(self.imag)
complex.__repr__ = _text
complex.__format__ = _format
