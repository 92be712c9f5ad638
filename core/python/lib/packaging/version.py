"""Version numbers, ordered as in PEP 440."""

from __future__ import annotations

from functools import total_ordering

_PHASES = {"a": "a", "alpha": "a", "b": "b", "beta": "b", "c": "rc", "rc": "rc", "pre": "rc"}


class InvalidVersion(ValueError):
    pass


def _tokens(text: str) -> list[int | str]:
    """The runs of digits and of letters."""
    spaced = previous = ""
    for letter in text:
        spaced += letter if letter.isdigit() == previous.isdigit() else " " + letter
        previous = letter
    words = spaced.translate(str.maketrans(".-_", "   ")).split()
    return [int(word) if word.isdigit() else word for word in words]


@total_ordering
class Version:
    def __init__(self, version: str) -> None:
        public, _, local = version.strip().lower().removeprefix("v").partition("+")
        tokens = _tokens(public)

        def take_number() -> int | None:
            return tokens.pop(0) if tokens and isinstance(tokens[0], int) else None

        def take_suffix(words: object) -> tuple[str, int] | None:
            return (tokens.pop(0), take_number() or 0) if tokens and tokens[0] in words else None

        self.release = tuple(iter(take_number, None))
        pre, post, dev = take_suffix(_PHASES), take_suffix(["post"]), take_suffix(["dev"])
        if tokens or not self.release:
            raise InvalidVersion(f"Invalid version: {version!r}")
        self.pre = pre and (_PHASES[pre[0]], pre[1])
        self.post, self.dev, self.local = post and post[1], dev and dev[1], local or None
        self.major, self.minor, self.micro = (*self.release, 0, 0)[:3]
        self.is_devrelease, self.is_prerelease = bool(dev), bool(pre or dev)
        self.base_version = ".".join(map(str, self.release))
        self.public = self.base_version + "".join(map(str, self.pre or ()))
        self.public += "".join(f".{word}{number}" for word, number in filter(None, [post, dev]))

    def _key(self) -> tuple:
        release = list(self.release)
        while release and release[-1] == 0:
            release.pop()
        # A development release of a final version comes before its alphas.
        phase = self.pre or (("",) if self.is_devrelease and self.post is None else ("z",))
        post = -1 if self.post is None else self.post
        local = tuple((isinstance(part, int), part) for part in _tokens(self.local or ""))
        return tuple(release), phase, post, not self.is_devrelease, self.dev or 0, local

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Version) else NotImplemented

    def __lt__(self, other: Version) -> bool:
        return self._key() < other._key() if isinstance(other, Version) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return self.public + (f"+{self.local}" if self.local else "")

    def __repr__(self) -> str:
        return f"<Version('{self}')>"


parse = Version
