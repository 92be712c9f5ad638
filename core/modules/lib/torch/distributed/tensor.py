"""Distributed tensors, as far as scripts ask whether they have been given one."""

import _interpreter
from torch import Tensor


class DTensor(Tensor):
    def __new__(cls, *args: object, **kwargs: object) -> None:
        _interpreter.reject("making a DTensor")
