"""POSIX paths as objects. A script run from a file can read any file, and no script writes one."""

from __future__ import annotations

import os
import os.path
from typing import Any

import _interpreter


class PurePath(os.PathLike):
    def __init__(self, *segments: Any) -> None:
        text = os.path.join("", *segments)
        self.root = self.anchor = "/" if text.startswith("/") else ""
        self._names = [name for name in text.split("/") if name not in ("", ".")]
        self.parts = (*self.root, *self._names)
        self.name = self._names[-1] if self._names else ""
        self.stem, self.suffix = os.path.splitext(self.name)

    @property
    def parent(self) -> PurePath:
        return type(self)(self.root, *self._names[:-1])

    @property
    def parents(self) -> tuple[PurePath, ...]:
        return (self.parent, *self.parent.parents) if self._names else ()

    @property
    def suffixes(self) -> list[str]:
        return ["." + part for part in self.name.lstrip(".").split(".")[1:]]

    def joinpath(self, *segments: Any) -> PurePath:
        return type(self)(self, *segments)

    __truediv__ = joinpath

    def __rtruediv__(self, other: Any) -> PurePath:
        return type(self)(other, self)

    def with_name(self, name: str) -> PurePath:
        return self.parent / name

    def with_stem(self, stem: str) -> PurePath:
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> PurePath:
        return self.with_name(self.stem + suffix)

    def is_absolute(self) -> bool:
        return bool(self.root)

    def is_relative_to(self, other: Any) -> bool:
        return PurePath(other) in (self, *self.parents)

    def relative_to(self, other: Any) -> PurePath:
        if not self.is_relative_to(other):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(other)!r}")
        return type(self)(*self.parts[len(PurePath(other).parts) :])

    def __str__(self) -> str:
        return self.root + "/".join(self._names) or "."

    __fspath__ = as_posix = __str__

    def __repr__(self) -> str:
        return f"{type(self).__name__.removesuffix('Path')}PosixPath({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PurePath) and self.parts == other.parts

    def __lt__(self, other: PurePath) -> bool:
        return self.parts < other.parts

    def __hash__(self) -> int:
        return hash(self.parts)


class Path(PurePath):
    exists = is_file = os.path.isfile
    is_dir = os.path.isdir

    @classmethod
    def cwd(cls) -> Path:
        return cls(os.getcwd())

    def resolve(self, strict: bool = False) -> Path:
        return type(self)(os.path.abspath(self))

    absolute = resolve

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        os.makedirs(self)

    def read_text(self, encoding: str | None = None) -> str:
        if (text := _interpreter.read_file(str(self))) is None:
            raise FileNotFoundError(2, f"No such file or directory: {str(self)!r}")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def write_text(self, *args: Any, **options: Any) -> None:
        _interpreter.reject("writing a file", "print the text instead")

    write_bytes = touch = write_text


PurePosixPath = PurePath
PosixPath = Path
