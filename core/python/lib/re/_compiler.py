"""Turns a pattern into a program for the native matcher, which describes the instructions."""

from __future__ import annotations

import _interpreter

IGNORECASE, MULTILINE, DOTALL, UNICODE, VERBOSE, ASCII = 2, 8, 16, 32, 64, 256

_SET, _FORK, _JUMP, _SAVE, _STALLED, _ANCHOR, _SAME, _LOOK, _LOOK_NOT, _ATOMIC, _DONE = range(11)
_FLAGS = {"i": IGNORECASE, "m": MULTILINE, "s": DOTALL, "u": UNICODE, "x": VERBOSE, "a": ASCII}
_ASCII_CLASSES = {"d": "09", "s": "\t\r  ", "w": "09AZ__az"}
_MOST_INSTRUCTIONS = 1_000_000
CONTROL_ESCAPES = dict(zip("abfnrtv\\", "\a\b\f\n\r\t\v\\"))


class PatternError(Exception):
    pass


def _op(opcode: int, a: int = 0, b: int = 0, ranges: str = "", classes: str = "") -> list[tuple]:
    return [(opcode, a, b, ranges, classes)]


class Piece:
    """Instructions, with the number of characters that they match if that is fixed."""

    def __init__(self, code: list[tuple], width: int | None) -> None:
        self.code = code
        self.width = width

    def nested(self, opcode: int, back: int = 0) -> list[tuple]:
        return _op(opcode, len(self.code) + 2, back) + self.code + _op(_DONE)


def _complement(ranges: str) -> str:
    edges = [chr(ord(edge) + (1 if index % 2 else -1)) for index, edge in enumerate(ranges)]
    return "\0" + "".join(edges) + "\U0010ffff"


class Compiler:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self.flags = flags
        self.at = 0
        self.group_count = 0
        self.group_names: dict[str, int] = {}
        self.slot_count = 2 * (pattern.count("(") + 1)
        self.code = self.captured(0, self.alternatives()).code + _op(_DONE)
        if self.at < len(pattern):
            raise self.error("unbalanced parenthesis")

    def error(self, message: str) -> PatternError:
        return PatternError(f"{message} at position {self.at}")

    def accept(self, text: str) -> bool:
        found = self.pattern.startswith(text, self.at)
        self.at += len(text) * found
        return found

    def peek(self) -> str:
        return self.pattern[self.at : self.at + 1]

    def take(self, expectation: str) -> str:
        if not self.peek():
            raise self.error(expectation)
        self.at += 1
        return self.pattern[self.at - 1]

    def take_while(self, letters: str, most: int = 9) -> str:
        start = self.at
        while self.peek() and self.peek() in letters and self.at < start + most:
            self.at += 1
        return self.pattern[start : self.at]

    def take_until(self, end: str) -> str:
        text, found, _ = self.pattern[self.at :].partition(end)
        if not found:
            raise self.error(f"missing {end}")
        self.at += len(text) + 1
        return text

    def skip_layout(self) -> None:
        while self.flags & VERBOSE and (self.peek().isspace() or self.peek() == "#"):
            line_end = self.pattern.find("\n", self.at) % (len(self.pattern) + 1)
            self.at = line_end if self.peek() == "#" else self.at + 1

    def alternatives(self) -> Piece:
        whole = self.sequence()
        while self.accept("|"):
            other = self.sequence()
            code = _op(_FORK, 1, len(whole.code) + 2) + whole.code
            code += _op(_JUMP, len(other.code) + 1) + other.code
            whole = Piece(code, whole.width if whole.width == other.width else None)
        return whole

    def sequence(self) -> Piece:
        whole = Piece([], 0)
        self.skip_layout()
        while self.peek() not in ("", "|", ")"):
            piece = self.atom()
            self.skip_layout()
            if bounds := self.quantifier():
                piece = self.repeated(piece, *bounds)
                self.skip_layout()
            whole.code += piece.code
            whole.width = None if None in (whole.width, piece.width) else whole.width + piece.width
        return whole

    def quantifier(self) -> tuple[int, int | None] | None:
        for sign, bounds in (("*", (0, None)), ("+", (1, None)), ("?", (0, 1))):
            if self.accept(sign):
                return bounds
        start = self.at
        if self.accept("{") and self.peek() != "}":
            least = self.take_while("0123456789")
            most = self.take_while("0123456789") if self.accept(",") else least
            if self.accept("}"):
                return int(least or 0), int(most) if most else None
        self.at = start
        return None

    def repeated(self, piece: Piece, least: int, most: int | None) -> Piece:
        if most is not None and most < least:
            raise self.error("min repeat greater than max repeat")
        if (len(piece.code) + 1) * (most or least) > _MOST_INSTRUCTIONS:
            raise self.error("the repetition number is too large")
        is_lazy = self.accept("?")

        def fork(skip: int) -> list[tuple]:
            return _op(_FORK, skip, 1) if is_lazy else _op(_FORK, 1, skip)

        code, size = piece.code * least, len(piece.code)
        if most is None:
            slot = self.slot_count
            self.slot_count += 1
            code += fork(size + 4) + _op(_SAVE, slot) + piece.code
            code += _op(_STALLED, slot, 2) + _op(_JUMP, -size - 3)
        else:
            for remaining in range(most - least, 0, -1):
                code += fork(remaining * (size + 1)) + piece.code
        whole = Piece(code, piece.width * least if least == most and piece.width else None)
        if not is_lazy and self.accept("+"):
            whole.code = whole.nested(_ATOMIC)
        return whole

    def one_of(self, ranges: str, classes: str = "", is_negated: bool = False) -> Piece:
        if self.flags & ASCII:
            for letter in classes:
                members = _ASCII_CLASSES[letter.lower()]
                ranges += members if letter.islower() else _complement(members)
            classes = ""
        return Piece(_op(_SET, is_negated, self.flags & IGNORECASE, ranges, classes), 1)

    def atom(self) -> Piece:
        if self.peek() in "*+?":
            raise self.error("nothing to repeat")
        letter = self.take("")
        if letter == "(":
            return self.group()
        if letter == "[":
            return self.bracketed_set()
        if letter == "\\":
            return self.escape()
        if letter == ".":
            return self.one_of("" if self.flags & DOTALL else "\n\n", is_negated=True)
        if letter in "^$":
            anchors = "<>" if self.flags & MULTILINE else "A$"
            return Piece(_op(_ANCHOR, ord(anchors[letter == "$"])), 0)
        return self.one_of(letter * 2)

    def escape(self) -> Piece:
        if anchor := self.take_while("AZbB", 1):
            return Piece(_op(_ANCHOR, ord(anchor)), 0)
        if letter := self.take_while("dDsSwW", 1):
            return self.one_of("", letter)
        if self.peek() != "0" and (number := self.take_while("0123456789", 2)):
            return self.same_as(int(number))
        return self.one_of(self.escaped_character() * 2)

    def escaped_character(self) -> str:
        if digits := self.take_while("01234567", 3):
            return chr(int(digits, 8))
        letter = self.take("bad escape (end of pattern)")
        if count := {"x": 2, "u": 4, "U": 8}.get(letter):
            digits = self.take_while("0123456789abcdefABCDEF", count)
            if len(digits) == count:
                return chr(int(digits, 16))
        elif letter in CONTROL_ESCAPES or not (letter.isascii() and letter.isalnum()):
            return CONTROL_ESCAPES.get(letter, letter)
        raise self.error(f"bad escape \\{letter}")

    def same_as(self, group: int | None) -> Piece:
        if group is None or group > self.group_count:
            raise self.error("invalid group reference")
        return Piece(_op(_SAME, group, self.flags & IGNORECASE), None)

    def set_character(self) -> str:
        letter = self.take("unterminated character set")
        return self.escaped_character() if letter == "\\" else letter

    def bracketed_set(self) -> Piece:
        is_negated = self.accept("^")
        ranges = classes = ""
        while not ((ranges or classes) and self.accept("]")):
            if letter := next((name for name in "dDsSwW" if self.accept("\\" + name)), None):
                classes += letter
                continue
            first = last = self.set_character()
            if not self.pattern.startswith("-]", self.at) and self.accept("-"):
                last = self.set_character()
            if last < first:
                raise self.error(f"bad character range {first}-{last}")
            ranges += first + last
        return self.one_of(ranges, classes, is_negated)

    def captured(self, group: int, piece: Piece) -> Piece:
        return Piece(_op(_SAVE, 2 * group) + piece.code + _op(_SAVE, 2 * group + 1), piece.width)

    def group_body(self) -> Piece:
        piece = self.alternatives()
        if not self.accept(")"):
            raise self.error("missing ), unterminated subpattern")
        return piece

    def group(self) -> Piece:
        if self.accept("?P<"):
            self.group_names[self.take_until(">")] = self.group_count + 1
        elif self.accept("?"):
            return self.extension()
        self.group_count += 1
        return self.captured(self.group_count, self.group_body())

    def extension(self) -> Piece:
        if self.accept("P="):
            return self.same_as(self.group_names.get(self.take_until(")")))
        if self.accept("#"):
            self.take_until(")")
            return Piece([], 0)
        if self.accept(">"):
            piece = self.group_body()
            return Piece(piece.nested(_ATOMIC), piece.width)
        if self.accept("("):
            _interpreter.reject("a conditional group in a regular expression")
        is_behind = self.accept("<")
        if sign := self.take_while("=!", 1):
            piece = self.group_body()
            if is_behind and piece.width is None:
                raise self.error("look-behind requires fixed-width pattern")
            opcode = _LOOK if sign == "=" else _LOOK_NOT
            return Piece(piece.nested(opcode, piece.width if is_behind else 0), 0)
        return self.flag_group()

    def flag_group(self) -> Piece:
        outer = self.flags
        self.flags |= sum(_FLAGS[letter] for letter in set(self.take_while("imsuxa")))
        if self.accept("-"):
            self.flags &= ~sum(_FLAGS[letter] for letter in set(self.take_while("imsx")))
        if self.accept(")"):
            return Piece([], 0)
        if not self.accept(":"):
            raise self.error("unknown extension")
        piece = self.group_body()
        self.flags = outer
        return piece
