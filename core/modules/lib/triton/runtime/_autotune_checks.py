"""What autotuning on a GPU would do to a launch's results, found by trials that are then undone."""

from __future__ import annotations

import _checks
import torch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from triton.runtime.autotuner import Autotuner, Config

    Tensors = dict[str, torch.Tensor]

# Spread over the list. Each costs a launch.
MOST_CONFIGS = 8


def difference(name: str, first: torch.Tensor, second: torch.Tensor) -> str | None:
    """Words the first element at which the two differ by more than rounding."""
    if torch.equal(first, second):
        return None
    if first.is_floating_point():
        tolerance = _checks.rounding_tolerance(first.element_size())
        first, second = first.double(), second.double()
        scale = first.nan_to_num(0, 0, 0).abs().max().item()
        differs = ~torch.isclose(first, second, rtol=0, atol=tolerance * scale, equal_nan=True)
    else:
        differs = first != second
    if not differs.any():
        return None
    index = tuple(differs.nonzero()[0].tolist())
    return (
        f"{differs.sum().item()} of the {differs.numel()} elements of `{name}` differ; "
        f"at {list(index)}, {first[index].item():g} against {second[index].item():g}"
    )


def _omission(
    name: str, before: torch.Tensor, first: torch.Tensor, second: torch.Tensor
) -> str | None:
    """Words the elements that only one of the two has written, however small they are."""
    if not first.is_floating_point() or torch.equal(first, second):
        return None
    found = _checks.find_omission(before.contiguous(), first.contiguous(), second.contiguous())
    if found is None:
        return None
    count, place = found
    index: tuple[int, ...] = ()
    for size in reversed(first.shape):
        place, along = divmod(place, size)
        index = (along, *index)
    return (
        f"{count} of the {first.numel()} elements of `{name}` are written by only one of the two; "
        f"at {list(index)}, {first[index].item():g} against {second[index].item():g}"
    )


def _beside(config: Config, other: Config) -> str:
    """The settings in which it differs."""
    theirs = other.all_kwargs()
    return ", ".join(f"{k}: {v}" for k, v in config.all_kwargs().items() if theirs.get(k) != v)


def _may_be_by_program(before: torch.Tensor, first: torch.Tensor, second: torch.Tensor) -> bool:
    """Whether two results look like a count of programs, or a partial result for each."""
    changed, also_changed = first != before, second != before
    if torch.equal(changed, also_changed):
        return not before.is_floating_point()
    # A grid that is too small leaves elements out, but agrees on the rest.
    both = changed & also_changed
    return bool(both.any()) and difference("", first[both], second[both]) is not None


class Trials:
    def __init__(
        self, tuner: Autotuner, named: dict[str, Any], run: Callable[[Config], Any]
    ) -> None:
        self.tuner, self.named, self.run = tuner, named, run
        self.kernel = tuner.base_fn.__name__
        held = {name: getattr(value, "base", value) for name, value in named.items()}
        self.tensors = {
            name: value.detach()
            for name, value in held.items()
            if isinstance(value, torch.Tensor) and value.numel() > 0
        }

    def results(self, config: Config, after_a_trial: bool = False) -> Tensors:
        named = {**self.named, **config.all_kwargs()}
        try:
            if after_a_trial:
                self._time(config, named)
            self.tuner.pre_hook(named, reset_only=True)
            self.run(config)
            changed = {k: t for k, t in self.tensors.items() if _checks.may_have_changed(t)}
            return {name: tensor.clone() for name, tensor in changed.items()}
        finally:
            _checks.rewind()

    def disagreement(self, name: str, first: torch.Tensor, second: torch.Tensor) -> str | None:
        """Words how two configs' results for a tensor differ, if by more than rounding."""
        return difference(name, first, second) or _omission(name, self.tensors[name], first, second)

    def _time(self, config: Config, named: dict[str, Any]) -> None:
        """One of the launches by which Triton times a config."""
        restored = [name for name in self.tuner.restore_value if name in self.tensors]
        saved = {name: self.tensors[name].clone() for name in restored}
        self.tuner.pre_hook(named)
        self.run(config)
        if self.tuner.post_hook:
            self.tuner.post_hook(named, exception=None)
        for name, contents in saved.items():
            self.tensors[name].data.copy_(contents)

    def check_repeats(self, chosen: Config, expected: Tensors) -> None:
        for name, repeated in self.results(chosen, after_a_trial=True).items():
            if note := difference(name, expected[name], repeated):
                _checks.report_on_autotune(
                    f"autotune would corrupt `{name}`: on a GPU it launches {self.kernel} many "
                    "times, and each launch builds on the last",
                    f"add `reset_to_zero=['{name}']` to `@triton.autotune` if it starts as zeros, "
                    f"or else `restore_value=['{name}']`",
                    f"after one launch and after two, {note}",
                    is_fault=True,
                )

    def check_agreement(self, chosen: Config, expected: Tensors, other: Config) -> None:
        for name, result in self.results(other).items():
            if note := name in expected and self.disagreement(name, expected[name], result):
                _checks.report_on_autotune(
                    f"two configs of {self.kernel} disagree, so `{name}` depends on which is "
                    f"faster: ({_beside(chosen, other)}) and ({_beside(other, chosen)})",
                    "unless it is meant to, compute the grid from the config, as in "
                    "`lambda meta: (triton.cdiv(n, meta['BLOCK']),)`, and check the masks",
                    note,
                    is_fault=not _may_be_by_program(self.tensors[name], expected[name], result),
                )


def check(
    tuner: Autotuner,
    named: dict[str, Any],
    configs: list[Config],
    run: Callable[[Config], Any],
    is_valid: Callable[[Config], bool],
) -> None:
    """The first of `configs` is the one that was chosen, and the rest those that come after it."""
    chosen, *rest = configs
    step = max(1, -(-len(rest) // (MOST_CONFIGS - 1)))
    others = [config for config in rest[::-1][::step] if is_valid(config)]
    _checks.begin_trials()
    try:
        trials = Trials(tuner, named, run)
        expected = trials.results(chosen)
        trials.check_repeats(chosen, expected)
        for other in others:
            trials.check_agreement(chosen, expected, other)
    except Exception:
        # A trial that is too large for an automatic check ends them all.
        if _checks.is_on():
            raise
    finally:
        _checks.end_trials()
