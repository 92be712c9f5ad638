"""JSON text."""

from __future__ import annotations

from typing import Any

_ESCAPES = dict(zip('"\\/bfnrt', '"\\/\b\f\n\r\t'))
_SPELLINGS = {meaning: "\\" + letter for letter, meaning in _ESCAPES.items() if letter != "/"}
_WORDS = {"null": None, "true": True, "false": False}
_NON_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno = doc.count("\n", 0, pos) + 1
        self.colno = pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


class JSONEncoder:
    def __init__(
        self,
        *,
        ensure_ascii: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Any = None,
    ) -> None:
        self.ensure_ascii, self.allow_nan, self.sort_keys = ensure_ascii, allow_nan, sort_keys
        self.indent = " " * indent if isinstance(indent, int) else indent
        self.item_separator, self.key_separator = separators or (
            ", " if indent is None else ",",
            ": ",
        )
        if default:
            self.default = default

    def default(self, o: Any) -> Any:
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        return self._value(o, ())

    def _character(self, letter: str) -> str:
        code = ord(letter)
        if letter in _SPELLINGS:
            return _SPELLINGS[letter]
        if code >= 0x20 and (code < 0x7F or not self.ensure_ascii):
            return letter
        units = [code] if code <= 0xFFFF else [0xD7C0 + (code >> 10), 0xDC00 + code % 0x400]
        return "".join(f"\\u{unit:04x}" for unit in units)

    def _scalar(self, value: Any) -> str | None:
        if isinstance(value, str):
            return '"' + "".join(map(self._character, value)) + '"'
        if value is None or isinstance(value, bool):
            return "null" if value is None else str(value).lower()
        if not isinstance(value, (int, float)):
            return None
        text = repr(int(value) if isinstance(value, int) else float(value))
        if text in _NON_FINITE and not self.allow_nan:
            raise ValueError(f"Out of range float values are not JSON compliant: {text}")
        return _NON_FINITE.get(text, text)

    def _key(self, key: Any) -> str:
        if (text := self._scalar(key)) is None:
            raise TypeError(f"keys must be str, int, float, bool or None, not {type(key).__name__}")
        return (text if isinstance(key, str) else f'"{text}"') + self.key_separator

    def _value(self, value: Any, enclosing: tuple[int, ...]) -> str:
        if text := self._scalar(value):
            return text
        if id(value) in enclosing:
            raise ValueError("Circular reference detected")
        enclosing += (id(value),)
        if isinstance(value, (list, tuple)):
            return self._bracketed("[]", [self._value(item, enclosing) for item in value])
        if not isinstance(value, dict):
            return self._value(self.default(value), enclosing)
        keys = sorted(value) if self.sort_keys else value
        return self._bracketed(
            "{}", [self._key(k) + self._value(value[k], enclosing) for k in keys]
        )

    def _bracketed(self, brackets: str, items: list[str]) -> str:
        if self.indent is None or not items:
            return brackets[0] + self.item_separator.join(items) + brackets[1]
        lines = "\n" + (self.item_separator + "\n").join(items)
        return brackets[0] + lines.replace("\n", "\n" + self.indent) + "\n" + brackets[1]


class _Reader:
    def __init__(self, text: str, make_object: Any) -> None:
        self.text = text
        self.at = 0
        self.make_object = make_object

    def error(self, message: str) -> JSONDecodeError:
        return JSONDecodeError(message, self.text, self.at)

    def accept(self, word: str) -> bool:
        self.take_run(" \t\n\r")
        found = self.text.startswith(word, self.at)
        self.at += len(word) * found
        return found

    def take_run(self, letters: str) -> str:
        start = self.at
        while self.at < len(self.text) and self.text[self.at] in letters:
            self.at += 1
        return self.text[start : self.at]

    def value(self) -> Any:
        if self.accept('"'):
            return self.string()
        if self.accept("["):
            return self.items(self.value, "]")
        if self.accept("{"):
            return self.make_object(self.items(self.pair, "}"))
        for word in [*_WORDS, *_NON_FINITE.values()]:
            if self.accept(word):
                return _WORDS[word] if word in _WORDS else float(word)
        return self.number()

    def number(self) -> int | float:
        start = self.at
        text = self.take_run("+-0123456789.eE")
        whole, point, fraction = text.removeprefix("-").lower().partition("e")[0].partition(".")
        try:
            if whole == str(abs(int(whole))) and (fraction or not point):
                return int(text) if text.removeprefix("-") == whole else float(text)
        except ValueError:
            pass
        self.at = start
        raise self.error("Expecting value")

    def items(self, read: Any, closer: str) -> list:
        items: list[Any] = []
        while not self.accept(closer):
            if items and not self.accept(","):
                raise self.error("Expecting ',' delimiter")
            items.append(read())
        return items

    def pair(self) -> tuple[str, Any]:
        if not self.accept('"'):
            raise self.error("Expecting property name enclosed in double quotes")
        key = self.string()
        if not self.accept(":"):
            raise self.error("Expecting ':' delimiter")
        return key, self.value()

    def string(self) -> str:
        letters = []
        while (letter := self.text[self.at : self.at + 1]) != '"':
            if letter < " ":
                raise self.error("Invalid control character" if letter else "Unterminated string")
            self.at += 1
            letters.append(self.escape() if letter == "\\" else letter)
        self.at += 1
        return "".join(letters)

    def escape(self) -> str:
        letter = self.text[self.at : self.at + 1]
        if letter in _ESCAPES:
            self.at += 1
            return _ESCAPES[letter]
        digits = self.text[self.at + 1 : self.at + 5]
        if letter != "u" or len(digits) < 4 or digits.strip("0123456789abcdefABCDEF"):
            raise self.error("Invalid \\escape")
        self.at += 5
        code = int(digits, 16)
        is_paired = self.text[self.at : self.at + 4].lower() in (r"\udc", r"\udd", r"\ude", r"\udf")
        if 0xD800 <= code < 0xDC00 and is_paired:
            self.at += 1
            code = (code - 0xD7C0 << 10) + ord(self.escape()) - 0xDC00
        return chr(code)


def dumps(obj: Any, *, cls: type | None = None, **options: Any) -> str:
    return (cls or JSONEncoder)(**options).encode(obj)


def dump(obj: Any, fp: Any, **options: Any) -> None:
    fp.write(dumps(obj, **options))


def loads(s: str | bytes, *, object_hook: Any = None, object_pairs_hook: Any = None) -> Any:
    make_object = (lambda pairs: object_hook(dict(pairs))) if object_hook else dict
    reader = _Reader(s if isinstance(s, str) else s.decode(), object_pairs_hook or make_object)
    value = reader.value()
    reader.take_run(" \t\n\r")
    if reader.at < len(reader.text):
        raise reader.error("Extra data")
    return value


def load(fp: Any, **options: Any) -> Any:
    return loads(fp.read(), **options)
