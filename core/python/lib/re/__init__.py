"""Regular expressions on `str`."""

from __future__ import annotations

from re import _compiler
from typing import Any

import _interpreter
import _regex

NOFLAG = 0
A = ASCII = _compiler.ASCII
I = IGNORECASE = _compiler.IGNORECASE  # noqa: E741
M = MULTILINE = _compiler.MULTILINE
S = DOTALL = _compiler.DOTALL
U = UNICODE = _compiler.UNICODE
X = VERBOSE = _compiler.VERBOSE
error = PatternError = _compiler.PatternError

_END = 2**31 - 1
_MOST_CACHED = 512
_cache: dict[tuple, Pattern] = {}


class Match:
    __class_getitem__ = classmethod(type(list[int]))

    def __init__(self, pattern: Pattern, string: str, slots: tuple[int, ...]) -> None:
        self.re = pattern
        self.string = string
        self._slots = slots

    def span(self, group: int | str = 0) -> tuple[int, int]:
        number = self.re.groupindex.get(group, group)
        if number not in range(self.re.groups + 1):
            raise IndexError("no such group")
        return self._slots[2 * number : 2 * number + 2]

    def start(self, group: int | str = 0) -> int:
        return self.span(group)[0]

    def end(self, group: int | str = 0) -> int:
        return self.span(group)[1]

    def _text(self, group: int | str, default: Any = None) -> Any:
        start, end = self.span(group)
        return default if end < 0 else self.string[start:end]

    __getitem__ = _text

    def group(self, first: int | str = 0, *more: int | str) -> Any:
        return tuple(map(self._text, (first, *more))) if more else self._text(first)

    def groups(self, default: Any = None) -> tuple:
        return tuple(self._text(number + 1, default) for number in range(self.re.groups))

    def groupdict(self, default: Any = None) -> dict:
        return {name: self._text(name, default) for name in self.re.groupindex}

    @property
    def lastindex(self) -> int | None:
        matched = [number for number in range(1, self.re.groups + 1) if self.end(number) >= 0]
        return max(matched, key=self.end, default=None)

    @property
    def lastgroup(self) -> str | None:
        return {number: name for name, number in self.re.groupindex.items()}.get(self.lastindex)

    def expand(self, template: str) -> str:
        def resolve(escape: Match) -> str:
            if group := escape[1] or escape[2]:
                return self._text(int(group) if group.isdigit() else group, "")
            return _compiler.CONTROL_ESCAPES.get(escape[3], escape[0])

        if "\\" not in template:
            return template
        return sub(r"\\(?:g<(\w+)>|([1-9]\d?)|(.))", resolve, template)

    def __repr__(self) -> str:
        return f"<re.Match object; span={self.span()}, match={self[0]!r}>"


class Pattern:
    __class_getitem__ = classmethod(type(list[int]))

    def __init__(self, pattern: str, flags: int) -> None:
        if isinstance(pattern, bytes):
            _interpreter.reject("a regular expression on bytes", "decode the bytes first")
        if not isinstance(pattern, str):
            raise TypeError("first argument must be string or compiled pattern")
        compiled = _compiler.Compiler(pattern, flags)
        self.pattern = pattern
        self.flags = compiled.flags | (0 if compiled.flags & ASCII else UNICODE)
        self.groups = compiled.group_count
        self.groupindex = compiled.group_names
        self._program = _regex.Program(compiled.code, compiled.slot_count)

    def _find(self, string: str, first: int, last: int, least_end: int, end: int) -> Match | None:
        slots = self._program.search(string, first, last, least_end, end)
        return slots and Match(self, string, slots)

    def search(self, string: str, pos: int = 0, endpos: int = _END) -> Match | None:
        return self._find(string, pos, endpos, 0, endpos)

    def match(self, string: str, pos: int = 0, endpos: int = _END) -> Match | None:
        return self._find(string, pos, pos, 0, endpos)

    def fullmatch(self, string: str, pos: int = 0, endpos: int = _END) -> Match | None:
        return self._find(string, pos, pos, min(endpos, len(string)), endpos)

    def finditer(self, string: str, pos: int = 0, endpos: int = _END) -> Any:
        least_end = 0
        while found := self._find(string, pos, endpos, least_end, endpos):
            yield found
            start, pos = found.span()
            least_end = pos + (start == pos)

    def findall(self, string: str, pos: int = 0, endpos: int = _END) -> list:
        matches = self.finditer(string, pos, endpos)
        if self.groups > 1:
            return [found.groups("") for found in matches]
        return [found._text(self.groups, "") for found in matches]

    def _cut(self, string: str, most: int, replace: Any) -> tuple[list, int]:
        """The text between matches, with the items of `replace(match)` in place of each."""
        pieces, kept_from, count = [], 0, 0
        for _, found in zip(range(most or _END), self.finditer(string)):
            pieces += [string[kept_from : found.start()], *replace(found)]
            kept_from = found.end()
            count += 1
        return [*pieces, string[kept_from:]], count

    def split(self, string: str, maxsplit: int = 0) -> list:
        return self._cut(string, maxsplit, Match.groups)[0]

    def subn(self, repl: Any, string: str, count: int = 0) -> tuple[str, int]:
        pieces, made = self._cut(
            string, count, lambda found: [repl(found) if callable(repl) else found.expand(repl)]
        )
        return "".join(pieces), made

    def sub(self, repl: Any, string: str, count: int = 0) -> str:
        return self.subn(repl, string, count)[0]

    def __repr__(self) -> str:
        return f"re.compile({self.pattern!r})"


def compile(pattern: Any, flags: int = 0) -> Pattern:
    if isinstance(pattern, Pattern):
        return pattern
    if (pattern, flags) not in _cache:
        if len(_cache) == _MOST_CACHED:
            _cache.clear()
        _cache[pattern, flags] = Pattern(pattern, flags)
    return _cache[pattern, flags]


def _searching(method: Any) -> Any:
    return lambda pattern, string, flags=0: method(compile(pattern, flags), string)


search, match, fullmatch, finditer, findall = map(
    _searching,
    [Pattern.search, Pattern.match, Pattern.fullmatch, Pattern.finditer, Pattern.findall],
)


def split(pattern: Any, string: str, maxsplit: int = 0, flags: int = 0) -> list:
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern: Any, repl: Any, string: str, count: int = 0, flags: int = 0) -> str:
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern: Any, repl: Any, string: str, count: int = 0, flags: int = 0) -> tuple[str, int]:
    return compile(pattern, flags).subn(repl, string, count)


def escape(pattern: str) -> str:
    special = "()[]{}?*+-|^$\\.&~# \t\n\r\v\f"
    return "".join("\\" + letter if letter in special else letter for letter in pattern)
