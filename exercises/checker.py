"""Checks an answer to an exercise, and says what is wrong with it and where.

The answer is the module `script`. Only its kernel is used: the checker makes the inputs, launches
the kernel and looks at the results, so nothing that the answer's host code computes can count.
"""

import builtins
import importlib
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import torch
import triton

UNWRITTEN = -7776.0


class WrongAnswer(Exception):
    pass


@dataclass
class Case:
    """One launch. Tensors that `expected` does not name must stay as they are."""

    about: str
    grid: tuple[int, ...]
    arguments: dict[str, Any]
    expected: dict[str, torch.Tensor]
    tolerance: float = 1e-5


@dataclass
class Rule:
    """How often an op may stand in the kernel's TTIR, where right numbers do not prove enough."""

    op: str
    counts: range
    complaint: str


def random(*shape: int, dtype: torch.dtype = torch.float32) -> torch.Tensor:
    return torch.randn(shape, device="cuda").to(dtype)


def blank(*shape: int, dtype: torch.dtype = torch.float32) -> torch.Tensor:
    """An output in which the elements that no program wrote can be told apart."""
    return torch.full(shape, UNWRITTEN, dtype=dtype, device="cuda")


def check(name: str, cases: Iterable[Case], rule: Rule | None = None) -> None:
    """Prints `ok` if the kernel of this name passes every case, and otherwise exits with 1."""
    # The cases are made before any of the answer runs, and it finds neither them nor this module.
    torch.manual_seed(1)
    cases = list(cases)
    del sys.modules["__main__"], sys.modules[__name__]
    guard = _Guard()
    try:
        with guard:
            answer = getattr(importlib.import_module("script"), name, None)
        kernel = _fresh_kernel(answer, name, list(cases[0].arguments))
        for number, case in enumerate(cases, start=1):
            print(f"Case {number} of {len(cases)}: {case.about}")
            ttir = _try_case(kernel, case, guard)
        if rule and ttir.count(rule.op) not in rule.counts:
            raise WrongAnswer(f"The numbers are right, but {rule.complaint}")
    except WrongAnswer as problem:
        print(f"\nNot yet. {problem}")
        raise SystemExit(1) from None
    print("\nEvery case passed.\nok")


class _Guard:
    """Surrounds whatever lets the answer's Python run, which may not exit or patch the library."""

    # Kept here, since the built-in names are among those that may have been replaced.
    _VARS, _SET = vars, setattr

    def __init__(self) -> None:
        owners = builtins, torch, torch.Tensor, triton, triton.JITFunction
        self._before = [(owner, dict(vars(owner))) for owner in owners]

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type | None, *_: object) -> None:
        replaced = []
        for owner, names in self._before:
            now = _Guard._VARS(owner)
            for name, value in names.items():
                if now.get(name) is not value:
                    _Guard._SET(owner, name, value)
                    replaced.append(name)
        if replaced:
            raise WrongAnswer(f"The script replaces {replaced[0]}, which the check relies on.")
        if kind and issubclass(kind, SystemExit):
            raise WrongAnswer("The script exits before its kernel has been tried.")


def _fresh_kernel(kernel: Any, name: str, parameters: list[str]) -> triton.JITFunction:
    if not isinstance(kernel, triton.JITFunction):
        raise WrongAnswer(f"The script needs a function {name}, decorated with @triton.jit alone.")
    if len(kernel.arg_names) != len(parameters):
        raise WrongAnswer(f"{name} must take these parameters: {', '.join(parameters)}.")
    # A fresh kernel has none of the hooks that host code may have hung on the first.
    return triton.JITFunction(kernel.fn)


def _try_case(kernel: triton.JITFunction, case: Case, guard: _Guard) -> str:
    """Gives the kernel's TTIR."""
    inputs = {
        name: value.clone()
        for name, value in case.arguments.items()
        if isinstance(value, torch.Tensor) and name not in case.expected
    }
    with guard:
        compiled = kernel[case.grid](*case.arguments.values())
    for name, original in inputs.items():
        if fault := _difference(name, case.arguments[name], original, 0):
            raise WrongAnswer(f"{name} is an input, but the kernel changed it.\n{fault}")
    for name, expected in case.expected.items():
        if fault := _difference(name, case.arguments[name], expected, case.tolerance):
            raise WrongAnswer(f"{fault}\n{_describe_launch(case)}")
    return compiled.asm["ttir"]


def _difference(name: str, actual: torch.Tensor, expected: torch.Tensor, tolerance: float) -> str:
    """Empty if they agree."""
    actual, expected = actual.double(), expected.double()
    wrong = ~((actual - expected).abs() <= tolerance * (1 + expected.abs()))
    places = wrong.nonzero()
    if len(places) == 0:
        return ""
    first = tuple(places[0].tolist())
    found = actual[first].item()
    state = "was never written, and" if found == UNWRITTEN else f"is {found:.6g}, but"
    lines = [f"{name}{list(first)} {state} should be {expected[first].item():.6g}."]
    if len(places) > 1:
        ends = zip(places.amin(dim=0).tolist(), places.amax(dim=0).tolist())
        box = ", ".join(f"{low}:{high + 1}" for low, high in ends)
        lines.append(f"{len(places)} of {wrong.numel()} elements are wrong, within {name}[{box}].")
    return "\n".join(lines + _likely_cause(actual, expected, wrong))


def _likely_cause(actual: torch.Tensor, expected: torch.Tensor, wrong: torch.Tensor) -> list[str]:
    found, wanted = actual[wrong], expected[wrong]
    if (actual == UNWRITTEN).all():
        return ["The kernel stored nothing there: it needs a tl.store."]
    if (found == UNWRITTEN).all():
        return ["None of them was written: look at the store's offsets and mask."]
    if not found.isfinite().all():
        return ["Some are NaN or infinite: look for an overflow, inf - inf or a division by 0."]
    if torch.equal(actual.flatten().sort().values, expected.flatten().sort().values):
        return ["The values are right but in the wrong places: look at the offsets."]
    ratios = found / wanted
    if len(found) > 2 and ratios[0] != 0 and (ratios / ratios[0] - 1).abs().max() < 1e-4:
        return [f"Each is {ratios[0].item():.4g} times what it should be."]
    return []


def _describe_launch(case: Case) -> str:
    numbers = [f"{n}={v}" for n, v in case.arguments.items() if not isinstance(v, torch.Tensor)]
    return f"The launch had the grid {case.grid} and {', '.join(numbers)}."
