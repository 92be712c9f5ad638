"""Classes of ASCII characters, and templates."""

from __future__ import annotations

from typing import Any

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = digits + "abcdefABCDEF"
octdigits = digits[:8]
punctuation = "".join(letter for letter in map(chr, range(33, 127)) if not letter.isalnum())
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join(word.capitalize() for word in s.split(sep))


class Template:
    def __init__(self, template: str) -> None:
        self.template = template

    def _fill(self, values: dict, is_strict: bool) -> str:
        import re

        def resolve(found: re.Match) -> str:
            name = found[1] or found[2]
            if found[0] == "$$":
                return "$"
            if is_strict and name is None:
                raise ValueError(f"Invalid placeholder in string at position {found.start()}")
            return str(values[name]) if is_strict or name in values else found[0]

        return re.sub(r"\$(?:\$|([^\W\d]\w*)|\{([^\W\d]\w*)\})?", resolve, self.template)

    def substitute(self, mapping: Any = (), /, **values: Any) -> str:
        return self._fill(dict(mapping, **values), is_strict=True)

    def safe_substitute(self, mapping: Any = (), /, **values: Any) -> str:
        return self._fill(dict(mapping, **values), is_strict=False)
