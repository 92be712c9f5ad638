"""Indenting and wrapping text. Lines break at spaces, never at hyphens."""

from __future__ import annotations

from typing import Any


def dedent(text: str) -> str:
    lines = [line if line.strip(" \t") else "" for line in text.split("\n")]
    margins = [line[: len(line) - len(line.lstrip(" \t"))] for line in lines if line]
    common = min(margins, default="")
    while not all(margin.startswith(common) for margin in margins):
        common = common[:-1]
    return "\n".join(line[len(common) :] for line in lines)


def indent(text: str, prefix: str, predicate: Any = None) -> str:
    is_chosen = predicate or str.strip
    return "".join(prefix + line if is_chosen(line) else line for line in text.splitlines(True))


def wrap(
    text: str,
    width: int = 70,
    *,
    initial_indent: str = "",
    subsequent_indent: str = "",
    break_long_words: bool = True,
) -> list[str]:
    if width <= 0:
        raise ValueError(f"invalid width {width!r} (must be > 0)")
    rest = "".join(" " if letter in "\n\r\v\f" else letter for letter in text.expandtabs()).rstrip(
        " "
    )
    lines: list[str] = []
    while rest:
        margin = subsequent_indent if lines else initial_indent
        room = max(width - len(margin), 1)
        cut = len(rest) if len(rest) <= room else rest.rfind(" ", 0, room + 1)
        word_end = (rest + " ").find(" ", cut + 1)
        if word_end - cut - 1 > room and break_long_words:
            cut = room
        elif cut < 0:
            cut = word_end
        if line := rest[:cut].rstrip(" "):
            lines.append(margin + line)
        rest = rest[cut:].lstrip(" ")
    return lines


def fill(text: str, width: int = 70, **options: Any) -> str:
    return "\n".join(wrap(text, width, **options))


def shorten(text: str, width: int, *, placeholder: str = " [...]") -> str:
    words = text.split()
    if len(" ".join(words)) <= width:
        return " ".join(words)
    while words and len(" ".join(words) + placeholder) > width:
        words.pop()
    return (" ".join(words) + placeholder).lstrip()
