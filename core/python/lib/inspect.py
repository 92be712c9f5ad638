"""Signatures and source text."""

from __future__ import annotations

import textwrap
import types
from enum import IntEnum
from functools import partial
from typing import Any, _describe

import _interpreter


class _empty:
    pass


class _ParameterKind(IntEnum):
    POSITIONAL_ONLY = 0
    POSITIONAL_OR_KEYWORD = 1
    VAR_POSITIONAL = 2
    KEYWORD_ONLY = 3
    VAR_KEYWORD = 4

    def __str__(self) -> str:
        return self.name


class Parameter:
    empty = _empty
    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = (
        _ParameterKind
    )

    def __init__(
        self, name: str, kind: int, *, default: Any = _empty, annotation: Any = _empty
    ) -> None:
        self.name, self.kind = name, _ParameterKind(kind)
        self.default, self.annotation = default, annotation

    def replace(self, **changes: Any) -> Parameter:
        return Parameter(**(vars(self) | changes))

    def _stars(self) -> str:
        return {self.VAR_POSITIONAL: "*", self.VAR_KEYWORD: "**"}.get(self.kind, "")

    def __str__(self) -> str:
        text = self._stars() + self.name
        if self.annotation is not _empty:
            text += f": {_annotation_text(self.annotation)}"
        if self.default is not _empty:
            text += ("=" if self.annotation is _empty else " = ") + repr(self.default)
        return text

    def __repr__(self) -> str:
        return f'<Parameter "{self}">'


def _annotation_text(annotation: Any) -> str:
    return _describe(annotation).replace("typing.", "")


class BoundArguments:
    def __init__(self, signature: Signature, arguments: dict[str, Any]) -> None:
        self.signature = signature
        self.arguments = arguments

    def apply_defaults(self) -> None:
        self.arguments = {
            name: self.arguments.get(name, default)
            for name, parameter in self.signature.parameters.items()
            for default in [{"*": (), "**": {}}.get(parameter._stars(), parameter.default)]
            if name in self.arguments or default is not _empty
        }

    def _split(self) -> tuple[tuple, dict]:
        args, kwargs, has_gap = [], {}, False
        for name, parameter in self.signature.parameters.items():
            if name not in self.arguments:
                has_gap = True
            elif has_gap or parameter.kind > Parameter.VAR_POSITIONAL:
                kwargs |= (
                    self.arguments[name] if parameter._stars() else {name: self.arguments[name]}
                )
            else:
                args += self.arguments[name] if parameter._stars() else [self.arguments[name]]
        return tuple(args), kwargs

    args = property(lambda self: self._split()[0])
    kwargs = property(lambda self: self._split()[1])


class Signature:
    empty = _empty

    def __init__(self, parameters: Any = (), *, return_annotation: Any = _empty) -> None:
        self.parameters = {parameter.name: parameter for parameter in parameters}
        self.return_annotation = return_annotation

    def replace(self, **changes: Any) -> Signature:
        return Signature(**(vars(self) | {"parameters": self.parameters.values()} | changes))

    def bind_partial(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        arguments = {}
        for name, parameter in self.parameters.items():
            by_keyword = name in kwargs and parameter.kind != Parameter.POSITIONAL_ONLY
            if parameter.kind == Parameter.VAR_POSITIONAL and args:
                arguments[name], args = args, ()
            elif parameter.kind == Parameter.VAR_KEYWORD and kwargs:
                arguments[name], kwargs = kwargs, {}
            elif parameter.kind < Parameter.VAR_POSITIONAL and args:
                if by_keyword:
                    raise TypeError(f"multiple values for argument {name!r}")
                arguments[name], args = args[0], args[1:]
            elif by_keyword and not parameter._stars():
                arguments[name] = kwargs.pop(name)
        if args:
            raise TypeError("too many positional arguments")
        if kwargs:
            raise TypeError(f"got an unexpected keyword argument {next(iter(kwargs))!r}")
        return BoundArguments(self, arguments)

    def bind(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        bound = self.bind_partial(*args, **kwargs)
        for name, parameter in self.parameters.items():
            if (
                name not in bound.arguments
                and parameter.default is _empty
                and not parameter._stars()
            ):
                raise TypeError(f"missing a required argument: {name!r}")
        return bound

    def __str__(self) -> str:
        kinds = [parameter.kind for parameter in self.parameters.values()]
        parts = list(map(str, self.parameters.values()))
        if Parameter.KEYWORD_ONLY in kinds and Parameter.VAR_POSITIONAL not in kinds:
            parts.insert(kinds.index(Parameter.KEYWORD_ONLY), "*")
        if Parameter.POSITIONAL_ONLY in kinds:
            parts.insert(kinds.count(Parameter.POSITIONAL_ONLY), "/")
        returns = self.return_annotation
        arrow = "" if returns is _empty else f" -> {_annotation_text(returns)}"
        return f"({', '.join(parts)}){arrow}"

    def __repr__(self) -> str:
        return f"<Signature {self}>"


def _without_first(whole: Signature) -> Signature:
    parameters = list(whole.parameters.values())
    return whole.replace(parameters=[p for p in parameters[:1] if p._stars()] + parameters[1:])


def _partial_signature(function: partial) -> Signature:
    whole = signature(function.func)
    for _ in function.args:
        whole = _without_first(whole)
    parameters, needs_keyword = [], False
    for name, parameter in whole.parameters.items():
        needs_keyword |= name in function.keywords
        if needs_keyword and not parameter._stars():
            default = function.keywords.get(name, parameter.default)
            parameter = parameter.replace(kind=Parameter.KEYWORD_ONLY, default=default)
        if not (needs_keyword and parameter.kind == Parameter.VAR_POSITIONAL):
            parameters.append(parameter)
    return whole.replace(parameters=parameters)


def signature(obj: Any, *, follow_wrapped: bool = True) -> Signature:
    if not callable(obj):
        raise TypeError(f"{obj!r} is not a callable object")
    if ismethod(obj):
        return _without_first(signature(obj.__func__, follow_wrapped=follow_wrapped))
    if isclass(obj):
        return _without_first(signature(obj.__new__ if isfunction(obj.__new__) else obj.__init__))
    obj = unwrap(obj) if follow_wrapped else obj
    if isinstance(obj, partial):
        return _partial_signature(obj)
    if (rows := _interpreter.parameters_of(obj)) is None:
        return _without_first(signature(type(obj).__call__))
    hints = getattr(obj, "__annotations__", {})
    parameters = [
        Parameter(
            name,
            kind,
            default=default if has_default else _empty,
            annotation=hints.get(name, _empty),
        )
        for name, kind, has_default, default in rows
    ]
    return Signature(parameters, return_annotation=hints.get("return", _empty))


def unwrap(func: Any) -> Any:
    return unwrap(func.__wrapped__) if hasattr(func, "__wrapped__") else func


def _instance_test(*classes: type) -> Any:
    return lambda value: isinstance(value, classes)


isclass = _instance_test(type)
ismodule = _instance_test(types.ModuleType)
ismethod = _instance_test(types.MethodType)
isfunction = _instance_test(types.FunctionType)
isbuiltin = _instance_test(types.BuiltinFunctionType)
isgenerator = _instance_test(types.GeneratorType)
isroutine = _instance_test(types.FunctionType, types.MethodType, types.BuiltinFunctionType)


def getmembers(object: Any, predicate: Any = None) -> list[tuple[str, Any]]:
    members = [(name, getattr(object, name)) for name in dir(object) if hasattr(object, name)]
    return [(name, value) for name, value in members if predicate is None or predicate(value)]


def cleandoc(doc: str) -> str:
    first, _, rest = doc.expandtabs().partition("\n")
    return f"{first.lstrip()}\n{textwrap.dedent(rest)}".strip("\n")


def getdoc(object: Any) -> str | None:
    doc = getattr(object, "__doc__", None)
    return doc and cleandoc(doc)


def _source_of(function: Any) -> tuple[str, int, list[str]]:
    function = unwrap(function.__func__ if ismethod(function) else function)
    if not isfunction(function):
        _interpreter.reject("reading the source of anything but a function")
    return _interpreter.source_of(function)


class _Frame:
    """Where a call stood when it was asked about."""

    def __init__(self, file: str, line: int, function: str, caller: _Frame | None) -> None:
        self.f_code = types.SimpleNamespace(co_filename=file, co_name=function)
        self.f_lineno = line
        self.f_back = caller


def currentframe() -> _Frame | None:
    frame = None
    for file, line, function, _ in _interpreter.call_steps():
        frame = _Frame(file, line, function, frame)
    return frame


def getfile(object: Any) -> str:
    if isinstance(object, _Frame):
        return object.f_code.co_filename
    return object.__file__ if ismodule(object) else _source_of(object)[0]


getsourcefile = getfile


def getsourcelines(object: Any) -> tuple[list[str], int]:
    _, first, lines = _source_of(object)
    return lines, first


def getsource(object: Any) -> str:
    return "".join(_source_of(object)[2])
