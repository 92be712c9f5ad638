"""Gluon: Triton's language with explicit register layouts, which are checked and then erased."""

from triton import constexpr_function, jit

from . import language

__all__ = ["constexpr_function", "jit", "language"]
