"""What each kind of argument does with its values."""

from __future__ import annotations

from typing import Any

SUPPRESS = "==SUPPRESS=="
REMAINDER = "..."
PARSER = "A..."


class ArgumentTypeError(Exception):
    pass


class ArgumentError(Exception):
    def __init__(self, argument: Action | None, message: str) -> None:
        super().__init__(f"argument {argument.label()}: {message}" if argument else message)


class Action:
    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        nargs: int | str | None = None,
        const: Any = None,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: str | None = None,
        metavar: Any = None,
    ) -> None:
        self.option_strings, self.dest, self.nargs = option_strings, dest, nargs
        self.const, self.default, self.type, self.choices = const, default, type, choices
        self.required, self.help, self.metavar = required, help, metavar

    def label(self) -> str:
        name = self.metavar or (self.operands() if self.dest == SUPPRESS else self.dest)
        return "/".join(self.option_strings) or name

    def operands(self) -> str:
        if isinstance(self.metavar, tuple):
            return " ".join(self.metavar)
        name = self.dest.upper() if self.option_strings else self.dest
        name = self.metavar or (
            "{" + ",".join(map(str, self.choices)) + "}" if self.choices else name
        )
        if isinstance(self.nargs, int):
            return " ".join([name] * self.nargs)
        shapes = {None: "{}", "?": "[{}]", "*": "[{} ...]", "+": "{0} [{0} ...]"}
        return shapes.get(self.nargs, "{} ...").format(name)

    def usage(self) -> str:
        text = " ".join([*self.option_strings[:1], self.operands()]).strip()
        return f"[{text}]" if self.option_strings and not self.required else text


class _Store(Action):
    def __call__(self, parser: Any, namespace: Any, values: Any, option: str | None = None) -> None:
        setattr(namespace, self.dest, self.updated(getattr(namespace, self.dest, None), values))

    def updated(self, old: Any, values: Any) -> Any:
        return self.const if self.nargs == 0 else values


class _Append(_Store):
    def updated(self, old: Any, values: Any) -> list:
        return [*(old or ()), super().updated(old, values)]


class _Extend(_Store):
    def updated(self, old: Any, values: Any) -> list:
        return [*(old or ()), *values]


class _Count(_Store):
    def updated(self, old: Any, values: Any) -> int:
        return (old or 0) + 1


class _Announce(Action):
    def __init__(self, version: str | None = None, **settings: Any) -> None:
        super().__init__(**settings)
        self.version = version

    def __call__(self, parser: Any, namespace: Any, values: Any, option: str | None = None) -> None:
        print(self.version % vars(parser) if self.version else parser.format_help().rstrip())
        parser.exit()


class BooleanOptionalAction(Action):
    def __init__(self, option_strings: list[str], **settings: Any) -> None:
        self._negations = [f"--no-{name[2:]}" for name in option_strings if name.startswith("--")]
        super().__init__(option_strings + self._negations, nargs=0, **settings)

    def __call__(self, parser: Any, namespace: Any, values: Any, option: str | None = None) -> None:
        setattr(namespace, self.dest, option not in self._negations)


class Subparsers(Action):
    def __init__(self, parent: Any, dest: str, **settings: Any) -> None:
        super().__init__([], dest, nargs=PARSER, choices={}, **settings)
        self._parent = parent

    def add_parser(self, name: str, *, aliases: Any = (), help: Any = None, **settings: Any) -> Any:
        parser = type(self._parent)(**({"prog": f"{self._parent.prog} {name}"} | settings))
        self.choices |= dict.fromkeys([name, *aliases], parser)
        return parser

    def __call__(self, parser: Any, namespace: Any, values: Any, option: str | None = None) -> list:
        """Gives the words that the subcommand does not know."""
        if self.dest != SUPPRESS:
            setattr(namespace, self.dest, values[0])
        parsed, unknown = self.choices[values[0]].parse_known_args(values[1:])
        vars(namespace).update(vars(parsed))
        return unknown


def _flag(kind: type, **presets: Any) -> Any:
    return lambda **settings: kind(nargs=0, **(presets | settings))


ACTIONS = {
    "store": _Store,
    "append": _Append,
    "extend": _Extend,
    "store_const": _flag(_Store),
    "store_true": _flag(_Store, const=True, default=False),
    "store_false": _flag(_Store, const=False, default=True),
    "append_const": _flag(_Append),
    "count": _flag(_Count),
    "help": _flag(_Announce, default=SUPPRESS),
    "version": _flag(_Announce, default=SUPPRESS),
}
