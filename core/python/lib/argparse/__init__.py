"""Command-line options."""

from __future__ import annotations

import sys
from argparse._actions import (
    ACTIONS,
    REMAINDER,
    SUPPRESS,
    Action,
    ArgumentError,
    ArgumentTypeError,
    BooleanOptionalAction,
    Subparsers,
)
from argparse._reader import Reader
from types import SimpleNamespace
from typing import Any

__all__ = ["REMAINDER", "SUPPRESS", "Action", "ArgumentError", "ArgumentParser"]
__all__ += ["ArgumentTypeError", "BooleanOptionalAction", "Namespace"]

OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE = "?", "*", "+"
_HELP_COLUMN = 24


class Namespace(SimpleNamespace):
    def __contains__(self, name: str) -> bool:
        return name in vars(self)


class HelpFormatter:
    """Help is never re-wrapped, so the raw formatters are the same as this one."""


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    pass


RawTextHelpFormatter = RawDescriptionHelpFormatter = HelpFormatter


class _ExclusiveGroup:
    def __init__(self, parser: ArgumentParser, required: bool) -> None:
        self.parser = parser
        self.required = required
        self.actions: list[Action] = []

    def add_argument(self, *names: str, **settings: Any) -> Action:
        self.actions.append(self.parser.add_argument(*names, **settings))
        return self.actions[-1]


class ArgumentParser:
    def __init__(
        self,
        prog: str | None = None,
        usage: str | None = None,
        description: str | None = None,
        epilog: str | None = None,
        parents: Any = (),
        formatter_class: Any = HelpFormatter,
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
    ) -> None:
        self.prog = prog or sys.argv[0].rpartition("/")[2]
        self.usage, self.description, self.epilog = usage, description, epilog
        self.formatter_class = formatter_class
        self.allow_abbrev, self.exit_on_error = allow_abbrev, exit_on_error
        self._actions: list[Action] = []
        self._groups: list[_ExclusiveGroup] = []
        self._defaults: dict[str, Any] = {}
        if add_help:
            self.add_argument("-h", "--help", action="help", help="show this help message and exit")
        for parent in parents:
            self._actions += parent._actions
            self._groups += parent._groups
            self._defaults |= parent._defaults

    def add_argument(self, *names: str, action: Any = "store", **settings: Any) -> Action:
        options = [name for name in names if name.startswith("-")]
        if options:
            longest = next((name for name in options if name.startswith("--")), options[0])
            settings.setdefault("dest", longest.lstrip("-").replace("-", "_"))
        else:
            settings["dest"] = names[0] if names else settings["dest"]
            settings["required"] = settings.get("nargs") not in ("?", "*", REMAINDER)
        if settings["dest"] in self._defaults:
            settings.setdefault("default", self._defaults[settings["dest"]])
        if isinstance(action, str) and action not in ACTIONS:
            raise ValueError(f'unknown action "{action}"')
        added = ACTIONS.get(action, action)(option_strings=options, **settings)
        if clash := [
            name for other in self._actions for name in other.option_strings if name in options
        ]:
            raise ArgumentError(added, f"conflicting option string: {clash[0]}")
        self._actions.append(added)
        return added

    def add_argument_group(self, title: Any = None, description: Any = None) -> ArgumentParser:
        return self

    def add_mutually_exclusive_group(self, required: bool = False) -> _ExclusiveGroup:
        self._groups.append(_ExclusiveGroup(self, required))
        return self._groups[-1]

    def add_subparsers(
        self, *, title: Any = None, description: Any = None, dest: str = SUPPRESS, **settings: Any
    ) -> Subparsers:
        self._actions.append(Subparsers(self, dest, **settings))
        return self._actions[-1]

    def set_defaults(self, **defaults: Any) -> None:
        self._defaults |= defaults
        for action in self._actions:
            action.default = defaults.get(action.dest, action.default)

    def get_default(self, dest: str) -> Any:
        return ({action.dest: action.default for action in self._actions} | self._defaults).get(
            dest
        )

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        reader = Reader(self, Namespace() if namespace is None else namespace)
        try:
            reader.read(sys.argv[1:] if args is None else list(args))
        except ArgumentError as fault:
            if not self.exit_on_error:
                raise
            self.error(str(fault))
        return reader.namespace, reader.unknown

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        namespace, unknown = self.parse_known_args(args, namespace)
        if unknown:
            self.error(f"unrecognized arguments: {' '.join(unknown)}")
        return namespace

    def format_usage(self) -> str:
        shown = [action for action in self._actions if action.help != SUPPRESS]
        parts = [action.usage() for action in sorted(shown, key=lambda a: not a.option_strings)]
        return (
            f"usage: {self.usage % vars(self) if self.usage else ' '.join([self.prog, *parts])}\n"
        )

    def _help_entry(self, action: Action) -> str:
        text = (action.help or "") % (vars(action) | {"prog": self.prog})
        if (
            text
            and self.formatter_class is ArgumentDefaultsHelpFormatter
            and action.default != SUPPRESS
        ):
            text += f" (default: {action.default})"
        name = f"  {', '.join(action.option_strings)} {action.operands()}".replace(
            "   ", "  "
        ).rstrip()
        gap = "\n" + " " * _HELP_COLUMN if len(name) > _HELP_COLUMN - 2 else ""
        return (name + gap).ljust(_HELP_COLUMN) + text if text else name

    def format_help(self) -> str:
        sections = [self.format_usage().rstrip(), self.description]
        for title, has_options in (("positional arguments:", False), ("options:", True)):
            entries = [
                self._help_entry(action)
                for action in self._actions
                if bool(action.option_strings) == has_options and action.help != SUPPRESS
            ]
            sections.append(entries and "\n".join([title, *entries]))
        return "\n\n".join(filter(None, [*sections, self.epilog])) + "\n"

    def print_usage(self, file: Any = None) -> None:
        print(self.format_usage(), end="", file=file)

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file)

    def exit(self, status: int = 0, message: str | None = None) -> None:
        sys.stderr.write(message or "")
        sys.exit(status)

    def error(self, message: str) -> None:
        self.exit(2, f"{self.format_usage()}{self.prog}: error: {message}\n")
