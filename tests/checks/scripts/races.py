"""Accesses of different programs that nothing orders."""

import torch
import triton
import triton.language as tl


@triton.jit
def shared_total(x, total):
    part = tl.sum(tl.load(x + tl.program_id(0) * 8 + tl.arange(0, 8)))
    tl.store(total, tl.load(total) + part)  # fault: race


@triton.jit
def overlapping_rows(out, width):
    row = tl.program_id(0)
    tl.store(out + row * width + tl.arange(0, 32), row)  # fault: race


@triton.jit
def stencil(x):
    at = tl.program_id(0) * 32 + tl.arange(0, 32)
    right = tl.load(x + at + 1)
    tl.store(x + at, right)  # fault: race


@triton.jit
def cleared_by_the_first(total):
    if tl.program_id(0) == 0:
        tl.store(total, 0.0)
    tl.atomic_add(total, 1.0)  # fault: race


@triton.jit
def read_while_summing(total, out):
    tl.atomic_add(total, 1.0, sem="relaxed")  # fault: race
    tl.store(out + tl.program_id(0), tl.load(total))


@triton.jit
def scattered(out, targets):
    at = tl.program_id(0) * 4 + tl.arange(0, 4)
    tl.store(out + tl.load(targets + at), at)  # fault: race


@triton.jit
def bytes_of_a_word(words):
    if tl.program_id(0) == 0:
        tl.store(words, 1)
    else:
        tl.store(words.to(tl.pointer_type(tl.int8)) + 3, 1)  # fault: race


@triton.jit
def through_a_table(table):
    target = tl.load(table).to(tl.pointer_type(tl.int32))
    tl.store(target, tl.program_id(0))  # fault: race


@triton.jit
def same_value(flag):
    tl.store(flag, 7)  # advice: race
    tl.store(flag + 1 + tl.program_id(0), tl.load(flag))


@triton.jit
def interleaved(out):
    at = tl.program_id(0) + 4 * tl.arange(0, 16)
    tl.store(out + at, tl.load(out + at) + 1)


@triton.jit
def two_views(source, target):
    tl.store(target + tl.program_id(0), tl.load(source + tl.program_id(0)))  # fault: race


def zeros(count, dtype=torch.float32):
    return torch.zeros(count, dtype=dtype, device="cuda")


shared_total[(4,)](torch.ones(32, device="cuda"), zeros(1))
overlapping_rows[(3,)](zeros(96), 24)
# No value changes, and the race is still one.
stencil[(2,)](zeros(65))
cleared_by_the_first[(3,)](zeros(1))
read_while_summing[(3,)](zeros(1), zeros(3))
scattered[(2,)](zeros(8, torch.int32), torch.tensor([0, 1, 2, 3, 7, 6, 2, 4], device="cuda"))
bytes_of_a_word[(2,)](zeros(1, torch.int32))
word = zeros(1, torch.int32)
through_a_table[(2,)](torch.tensor([word.data_ptr()], device="cuda"))
same_value[(3,)](zeros(4, torch.int32))
both = zeros(64)
for _ in range(2):
    interleaved[(4,)](both)
two_views[(4,)](both, both[1:])

print("ok")
