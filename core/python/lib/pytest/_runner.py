"""Runs test cases, and reports each failure and the totals."""

from __future__ import annotations

import re
import sys
from contextlib import ExitStack
from types import GeneratorType
from typing import Any

import _interpreter

from pytest._collect import Case, collect, fixtures_of, is_unittest_class
from pytest._fixtures import BUILT_IN, Supplier, required_names
from pytest._marks import Mark
from pytest._outcomes import Failed, Skipped, XFailed
from pytest._project import load_conftests, run_module

_NO_TESTS = 5
# These options only change how much real pytest prints.
_DISPLAY_OPTIONS = (
    "-v",
    "-q",
    "-s",
    "-r",
    "--verbose",
    "--quiet",
    "--tb=",
    "--capture=",
    "--color=",
)


def _module_name(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".py")


def _matches(expression: str, name: str) -> bool:
    """`expression` joins parts of a name with `and`, `or`, `not` and brackets."""

    def verdict(word: re.Match) -> str:
        is_operator = word[0] in ("and", "or", "not")
        return word[0] if is_operator else str(word[0].lower() in name.lower())

    return not expression.strip() or eval(re.sub(r"[^\s()]+", verdict, expression))


class Run:
    def __init__(self, keyword: str = "", stops_early: bool = False) -> None:
        self.keyword, self.stops_early = keyword, stops_early
        self.counts = {"passed": 0, "failed": 0, "skipped": 0}

    def run_module(self, module: Any, selected: str = "", conftests: Any = ()) -> None:
        fixtures = [*BUILT_IN, *[each for outer in conftests for each in fixtures_of(outer)]]
        self.module = module
        self.shared: dict = {}
        self.prepared: list[Any] = []
        with ExitStack() as self.shared_cleanup:
            for case in collect(module, (), fixtures):
                if self.stops_early and self.counts["failed"]:
                    break
                is_selected = f"{case.name}[".startswith((f"{selected}[", f"{selected}::"))
                if (is_selected or not selected) and _matches(self.keyword, case.name):
                    outcome = self.outcome(case)
                    self.counts[outcome] = self.counts.get(outcome, 0) + 1

    def run_source(self, path: str, text: str, selected: str = "") -> None:
        conftests = load_conftests(path)
        try:
            module = run_module(path, text)
        except Skipped:
            self.counts["skipped"] += 1
        else:
            self.run_module(module, selected, conftests)

    def finish(self) -> int:
        print(", ".join(f"{count} {outcome}" for outcome, count in self.counts.items()))
        if not any(self.counts.values()):
            print("no tests were found: their names must start with `test`", file=sys.stderr)
            return _NO_TESTS
        return int(self.counts["failed"] > 0)

    def active_mark(self, case: Case, name: str) -> Mark | None:
        for mark in case.marks:
            conditions = mark.args or [mark.kwargs.get("condition", True)]
            if mark.name == name and (name == "skip" or any(map(self.holds, conditions))):
                return mark
        return None

    def holds(self, condition: Any) -> bool:
        return (
            eval(condition, {"sys": sys} | vars(self.module))
            if isinstance(condition, str)
            else condition
        )

    def outcome(self, case: Case) -> str:
        if self.active_mark(case, "skip") or self.active_mark(case, "skipif"):
            return "skipped"
        expectation = self.active_mark(case, "xfail")
        if expectation and not expectation.kwargs.get("run", True):
            return "xfailed"
        try:
            result = self.execute(case)
        except Skipped:
            return "skipped"
        except XFailed:
            return "xfailed"
        except (Exception, Failed, SystemExit) as error:
            # A test may have marked itself meanwhile.
            expectation = self.active_mark(case, "xfail")
            if expectation and isinstance(error, expectation.kwargs.get("raises") or BaseException):
                return "xfailed"
            print(f"FAILED {case.name}")
            _interpreter.report(error)
            return "failed"
        if isinstance(result, GeneratorType):
            print(f"FAILED {case.name}: it did not run, since only a fixture may `yield`")
            return "failed"
        expectation = self.active_mark(case, "xfail")
        if expectation and expectation.kwargs.get("strict"):
            print(f"FAILED {case.name}: it passed, but is marked as a strict expected failure")
            return "failed"
        return "xpassed" if expectation else "passed"

    def execute(self, case: Case) -> Any:
        self.prepare_once(self.module, "setup_module teardown_module", "setUpModule tearDownModule")
        instance = None
        if case.cls:
            self.prepare_once(case.cls, "setup_class teardown_class", "setUpClass tearDownClass")
            instance = case.cls(case.function_name) if is_unittest_class(case.cls) else case.cls()
        owner = instance if case.cls else self.module
        function = getattr(owner, case.function_name)
        supplier = Supplier(case, instance, self.shared, self.shared_cleanup)
        with supplier.cleanup:
            _filter_warnings(case, supplier.cleanup)
            for name in case.used_fixtures():
                supplier.value(name)
            if is_unittest_class(case.cls):
                supplier.cleanup.callback(instance.doCleanups)
            kind = "method" if case.cls else "function"
            _set_up(
                owner,
                function,
                supplier.cleanup,
                [f"setup_{kind} teardown_{kind}", "setUp tearDown"],
            )
            return supplier.call(function)

    def prepare_once(self, owner: Any, *hook_pairs: str) -> None:
        if owner not in self.prepared:
            _set_up(owner, owner, self.shared_cleanup, hook_pairs)
            self.prepared.append(owner)


def _filter_warnings(case: Case, cleanup: ExitStack) -> None:
    """A filter reads `action:message:category:module`, and the innermost mark's wins."""
    for mark in reversed(case.marks):
        for text in mark.args if mark.name == "filterwarnings" else ():
            import warnings
            from pkgutil import resolve_name

            action, message, name, module = f"{text}:::".split(":")[:4]
            try:
                category = resolve_name(name if "." in name else f"builtins.{name or 'Warning'}")
            except (ImportError, AttributeError):
                continue  # Nothing can give a warning that does not exist here.
            cleanup.enter_context(warnings.catch_warnings())
            warnings.filterwarnings(action, message, category, module)


def _set_up(owner: Any, subject: Any, cleanup: ExitStack, hook_pairs: Any) -> None:
    """Calls the first hook of each pair now, and leaves the second to `cleanup`."""

    def call_hook(name: str) -> None:
        if hook := getattr(owner, name, None):
            hook(*[subject] * len(required_names(hook)))

    for before, after in map(str.split, hook_pairs):
        call_hook(before)
        cleanup.callback(call_hook, after)


def _read_options(args: list[str]) -> tuple[Run, list[str]]:
    run, targets, words = Run(), [], iter(args)
    for word in words:
        if word == "-k":
            run.keyword = next(words, "")
        elif word in ("-x", "--exitfirst"):
            run.stops_early = True
        elif not word.startswith("-"):
            targets.append(word)
        elif word.startswith("--") or set(word[1:]) - set("vqsx"):
            if not word.startswith(_DISPLAY_OPTIONS):
                _interpreter.reject(f"the pytest option {word}")
        else:
            run.stops_early |= "x" in word
    return run, targets


def _running_module(name: str) -> Any:
    return next(module for key, module in sys.modules.items() if key.rpartition(".")[2] == name)


def _run_target(run: Any, target: str) -> None:
    path, _, selected = target.partition("::")
    if (text := _interpreter.read_file(path)) is None:
        raise FileNotFoundError(f"pytest cannot read the file {path!r}")
    run.run_source(path, text, selected)


def main(args: Any = None) -> int:
    """The running script is searched as it stands, rather than loaded again."""
    run, targets = _read_options([str(arg) for arg in (sys.argv[1:] if args is None else args)])
    for target in targets or sys.argv[:1]:
        path, _, selected = target.partition("::")
        if (name := _module_name(path)) == _module_name(sys.argv[0]):
            # Under `kernelpad test`, the script runs by its own name.
            module = sys.modules.get("__main__") or _running_module(name)
            run.run_module(module, selected, load_conftests(path))
        else:
            _run_target(run, target)
    return run.finish()


def run_file(path: str, text: str) -> None:
    run, others = _read_options(sys.argv[1:])
    run.run_source(path, text)
    for target in others:
        _run_target(run, target)
    sys.exit(min(run.finish(), 1))
