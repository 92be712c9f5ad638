"""What a real GPU would refuse, and what its autotuning would do."""

import torch
import triton
import triton.language as tl


@triton.jit
def too_deep(x, depth, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)[:, None] * 0 + tl.arange(0, BLOCK)[None, :]
    total = tl.zeros((BLOCK, BLOCK), tl.float32)
    for k in range(depth):
        total = tl.dot(tl.load(x + k + at), tl.load(x + k + at + 1), total)  # fault: launch
    tl.store(x, tl.sum(total))


@triton.autotune([triton.Config({}, num_stages=stages) for stages in (8, 2)], key=[])
@triton.jit
def tuned_down(x, depth):
    at = tl.arange(0, 128)[:, None] * 0 + tl.arange(0, 128)[None, :]
    total = tl.zeros((128, 128), tl.float32)
    for k in range(depth):
        total = tl.dot(tl.load(x + k + at), tl.load(x + k + at + 1), total)  # advice: launch
    tl.store(x, tl.sum(total))


@triton.jit
def narrow(x):
    tl.store(x, tl.load(x).to(tl.float8e4nv).to(tl.float32))  # advice: launch


too_deep[(1,)](torch.zeros(256, device="cuda"), 2, BLOCK=128)
tuned_down[(1,)](torch.zeros(256, device="cuda", dtype=torch.float16), 16)
narrow[(1,)](torch.zeros(1, device="cuda"))


@triton.jit
def add_one(x, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x + at, tl.load(x + at, mask=at < n) + 1, mask=at < n)


def tuned(**options):
    configs = [triton.Config({"BLOCK": size}) for size in (64, 32)]
    return triton.autotune(configs, key=["n"], **options)(add_one)


def grid(meta):
    return (triton.cdiv(100, meta["BLOCK"]),)


outputs = torch.zeros(4, 100, device="cuda")
tuned()[grid](outputs[0], 100)  # fault: autotune
tuned(reset_to_zero=["x"])[grid](outputs[1], 100)
tuned(restore_value=["x"])[grid](outputs[2], 100)
tuned(restore_value=["x"])[(2,)](outputs[3], 100)  # fault: autotune


@triton.autotune([triton.Config({"BLOCK": size}) for size in (64, 32)], [], reset_to_zero=["count"])
@triton.jit
def count_programs(count, BLOCK: tl.constexpr):
    tl.atomic_add(count, 1)


count_programs[grid](torch.zeros(1, dtype=torch.int32, device="cuda"))  # advice: autotune


@triton.autotune([triton.Config({"BLOCK": size}) for size in (64, 32)], [])
@triton.jit
def partial_sums(x, parts, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(parts + tl.program_id(0), tl.sum(tl.load(x + at, mask=at < 100, other=0.0)))


partial_sums[grid](outputs[0], torch.zeros(4, device="cuda"))  # advice: autotune


@triton.autotune([triton.Config({"BLOCK": size}) for size in (64, 32)], [])
@triton.jit
def scale(x, out, BLOCK: tl.constexpr, BIAS: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    value = tl.load(x + at, mask=at < 100) + BIAS * BLOCK
    tl.store(out + at, tl.maximum(value, 0.0), mask=at < 100)


# What a grid leaves out is far below the tolerance, whatever the tensor held.
peaked = torch.full((100,), 1e-4, device="cuda")
peaked[0] = 1
scale[(2,)](peaked, torch.zeros(100, device="cuda"), BIAS=0.0)  # fault: autotune
scale.cache.clear()
scale[(2,)](peaked, torch.full_like(peaked, -1e-3), BIAS=0.0)  # fault: autotune
# As rounding may, these leave a few values zero in one config alone, or many that are mere noise.
peaked[1:3] = -4e-5
scale.cache.clear()
scale[grid](peaked, torch.zeros(100, device="cuda"), BIAS=1e-6)
peaked[1:] = -4e-8
scale.cache.clear()
scale[grid](peaked, torch.zeros(100, device="cuda"), BIAS=1e-9)
assert (outputs == 1).all(), "trials leave no trace"

print("ok")
