"""Layers that only remember the options of a function."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch.nn.modules.module import Module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

REQUIRED = object()


class Wrapper(Module):
    _function: str
    _defaults: dict[str, Any]
    _shown: list[str]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()
        name = type(self).__name__
        if len(args) > len(self._defaults):
            raise TypeError(f"{name}() takes {len(self._defaults)} arguments, but got {len(args)}")
        given = dict(zip(self._defaults, args))
        for option in kwargs:
            if option in given or option not in self._defaults:
                raise TypeError(f"{name}() got a repeated or unsupported argument '{option}'")
        for option, value in (self._defaults | given | kwargs).items():
            if value is REQUIRED:
                raise TypeError(f"{name}() is missing the argument '{option}'")
            if isinstance(value, torch.Tensor):
                self.register_buffer(option, value)
            else:
                setattr(self, option, value)

    def _options(self) -> dict[str, Any]:
        return {option: getattr(self, option) for option in self._defaults}

    def forward(self, *inputs: Any, **named_inputs: Any) -> Any:
        function = getattr(F, self._function, None) or getattr(torch, self._function)
        return function(*inputs, **named_inputs, **self._options())

    def extra_repr(self) -> str:
        return ", ".join(
            f"{option}={value!r}"
            for option, value in self._options().items()
            if option in self._shown or (option == "inplace" and value)
        )


def layer(
    name: str, function: str, shown: str = "", base: type = Wrapper, /, **defaults: Any
) -> type[Wrapper]:
    """A class whose constructor takes the options in `defaults`, and which prints the `shown`."""
    return type(
        name, (base,), {"_function": function, "_defaults": defaults, "_shown": shown.split()}
    )
