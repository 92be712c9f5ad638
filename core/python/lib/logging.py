"""Loggers, with handlers that write to streams."""

from __future__ import annotations

import sys
import time
from typing import Any

import _interpreter

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN, FATAL = WARNING, CRITICAL
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"

_names = dict(zip(range(0, 60, 10), "NOTSET DEBUG INFO WARNING ERROR CRITICAL".split()))
_disabled_up_to = NOTSET


def addLevelName(level: int, levelName: str) -> None:
    _names[level] = levelName


def getLevelName(level: int | str) -> Any:
    numbers = {name: number for number, name in _names.items()} | {"WARN": WARN, "FATAL": FATAL}
    return (numbers | _names).get(level, f"Level {level}")


def disable(level: int = CRITICAL) -> None:
    global _disabled_up_to
    _disabled_up_to = level


class LogRecord:
    def __init__(self, name: str, level: int, msg: Any, args: Any, error: Any) -> None:
        self.name, self.msg, self.exc_info = name, msg, error
        self.args = args[0] if len(args) == 1 and isinstance(args[0], dict) else args
        self.levelno, self.levelname = level, getLevelName(level)
        self.pathname, self.lineno, self.funcName, _ = _interpreter.call_steps()[-1]
        self.filename = self.pathname.rpartition("/")[2]
        self.module = self.filename.removesuffix(".py")
        self.created = time.time()
        self.msecs = self.created % 1 * 1000
        self.process, self.processName, self.thread, self.threadName = (
            1,
            "MainProcess",
            1,
            "MainThread",
        )

    def getMessage(self) -> str:
        return str(self.msg) % self.args if self.args else str(self.msg)


class Formatter:
    def __init__(
        self, fmt: str | None = None, datefmt: str | None = None, style: str = "%"
    ) -> None:
        if style not in ("%", "{"):
            _interpreter.reject(f"the logging style {style!r}", "use '%' or '{'")
        self._fmt = fmt or ("%(message)s" if style == "%" else "{message}")
        self._style = style
        self.datefmt = datefmt

    def formatTime(self, record: LogRecord, datefmt: str | None = None) -> str:
        return time.strftime(
            datefmt or f"%F %T,{int(record.msecs):03}", time.gmtime(record.created)
        )

    def format(self, record: LogRecord) -> str:
        record.message = record.getMessage()
        if "asctime" in self._fmt:
            record.asctime = self.formatTime(record, self.datefmt)
        text = (
            self._fmt % vars(record) if self._style == "%" else self._fmt.format_map(vars(record))
        )
        if record.exc_info is not None:
            import traceback

            text += "\n" + "".join(traceback.format_exception(record.exc_info)).removesuffix("\n")
        return text


class _Gate:
    """Passes records of at least a level that every filter accepts."""

    def __init__(self, level: int | str = NOTSET) -> None:
        self.setLevel(level)
        self.filters: list[Any] = []

    def setLevel(self, level: int | str) -> None:
        self.level = level if isinstance(level, int) else getLevelName(level)
        if not isinstance(self.level, int):
            raise ValueError(f"Unknown level: {level!r}")

    def addFilter(self, filter: Any) -> None:
        self.filters.append(getattr(filter, "filter", filter))

    def filter(self, record: LogRecord) -> bool:
        return record.levelno >= self.level and all(accepts(record) for accepts in self.filters)


class Handler(_Gate):
    formatter: Formatter | None = None

    def setFormatter(self, fmt: Formatter) -> None:
        self.formatter = fmt

    def format(self, record: LogRecord) -> str:
        return (self.formatter or Formatter()).format(record)

    def handle(self, record: LogRecord) -> None:
        if self.filter(record):
            self.emit(record)


class NullHandler(Handler):
    def emit(self, record: LogRecord) -> None:
        """Drops the record."""


class StreamHandler(Handler):
    def __init__(self, stream: Any = None) -> None:
        super().__init__()
        self.stream = sys.stderr if stream is None else stream

    def emit(self, record: LogRecord) -> None:
        self.stream.write(self.format(record) + "\n")


def _at_level(level: int, **defaults: Any) -> Any:
    return lambda self, msg, *args, **options: self.log(level, msg, *args, **(defaults | options))


class Logger(_Gate):
    def __init__(self, name: str, level: int | str = NOTSET) -> None:
        super().__init__(level)
        self.name = name
        self.parent: Logger | None = None
        self.handlers: list[Handler] = []
        self.propagate = True
        self.disabled = False

    def getChild(self, suffix: str) -> Logger:
        return getLogger(suffix if self is root else f"{self.name}.{suffix}")

    def addHandler(self, hdlr: Handler) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: Handler) -> None:
        if hdlr in self.handlers:
            self.handlers.remove(hdlr)

    def _all_handlers(self) -> list[Handler]:
        return self.handlers + (
            self.parent._all_handlers() if self.propagate and self.parent else []
        )

    def hasHandlers(self) -> bool:
        return bool(self._all_handlers())

    def getEffectiveLevel(self) -> int:
        return self.level or (self.parent.getEffectiveLevel() if self.parent else NOTSET)

    def isEnabledFor(self, level: int) -> bool:
        return not self.disabled and level > _disabled_up_to and level >= self.getEffectiveLevel()

    def log(
        self,
        level: int,
        msg: Any,
        *args: Any,
        exc_info: Any = None,
        extra: Any = None,
        stacklevel: int = 1,
    ) -> None:
        if not self.isEnabledFor(level):
            return
        error = (
            exc_info
            if isinstance(exc_info, BaseException)
            else sys.exception()
            if exc_info
            else None
        )
        record = LogRecord(self.name, level, msg, args, error)
        vars(record).update(extra or ())
        if self.filter(record):
            for handler in self._all_handlers() or [StreamHandler()] * (level >= WARNING):
                handler.handle(record)

    debug, info, warning, error, critical = map(_at_level, [DEBUG, INFO, WARNING, ERROR, CRITICAL])
    exception = _at_level(ERROR, exc_info=True)
    warn, fatal = warning, critical


root = Logger("root", WARNING)
_loggers = {"": root, "root": root}


def getLogger(name: str | None = None) -> Logger:
    name = name or ""
    if name not in _loggers:
        _loggers[name] = Logger(name)
        _loggers[name].parent = getLogger(name.rpartition(".")[0])
    return _loggers[name]


def basicConfig(
    *,
    level: int | str | None = None,
    format: str | None = None,
    datefmt: str | None = None,
    style: str = "%",
    stream: Any = None,
    handlers: Any = None,
    force: bool = False,
) -> None:
    if root.handlers and not force:
        return
    root.handlers = list(handlers or [StreamHandler(stream)])
    formatter = Formatter(format, datefmt, style) if format else Formatter(BASIC_FORMAT)
    for handler in root.handlers:
        handler.formatter = handler.formatter or formatter
    if level is not None:
        root.setLevel(level)


def _on_root(name: str) -> Any:
    def log_on_root(*args: Any, **options: Any) -> None:
        basicConfig()
        getattr(root, name)(*args, **options)

    return log_on_root


for _name in "log debug info warning warn error exception critical fatal".split():
    globals()[_name] = _on_root(_name)
