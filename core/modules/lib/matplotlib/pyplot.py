"""The current figure, and functions that stand for the methods of its current axes."""

from __future__ import annotations

from matplotlib import rcParams  # noqa: F401
from matplotlib._undrawn import Undrawn
from matplotlib.axes import Axes
from matplotlib.figure import Figure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The current figure is the last.
_open_figures: dict[Any, Figure] = {}


def figure(num: Any = None, *args: Any, **options: Any) -> Figure:
    key = object() if num is None else num
    _open_figures[key] = _open_figures.pop(key, None) or Figure()
    return _open_figures[key]


def gcf() -> Figure:
    return [*_open_figures.values()][-1] if _open_figures else figure()


def gca() -> Axes:
    return gcf().gca()


def subplots(*args: Any, **options: Any) -> tuple[Figure, Any]:
    return figure(), gcf().subplots(*args, **options)


def subplot(*place: int, **options: Any) -> Axes:
    return gcf().add_subplot(*place, **options)


def suptitle(t: Any, **options: Any) -> None:
    gcf().suptitle(t)


def savefig(fname: Any, **options: Any) -> None:
    gcf().savefig(fname)


def show(*args: Any, **options: Any) -> None:
    for open_figure in _open_figures.values():
        open_figure.show()
    _open_figures.clear()


def clf() -> None:
    gcf().clear()


def cla() -> None:
    gca().clear()


def close(fig: Any = None) -> None:
    closing = gcf() if fig is None else fig
    for key, open_figure in [*_open_figures.items()]:
        if closing in ("all", key, open_figure):
            del _open_figures[key]


def __getattr__(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    for method in (name, f"set_{name}"):
        if method in vars(Axes):
            return lambda *args, **options: getattr(gca(), method)(*args, **options)
    return Undrawn(name)
