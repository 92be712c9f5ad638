"""Atomics order programs only if one releases and the other acquires."""

import torch
import triton
import triton.language as tl


@triton.jit
def locked(total, lock):
    while tl.atomic_cas(lock, 0, 1) == 1:
        pass
    tl.store(total, tl.load(total) + 1)
    tl.atomic_xchg(lock, 0)


@triton.jit
def relaxed_lock(total, lock):
    while tl.atomic_cas(lock, 0, 1, sem="relaxed") == 1:
        pass
    tl.store(total, tl.load(total) + 1)  # fault: race
    tl.atomic_xchg(lock, 0, sem="relaxed")


@triton.jit
def released_too_soon(total, lock):
    while tl.atomic_cas(lock, 0, 1) == 1:
        pass
    tl.atomic_xchg(lock, 0)
    tl.store(total, tl.load(total) + 1)  # fault: race


@triton.jit
def a_lock_each(total, locks):
    lock = locks + tl.program_id(0) % 2
    while tl.atomic_cas(lock, 0, 1) == 1:
        pass
    tl.store(total, tl.load(total) + 1)  # fault: race
    tl.atomic_xchg(lock, 0)


@triton.jit
def last_one_sums(parts, done, COUNT: tl.constexpr):
    tl.store(parts + tl.program_id(0), 1)
    if tl.atomic_add(done, 1) == COUNT - 1:
        tl.store(parts, tl.sum(tl.load(parts + tl.arange(0, COUNT))))


@triton.jit
def waits_for_the_next(values, ready):
    pid = tl.program_id(0)
    total = 1
    if pid + 1 < tl.num_programs(0):
        while tl.load(ready + pid + 1, volatile=True) == 0:
            pass
        total += tl.load(values + pid + 1)
    tl.store(values + pid, total)
    tl.atomic_xchg(ready + pid, 1, sem="release")


@triton.jit
def an_ignored_count_orders_nothing(total, count):
    tl.atomic_add(count, 1)
    tl.store(total, tl.load(total) + 1)  # fault: race
    tl.atomic_add(count, 1)


@triton.jit
def fence():
    tl.inline_asm_elementwise("membar.gl; mov.u32 $0, 0;", "=r", [], tl.int32, False, 1)


@triton.jit
def fenced(parts, done):
    tl.store(parts + tl.program_id(0), 1)
    fence()
    if tl.atomic_add(done, 1, sem="relaxed") == 7:
        fence()
        tl.store(parts, tl.sum(tl.load(parts + tl.arange(0, 8))))


def zeros(count):
    return torch.zeros(count, dtype=torch.int32, device="cuda")


for kernel in locked, relaxed_lock, released_too_soon, a_lock_each, an_ignored_count_orders_nothing:
    kernel[(8,)](zeros(1), zeros(2))
fenced[(8,)](zeros(8), zeros(1))
parts, values = zeros(4096), zeros(8)
last_one_sums[(4096,)](parts, zeros(1), COUNT=4096)
waits_for_the_next[(8,)](values, zeros(8))
assert parts[0] == 4096 and values[0] == 8

print("ok")
