"""What autotuning on a GPU found: each config's time and resources, and whether it is right."""

from __future__ import annotations

import _audience
import _checks
from triton.runtime._autotune_checks import Trials

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from triton.runtime._autotune_checks import Tensors
    from triton.runtime.autotuner import Autotuner, Config

_UNREMARKABLE = {"num_ctas": 1}


class Row:
    refusal = difference = ""
    is_chosen = False
    median_ms = low_ms = high_ms = 0.0
    registers = spill_bytes = shared_bytes = 0

    def __init__(self, config: Config) -> None:
        self.config = ", ".join(
            f"{name}={value}"
            for name, value in config.all_kwargs().items()
            if name not in _UNREMARKABLE or value != _UNREMARKABLE[name]
        )

    def set_times(self, times: list[float]) -> None:
        """A script's own `do_bench` may give fewer than three."""
        self.median_ms, self.low_ms, self.high_ms = times if len(times) == 3 else [times[0]] * 3

    def set_resources(self, kernel: Any) -> None:
        if kernel is not None:
            self.registers, self.spill_bytes = kernel.n_regs, kernel.n_spills * 4
            self.shared_bytes = kernel.metadata.shared


def _first_difference(trials: Trials, expected: Tensors, config: Config) -> str:
    results = trials.results(config)
    shared = (name for name in results if name in expected)
    notes = (trials.disagreement(name, results[name], expected[name]) for name in shared)
    return next(filter(None, notes), "")


def _compare(trials: Trials, configs: list[Config], reference: Config) -> dict[Config, str]:
    """Words how each config that disagrees with the reference does so."""
    expected = trials.results(reference)
    others = (config for config in configs if config != reference)
    notes = {config: _first_difference(trials, expected, config) for config in others}
    return {config: note for config, note in notes.items() if note}


def _find_dissent(trials: Trials, configs: list[Config]) -> tuple[Config, dict[Config, str]]:
    """The reference is the first config, unless that is the odd one out."""
    dissent = _compare(trials, configs, configs[0])
    if 2 * len(dissent) > len(configs):
        rival = next(iter(dissent))
        if len(against_rival := _compare(trials, configs, rival)) < len(dissent):
            return rival, against_rival
    return configs[0], dissent


def show(
    tuner: Autotuner,
    named: dict[str, Any],
    chosen: Config,
    refusals: dict[Config, str],
    run: Callable[[Config], Any],
) -> None:
    rows = {config: Row(config) for config in [*tuner.configs, *tuner.configs_timings]}
    timed = [config for config in tuner.configs_timings if config not in refusals]
    for config, row in rows.items():
        if config in timed:
            row.set_times(tuner.configs_timings[config])
            row.is_chosen = config == chosen
        else:
            row.refusal = refusals.get(config, "prune_configs_by left it out")

    reference = None
    if timed:
        _checks.begin_trials()
        try:
            trials = Trials(tuner, named, lambda config: rows[config].set_resources(run(config)))
            agreed, dissent = _find_dissent(trials, timed)
        finally:
            _checks.end_trials()
        reference = list(rows).index(agreed) if len(timed) > 1 else None
        for config, note in dissent.items():
            rows[config].difference = note
    key = ", ".join(f"{name}={named[name]}" for name in tuner.keys if name in named)
    _audience.show_tuning(tuner.base_fn.__name__, key, list(rows.values()), reference)
