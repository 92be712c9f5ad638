"""Offsets that wrap, and floats that stop being finite."""

import torch
import triton
import triton.language as tl


@triton.jit
def wrapped(x, stride):
    start = tl.program_id(0) * stride * stride  # fault: overflow
    tl.store(x + 4 + tl.program_id(0), tl.load(x + start + tl.arange(0, 1)).reshape(()))


@triton.jit
def widened_too_late(x, stride):
    start = (tl.arange(0, 2) * stride * stride).to(tl.int64)  # fault: overflow
    tl.store(x + 4 + tl.arange(0, 2), tl.load(x + start))


@triton.jit
def wrapped_but_masked(x, stride):
    at = tl.arange(0, 2)
    tl.store(x + at * stride * stride, 1.0, mask=at < 1)


@triton.jit
def hashed(x, stride):
    slot = ((tl.arange(0, 4) + stride) * 1103515245) & 7
    tl.atomic_add(x + slot, 1.0)


@triton.jit
def unstable_softmax(x, scale):
    at = tl.arange(0, 8)
    weights = tl.exp((tl.load(x + at) + 1) * scale)  # advice: non-finite
    tl.store(x + at, weights / tl.sum(weights))


@triton.jit
def padding_is_dropped(x, scale):
    at = tl.arange(0, 8)
    ratios = scale / at.to(tl.float32)
    scores = tl.where(at > 0, ratios, float("-inf"))
    tl.store(x + at, scores + 1)


for kernel in wrapped_but_masked, widened_too_late, hashed, unstable_softmax, padding_is_dropped:
    kernel[(1,)](torch.zeros(8, device="cuda"), 65536)
wrapped[(2,)](torch.zeros(8, device="cuda"), 65536)

print("ok")
