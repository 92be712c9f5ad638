"""Python's `print` in a kernel. Scripts written for Triton's interpreter give it anything."""

from __future__ import annotations

import sys

from .core import builtin, device_print, tensor


class Pieces:
    """An f-string that holds run-time values."""

    def __init__(self, parts: tuple) -> None:
        self.parts = parts


def is_interpreted() -> bool:
    os = sys.modules.get("os")
    return os is not None and os.getenv("TRITON_INTERPRET") == "1"


def _print_anything(values: tuple, sep: str) -> None:
    """Each run-time value is printed under the text that stands before it."""
    parts = []
    for value in values:
        parts += [sep] * bool(parts) + list(value.parts if isinstance(value, Pieces) else [value])
    label = ""
    for part in parts:
        if isinstance(part, tensor):
            device_print(_ascii(label.strip(" ,:=")), part)
            label = ""
        else:
            label += str(part)
    if label.strip():
        device_print(_ascii(label.strip()))


def _ascii(text: str) -> str:
    return text.encode("ascii", "replace").decode()


@builtin
def builtin_print(*values: object, **options: object) -> None:
    if is_interpreted() and not options.keys() - {"sep", "end", "flush"}:
        _print_anything(values, options.get("sep", " "))
    else:
        device_print(*values, **options)
