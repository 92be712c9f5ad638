"""Progress bars. Each is written once, to standard error, when it is complete."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import Any


class tqdm:
    def __init__(
        self,
        iterable: Iterable | None = None,
        desc: str | None = None,
        total: int | None = None,
        leave: bool = True,
        *,
        disable: bool = False,
        initial: int = 0,
        **appearance: Any,
    ) -> None:
        self.iterable, self.desc, self.n, self.postfix = iterable, desc, initial, ""
        self.total = len(iterable) if total is None and hasattr(iterable, "__len__") else total
        self.disable = disable or not leave

    def __iter__(self) -> Iterator:
        for item in self.iterable:
            yield item
            self.n += 1
        self.close()

    def __len__(self) -> int:
        return self.total

    def __enter__(self) -> tqdm:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def update(self, n: int = 1) -> None:
        self.n += n

    def set_description(self, desc: str | None = None, refresh: bool = True) -> None:
        self.desc = desc

    def set_postfix(self, ordered_dict: Any = None, refresh: bool = True, **values: Any) -> None:
        entries = {**(ordered_dict or {}), **values}
        self.postfix = ", ".join(f"{name}={value}" for name, value in entries.items())

    def set_postfix_str(self, s: str = "", refresh: bool = True) -> None:
        self.postfix = s

    def refresh(self) -> None:
        """Nothing is shown before the end."""

    def close(self) -> None:
        if not self.disable:
            count = f"{self.n}/{self.total}" if self.total else f"{self.n}it"
            print(
                *filter(None, [self.desc and f"{self.desc}:", count, self.postfix]), file=sys.stderr
            )
        self.disable = True

    @staticmethod
    def write(s: str, file: Any = None, end: str = "\n") -> None:
        print(s, file=file, end=end)


def trange(*bounds: int, **options: Any) -> tqdm:
    return tqdm(range(*bounds), **options)


auto = autonotebook = notebook = sys.modules[__name__]
