"""What notebooks show between their results. The output here is text."""

from __future__ import annotations

import _interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Markdown:
    def __init__(self, data: str = "") -> None:
        self.data = data

    def __repr__(self) -> str:
        return self.data


HTML = Latex = Math = Markdown


class Image:
    def __init__(self, *source: Any, **options: Any) -> None:
        _interpreter.notice("IPython's images are not shown in Kernelpad")

    def __repr__(self) -> str:
        return "<image>"


def display(*objects: Any, **options: Any) -> None:
    for each in objects:
        print(repr(each))


def clear_output(wait: bool = False) -> None:
    """What was printed stays."""
