"""Autotuning takes the first config that is valid, once for each key."""
import torch
import triton
import triton.language as tl

pruned_for = []


def keep_all(configs, named, **kwargs):
    pruned_for.append(named["n"])
    return configs


@triton.autotune(
    [
        triton.Config({"TILE": 16}, num_warps=64),
        triton.Config({"TILE": 2}),
        triton.Config({"TILE": 8}, num_stages=2),
        triton.Config({"TILE": 32}),
    ],
    key=["n"],
    prune_configs_by={"early_config_prune": keep_all},
)
@triton.jit
def count(out, n: tl.constexpr, TILE: tl.constexpr):
    tl.static_assert(TILE >= n)
    tl.atomic_add(out, TILE)


out = torch.zeros(1, device="cuda")
for n in (4, 4, 20):
    count[(1,)](out, n)
assert out.item() == 8 + 8 + 32 and pruned_for == [4, 20]
assert count.best_config == triton.Config({"TILE": 32})
assert str(count.cache[4, "torch.float32"]) == (
    "TILE: 8, num_warps: 4, num_ctas: 1, num_stages: 2, maxnreg: None"
)
assert isinstance(count, triton.KernelInterface) and isinstance(count.fn, triton.KernelInterface)

for kind, launch in [
    (triton.OutOfResources, lambda: count[(1,)](out, 64)),
    (ValueError, lambda: count[(1,)](out, 4, TILE=8)),
    (RuntimeError, lambda: count(out, 4)),
]:
    try:
        launch()
    except kind:
        continue
    raise AssertionError(f"no {kind.__name__}")


class Tuner(triton.runtime.Autotuner):
    def __init__(self, fn, configs):
        super().__init__(fn, fn.arg_names, configs, ["n"], ["out"], None, cache_results=True)
        assert not self.user_defined_pre_hook and self.restore_value == []


total = torch.ones(1, device="cuda")
Tuner(count.fn, count.configs)[(1,)](total, 5)
assert total.item() == 8
print("ok")
