"""Everything that scripts take from this package is in `typing` by now."""

import typing


def __getattr__(name: str) -> object:
    return getattr(typing, name)
