"""The numeric tower."""

from abc import ABCMeta


class Number(metaclass=ABCMeta):  # noqa: B024
    pass


class Complex(Number):
    pass


class Real(Complex):
    pass


class Rational(Real):
    pass


class Integral(Rational):
    pass


Real.register(float)
Integral.register(int)
Complex.register(complex)
