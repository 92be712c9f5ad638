"""A binary heap in a list, with the least item first."""

from __future__ import annotations

from typing import Any


def _rise(heap: list, index: int, top: int = 0) -> None:
    while index > top and heap[index] < heap[parent := (index - 1) // 2]:
        heap[index], heap[parent] = heap[parent], heap[index]
        index = parent


def _settle(heap: list, top: int) -> None:
    """Sinks an item to a leaf and lets it rise again, which takes the fewest comparisons."""
    index = top
    while (child := 2 * index + 1) < len(heap):
        child += child + 1 < len(heap) and not heap[child] < heap[child + 1]
        heap[index], heap[child] = heap[child], heap[index]
        index = child
    _rise(heap, index, top)


def heapify(heap: list) -> None:
    for index in reversed(range(len(heap) // 2)):
        _settle(heap, index)


def heappush(heap: list, item: Any) -> None:
    heap.append(item)
    _rise(heap, len(heap) - 1)


def heapreplace(heap: list, item: Any) -> Any:
    least, heap[0] = heap[0], item
    _settle(heap, 0)
    return least


def heappop(heap: list) -> Any:
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heappushpop(heap: list, item: Any) -> Any:
    return heapreplace(heap, item) if heap and heap[0] < item else item


def nsmallest(n: int, iterable: Any, key: Any = None) -> list:
    return sorted(iterable, key=key)[: max(n, 0)]


def nlargest(n: int, iterable: Any, key: Any = None) -> list:
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]


def merge(*iterables: Any, key: Any = None, reverse: bool = False) -> Any:
    sources = [iter(iterable) for iterable in iterables]
    heads = {source: item for source in sources for _, item in zip([0], source)}
    while heads:
        source = (max if reverse else min)(heads, key=lambda s: key(heads[s]) if key else heads[s])
        yield heads[source]
        try:
            heads[source] = next(source)
        except StopIteration:
            del heads[source]
