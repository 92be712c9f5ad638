"""The options of pytest's command line, and which cases they choose."""

from __future__ import annotations

import re
from collections.abc import Callable

from pytest._collect import Case

# These only change how much real pytest prints.
_DISPLAY_FLAGS = ("--verbose", "--quiet", "--no-header", "--disable-warnings")
_DISPLAY_SETTINGS = ("-r", "--tb", "--capture", "--color", "--durations")


class UsageError(Exception):
    pass


def _holds(expression: str, is_true: Callable[[str], bool]) -> bool:
    """`expression` joins words with `and`, `or`, `not` and brackets."""

    def verdict(word: re.Match) -> str:
        return word[0] if word[0] in ("and", "or", "not") else str(is_true(word[0]))

    try:
        return not expression.strip() or eval(re.sub(r"[^\s()]+", verdict, expression))
    except SyntaxError:
        raise UsageError(f"cannot read the expression {expression!r}") from None


class Options:
    def __init__(self, args: list[str]) -> None:
        self.targets: list[str] = []
        self.stops_early = False
        self._settings = dict.fromkeys(("-k", "-m", *_DISPLAY_SETTINGS), "")
        words = iter(args)
        for word in words:
            name, _, value = word.partition("=") if word[:2] == "--" else (word[:2], "", word[2:])
            if name in self._settings:
                self._settings[name] = value.removeprefix("=") or next(words, "")
            elif not word.startswith("-"):
                self.targets.append(word)
            elif word == "--exitfirst" or set(word[1:]) <= set("vqsx"):
                self.stops_early |= "x" in word
            elif word not in _DISPLAY_FLAGS:
                raise UsageError(
                    f"the pytest option {word} is unsupported in Kernelpad, which has -k, -m and -x"
                )

    def chooses(self, case: Case) -> bool:
        name, marks = case.name.lower(), [mark.name for mark in case.marks]
        has_keywords = _holds(self._settings["-k"], lambda word: word.lower() in name)
        return has_keywords and _holds(self._settings["-m"], marks.__contains__)
