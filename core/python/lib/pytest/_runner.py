"""Runs test cases, and reports each failure and the totals."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import ExitStack
from types import GeneratorType
from typing import Any

import _interpreter

from pytest._collect import Case, collect, fixtures_of, is_unittest_class
from pytest._fixtures import BUILT_IN, Supplier, required_names
from pytest._marks import Mark
from pytest._options import Options, UsageError
from pytest._outcomes import Failed, Skipped, XFailed
from pytest._project import load_conftests, run_module

_WRONG_USAGE, _NO_TESTS = 4, 5


def _module_name(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".py")


def _selected(cases: list[Case], selector: str) -> list[Case]:
    """`selector` is what follows `FILE::`: a function, a class or one case."""
    if not selector:
        return cases
    starts = (f"{selector}[", f"{selector}::")
    if found := [case for case in cases if f"{case.name}[".startswith(starts)]:
        return found
    raise UsageError(f"no test is called {selector!r}")


class Run:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.counts = {"passed": 0, "failed": 0, "skipped": 0}
        self.has_found_tests = False
        self.skipped_by_reason: dict[str, list[str]] = {}

    @property
    def is_over(self) -> bool:
        return self.options.stops_early and self.counts["failed"] > 0

    def count(self, outcome: str) -> None:
        self.counts[outcome] = self.counts.get(outcome, 0) + 1

    def skipped(self, name: str, reason: object) -> str:
        self.skipped_by_reason.setdefault(str(reason), []).append(name)
        return "skipped"

    def run_module(self, module: Any, selector: str = "", conftests: Any = ()) -> None:
        fixtures = [*BUILT_IN, *[each for outer in conftests for each in fixtures_of(outer)]]
        self.module = module
        self.shared: dict = {}
        self.prepared: list[Any] = []
        with ExitStack() as self.shared_cleanup:
            for case in _selected(collect(module, (), fixtures), selector):
                self.has_found_tests = True
                if not self.is_over and self.options.chooses(case):
                    self.count(self.outcome(case))

    def run_source(self, path: str, text: str, selector: str = "") -> None:
        """A file that cannot be loaded counts as one failure, and the others still run."""
        conftests = load_conftests(path)
        try:
            self.run_module(run_module(path, text), selector, conftests)
        except Skipped as reason:
            self.count(self.skipped(path, reason))
        except UsageError:
            raise
        except Exception as error:
            print(f"FAILED {path}")
            _interpreter.report(error)
            self.count("failed")

    def run_target(self, target: str) -> None:
        path, _, selector = target.partition("::")
        if (text := _interpreter.read_file(path)) is None:
            raise UsageError(f"cannot read {path!r}: no such file, or not readable")
        if not self.is_over:
            self.run_source(path, text, selector)

    def finish(self) -> int:
        for reason, (first, *others) in self.skipped_by_reason.items():
            names = f"{first} and {len(others)} more" if others else first
            print(f"SKIPPED {names}: {reason or 'no reason is given'}")
        print(", ".join(f"{count} {outcome}" for outcome, count in self.counts.items()))
        if any(self.counts.values()):
            return int(self.counts["failed"] > 0)
        if self.has_found_tests:
            print("no test is chosen by -k and -m", file=sys.stderr)
        else:
            print("no tests were found: their names must start with `test`", file=sys.stderr)
        return _NO_TESTS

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
        if mark := self.active_mark(case, "skip") or self.active_mark(case, "skipif"):
            texts = [arg for arg in mark.args if isinstance(arg, str)]
            return self.skipped(case.name, mark.kwargs.get("reason") or ", ".join(texts))
        expectation = self.active_mark(case, "xfail")
        if expectation and not expectation.kwargs.get("run", True):
            return "xfailed"
        try:
            result = self.execute(case)
        except Skipped as reason:
            return self.skipped(case.name, reason)
        except XFailed:
            return "xfailed"
        except (Exception, Failed, SystemExit) as error:
            # A test may have marked itself meanwhile.
            expectation = self.active_mark(case, "xfail")
            if expectation and isinstance(error, expectation.kwargs.get("raises") or BaseException):
                return "xfailed"
            print(f"FAILED {case.name}")
            _interpreter.report(error, case.function)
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


def _running_module(name: str) -> Any:
    return next(module for key, module in sys.modules.items() if key.rpartition(".")[2] == name)


def _status_of(args: list[str], run_tests: Callable[[Run], None]) -> int:
    try:
        run = Run(Options(args))
        run_tests(run)
    except UsageError as error:
        _interpreter.report(error)
        return _WRONG_USAGE
    return run.finish()


def main(args: Any = None) -> int:
    """The running script is searched as it stands, rather than loaded again."""

    def run_tests(run: Run) -> None:
        for target in run.options.targets or sys.argv[:1]:
            path, _, selector = target.partition("::")
            if (name := _module_name(path)) == _module_name(sys.argv[0]):
                # Under `kernelpad test`, the script runs by its own name.
                module = sys.modules.get("__main__") or _running_module(name)
                run.run_module(module, selector, load_conftests(path))
            else:
                run.run_target(target)

    return _status_of([str(arg) for arg in (sys.argv[1:] if args is None else args)], run_tests)


def run_file(path: str, text: str, selector: str) -> None:
    """Ends with the statuses of the `kernelpad` command."""

    def run_tests(run: Run) -> None:
        run.run_source(path, text, selector)
        for target in run.options.targets:
            run.run_target(target)

    status = _status_of(sys.argv[1:], run_tests)
    sys.exit(2 if status == _WRONG_USAGE else min(status, 1))
