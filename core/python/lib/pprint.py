"""Prints nested containers, one item to a line where they do not fit on one."""

from __future__ import annotations

from typing import Any

_BRACKETS = {list: "[]", tuple: "()", set: "{}", dict: "{}"}


def _sorted_if_possible(items: Any) -> list:
    try:
        return sorted(items)
    except TypeError:
        return list(items)


class PrettyPrinter:
    def __init__(
        self,
        indent: int = 1,
        width: int = 80,
        depth: int | None = None,
        stream: Any = None,
        *,
        sort_dicts: bool = True,
    ) -> None:
        self._indent, self._width, self._depth = indent, width, depth
        self._stream, self._sort_dicts = stream, sort_dicts

    def pformat(self, object: Any) -> str:
        return self._text(object, self._width, 0, ())

    def pprint(self, object: Any) -> None:
        print(self.pformat(object), file=self._stream)

    def _entries(self, container: Any) -> list[tuple[str, Any]]:
        if isinstance(container, dict):
            keys = _sorted_if_possible(container) if self._sort_dicts else container
            return [(f"{key!r}: ", container[key]) for key in keys]
        items = _sorted_if_possible(container) if isinstance(container, set) else container
        return [("", item) for item in items]

    def _text(self, value: Any, room: float, tail: int, enclosing: tuple[int, ...]) -> str:
        """Fits `room` columns if it can, leaving `tail` of them on its last line."""
        if type(value) not in _BRACKETS or not value:
            return repr(value)
        opener, closer = _BRACKETS[type(value)]
        closer = ",)" if type(value) is tuple and len(value) == 1 else closer
        if id(value) in enclosing or len(enclosing) == self._depth:
            return f"{opener}...{closer}"
        enclosing += (id(value),)
        entries = self._entries(value)
        flat = [label + self._text(item, float("inf"), 0, enclosing) for label, item in entries]
        if len(line := opener + ", ".join(flat) + closer) <= room - tail:
            return line
        lines = []
        for number, (label, item) in enumerate(entries, 1):
            after = tail + len(closer) if number == len(entries) else 1
            text = self._text(item, room - self._indent - len(label), after, enclosing)
            lines.append(label + text.replace("\n", "\n" + " " * len(label)))
        body = ",\n".join(lines).replace("\n", "\n" + " " * self._indent)
        return opener.ljust(self._indent) + body + closer


def pformat(object: Any, *args: Any, **options: Any) -> str:
    return PrettyPrinter(*args, **options).pformat(object)


def pprint(object: Any, stream: Any = None, *args: Any, **options: Any) -> None:
    print(pformat(object, *args, **options), file=stream)


def pp(object: Any, *args: Any, sort_dicts: bool = False, **options: Any) -> None:
    pprint(object, *args, sort_dicts=sort_dicts, **options)
