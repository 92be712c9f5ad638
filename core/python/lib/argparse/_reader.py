"""Hands the words of one command line to a parser's actions."""

from __future__ import annotations

from argparse._actions import PARSER, REMAINDER, SUPPRESS, Action, ArgumentError, ArgumentTypeError
from typing import Any

_UNLIMITED = 2**31


def _is_option(word: str) -> bool:
    is_number = word[1:].replace(".", "", 1).isdigit()
    return word.startswith("-") and word != "-" and not is_number and " " not in word.split("=")[0]


def _bounds(action: Action) -> tuple[int, int]:
    if isinstance(action.nargs, int):
        return action.nargs, action.nargs
    least = int(action.nargs in (None, "+", PARSER))
    return least, 1 if action.nargs in (None, "?") else _UNLIMITED


def _converted(action: Action, word: str) -> Any:
    try:
        return action.type(word) if action.type else word
    except ArgumentTypeError as fault:
        raise ArgumentError(action, str(fault)) from None
    except (TypeError, ValueError):
        name = getattr(action.type, "__name__", action.type)
        raise ArgumentError(action, f"invalid {name} value: {word!r}") from None


class Reader:
    def __init__(self, parser: Any, namespace: Any) -> None:
        self.parser = parser
        self.namespace = namespace
        self.unknown: list[str] = []
        self.seen: list[Action] = []
        self.positionals = [action for action in parser._actions if not action.option_strings]
        self.options = {
            name: action for action in parser._actions for name in action.option_strings
        }

    def read(self, words: list[str]) -> None:
        defaults = [(action.dest, action.default) for action in self.parser._actions]
        for dest, default in [*defaults, *self.parser._defaults.items()]:
            if (
                dest is not SUPPRESS
                and default is not SUPPRESS
                and not hasattr(self.namespace, dest)
            ):
                setattr(self.namespace, dest, default)
        takes_rest = self.positionals and self.positionals[-1].nargs in (PARSER, REMAINDER)
        operands: list[str] = []
        while words:
            word = words.pop(0)
            if word == "--" or (
                takes_rest and len(operands) >= len(self.positionals) - 1 and not _is_option(word)
            ):
                operands += [word] * (word != "--") + words
                break
            if _is_option(word):
                self.read_option(word, words)
            else:
                operands.append(word)
        self.read_positionals(operands)
        self.finish()

    def resolve(self, word: str) -> tuple[str | None, str | None]:
        """The option's full name, and any value that is attached to it."""
        name, equals, attached = word.partition("=")
        matches = [name] if name in self.options else []
        if not matches and name.startswith("--") and self.parser.allow_abbrev:
            matches = [option for option in self.options if option.startswith(name)]
        if len(matches) > 1:
            raise ArgumentError(None, f"ambiguous option: {name} could match {', '.join(matches)}")
        if matches:
            return matches[0], attached if equals else None
        return (word[:2], word[2:]) if word[:2] in self.options else (None, None)

    def read_option(self, word: str, words: list[str]) -> None:
        name, attached = self.resolve(word)
        if name is None:
            self.unknown.append(word)
            return
        action = self.options[name]
        least, most = _bounds(action)
        values = [] if attached is None else [attached]
        if values and most == 0:
            if name.startswith("--"):
                raise ArgumentError(action, f"ignored explicit argument {attached!r}")
            words.insert(0, "-" + values.pop())
        while attached is None and words and len(values) < most:
            if _is_option(words[0]) and action.nargs != REMAINDER:
                break
            values.append(words.pop(0))
        if len(values) < least:
            count = {None: "one argument", "+": "at least one argument"}.get(action.nargs)
            raise ArgumentError(action, f"expected {count or f'{least} arguments'}")
        self.apply(action, values, name)

    def read_positionals(self, words: list[str]) -> None:
        spare = max(len(words) - sum(_bounds(action)[0] for action in self.positionals), 0)
        for action in self.positionals:
            least, most = _bounds(action)
            count = min(least + spare, most)
            if count > len(words):
                break
            spare -= count - least
            if count or (action.default is None and action.nargs != "?"):
                self.apply(action, words[:count], None)
            words = words[count:]
        self.unknown += words

    def apply(self, action: Action, words: list[str], option: str | None) -> None:
        self.seen.append(action)
        if not words and action.nargs == "?" and isinstance(action.const, str):
            words = [action.const]
        values = [_converted(action, word) for word in words]
        for value in values[:1] if action.nargs == PARSER else values:
            if action.choices is not None and value not in action.choices:
                listed = ", ".join(map(str, action.choices))
                raise ArgumentError(
                    action, f"invalid choice: {str(value)!r} (choose from {listed})"
                )
        if action.nargs in (None, "?"):
            values = values[0] if values else action.const
        left_over = action(self.parser, self.namespace, values, option)
        if action.nargs == PARSER:
            self.unknown += left_over

    def finish(self) -> None:
        unseen = [action for action in self.parser._actions if action not in self.seen]
        if missing := [action.label() for action in unseen if action.required]:
            raise ArgumentError(None, f"the following arguments are required: {', '.join(missing)}")
        for action in unseen:
            is_untouched = getattr(self.namespace, action.dest, None) is action.default
            if is_untouched and isinstance(action.default, str):
                setattr(self.namespace, action.dest, _converted(action, action.default))
        for group in self.parser._groups:
            given = [action for action in group.actions if action in self.seen]
            if len(given) > 1:
                raise ArgumentError(given[1], f"not allowed with argument {given[0].label()}")
            if group.required and not given:
                names = " ".join(action.label() for action in group.actions)
                raise ArgumentError(None, f"one of the arguments {names} is required")
