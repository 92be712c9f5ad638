"""Iterator building blocks."""

from __future__ import annotations

from typing import Any

_ABSENT = object()


def count(start: Any = 0, step: Any = 1) -> Any:
    while True:
        yield start
        start = start + step


def cycle(iterable: Any, /) -> Any:
    seen = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def repeat(object: Any, times: int | None = None) -> Any:
    for _ in count() if times is None else range(times):
        yield object


def chain(*iterables: Any) -> Any:
    return chain.from_iterable(iterables)


chain.from_iterable = lambda iterables: (item for iterable in iterables for item in iterable)


def accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Any:
    total = _ABSENT
    for item in iterable if initial is None else chain([initial], iterable):
        total = item if total is _ABSENT else func(total, item) if func else total + item
        yield total


def islice(iterable: Any, /, *bounds: int | None) -> Any:
    window = slice(*bounds)
    start, stop, step = window.start or 0, window.stop, 1 if window.step is None else window.step
    if min(start, stop or 0, step - 1) < 0:
        raise ValueError("islice() takes no negative index, and a step of at least 1")
    numbered = zip(count() if stop is None else range(max(start, stop)), iterable)
    return (item for index, item in numbered if index >= start and (index - start) % step == 0)


def batched(iterable: Any, n: int, *, strict: bool = False) -> Any:
    if n < 1:
        raise ValueError("n must be at least one")
    items = iter(iterable)
    while batch := tuple(islice(items, n)):
        if strict and len(batch) < n:
            raise ValueError("batched(): incomplete batch")
        yield batch


def pairwise(iterable: Any, /) -> Any:
    previous = _ABSENT
    for item in iterable:
        if previous is not _ABSENT:
            yield previous, item
        previous = item


def compress(data: Any, selectors: Any) -> Any:
    return (item for item, is_selected in zip(data, selectors) if is_selected)


def filterfalse(predicate: Any, iterable: Any, /) -> Any:
    return (item for item in iterable if not (predicate or bool)(item))


def takewhile(predicate: Any, iterable: Any, /) -> Any:
    for item in iterable:
        if not predicate(item):
            return
        yield item


def dropwhile(predicate: Any, iterable: Any, /) -> Any:
    is_dropping = True
    for item in iterable:
        is_dropping = is_dropping and predicate(item)
        if not is_dropping:
            yield item


def starmap(function: Any, iterable: Any, /) -> Any:
    return (function(*args) for args in iterable)


def groupby(iterable: Any, key: Any = None) -> Any:
    """Unlike CPython's, it reads each group to its end before it yields it."""
    group: list[Any] = []
    label = None
    for item in iterable:
        item_label = item if key is None else key(item)
        if group and item_label != label:
            yield label, iter(group)
            group = []
        if not group:
            label = item_label
        group.append(item)
    if group:
        yield label, iter(group)


def tee(iterable: Any, n: int = 2, /) -> tuple:
    source = iter(iterable)
    seen: list[Any] = []

    def branch() -> Any:
        for index in count():
            if index == len(seen):
                seen.extend(islice(source, 1))
            if index == len(seen):
                return
            yield seen[index]

    return tuple(branch() for _ in range(n))


def zip_longest(*iterables: Any, fillvalue: Any = None) -> Any:
    for row in zip(*[chain(iterable, repeat(_ABSENT)) for iterable in iterables]):
        if all(item is _ABSENT for item in row):
            return
        yield tuple(fillvalue if item is _ABSENT else item for item in row)


def _extended(prefixes: Any, pool: tuple) -> Any:
    return ((*prefix, item) for prefix in prefixes for item in pool)


def product(*iterables: Any, repeat: int = 1) -> Any:
    rows = iter([()])
    for pool in list(map(tuple, iterables)) * repeat:
        rows = _extended(rows, pool)
    return rows


def _selections(pool: tuple, size: int, remainder: Any) -> Any:
    """`remainder(pool, index)` is what can still be chosen after the item at `index`."""
    if size < 0:
        raise ValueError("r must be non-negative")
    if size == 0:
        yield ()
        return
    for index, item in enumerate(pool):
        for rest in _selections(remainder(pool, index), size - 1, remainder):
            yield item, *rest


def permutations(iterable: Any, r: int | None = None) -> Any:
    pool = tuple(iterable)
    size = len(pool) if r is None else r
    return _selections(pool if size <= len(pool) else (), size, lambda p, i: p[:i] + p[i + 1 :])


def combinations(iterable: Any, r: int) -> Any:
    return _selections(tuple(iterable), r, lambda pool, index: pool[index + 1 :])


def combinations_with_replacement(iterable: Any, r: int) -> Any:
    return _selections(tuple(iterable), r, lambda pool, index: pool[index:])
