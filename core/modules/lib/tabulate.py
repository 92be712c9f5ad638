"""Text tables in the commonest formats of the `tabulate` package."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

import _interpreter

_FORMATS = ("simple", "plain", "github", "grid", "psql")


def _is_number(cell: Any) -> bool:
    return isinstance(cell, int | float) and not isinstance(cell, bool)


def _digits_after_point(text: str) -> int:
    """With the point itself."""
    mark = text.find(".") if "." in text else text.find("e")
    return 0 if mark < 0 else len(text) - mark


def _column(cells: list[Any], header: str | None, floatfmt: str) -> list[str]:
    """Texts of one width, the header first. Numbers line up at their points."""
    present = [cell for cell in cells if cell is not None]
    is_numeric = bool(present) and all(map(_is_number, present))
    spec = floatfmt if is_numeric and any(isinstance(cell, float) for cell in present) else ""
    texts = ["" if cell is None else format(cell, spec) for cell in cells]
    if is_numeric:
        most = max(map(_digits_after_point, texts))
        texts = [text + " " * (most - _digits_after_point(text)) for text in texts]
    width = max([0 if header is None else len(header) + 2, *map(len, texts)])
    align = str.rjust if is_numeric else str.ljust
    return [align(text, width) for text in (texts if header is None else [header, *texts])]


def _keys_and_rows(data: Any) -> tuple[list[Any], list[list[Any]]]:
    if isinstance(data, dict):
        return list(data), [list(row) for row in zip_longest(*data.values())]
    rows = list(data)
    if not any(isinstance(row, dict) for row in rows):
        rows = [list(row) for row in rows]
        return list(range(max(map(len, rows), default=0))), rows
    keys = list({key: None for row in rows for key in row})
    return keys, [[row.get(key) for key in keys] for row in rows]


def _boxed(texts: list[str], rules: list[str], has_headers: bool, is_grid: bool) -> str:
    edge = f"+-{'-+-'.join(rules)}-+"
    lines = [edge]
    if has_headers:
        lines += [texts[0], edge.replace("-", "=") if is_grid else f"|{edge[1:-1]}|"]
    body = (f"\n{edge}\n" if is_grid else "\n").join(texts[has_headers:])
    return "\n".join([*lines, body, edge])


def tabulate(
    tabular_data: Iterable[Iterable[Any]],
    headers: Sequence[Any] | str = (),
    tablefmt: str = "simple",
    floatfmt: str = "g",
) -> str:
    if tablefmt not in _FORMATS:
        _interpreter.reject(f"tablefmt={tablefmt!r}", f"use one of {', '.join(_FORMATS)}")
    keys, rows = _keys_and_rows(tabular_data)
    if headers == "keys":
        headers = keys
    elif headers == "firstrow":
        headers, rows = (rows[0], rows[1:]) if rows else ((), rows)
    elif isinstance(headers, str):
        _interpreter.reject(f"headers={headers!r}", "pass a list of names")
    count = max(map(len, [headers, *rows]))
    names = [""] * (count - len(headers)) + list(map(str, headers)) if headers else [None] * count
    columns = [
        _column([row[i] if i < len(row) else None for row in rows], names[i], floatfmt)
        for i in range(count)
    ]
    lines = [list(line) for line in zip(*columns)]
    rules = ["-" * len(column[0]) for column in columns]
    texts = [f"| {' | '.join(line)} |" for line in lines]
    if tablefmt in ("grid", "psql"):
        return _boxed(texts, rules, bool(headers), tablefmt == "grid")
    if tablefmt == "github":
        texts.insert(1 if headers else 0, f"|-{'-|-'.join(rules)}-|")
        return "\n".join(texts)
    if tablefmt == "simple" and lines:
        lines = [lines[0], rules, *lines[1:]] if headers else [rules, *lines, rules]
    return "\n".join("  ".join(line).rstrip() for line in lines)
