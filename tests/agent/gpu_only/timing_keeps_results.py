# options: --timings
import torch
import triton
import triton.language as tl


@triton.jit
def count_once(lock, total):
    # The lock is never given back, so a repeat from any other state would not end.
    while tl.atomic_cas(lock, 0, 1) != 0:
        pass
    tl.atomic_add(total, 1)


lock = torch.zeros(1, device="cuda", dtype=torch.int32)
total = torch.zeros(1, device="cuda", dtype=torch.int32)
count_once[(1,)](lock, total)
assert (lock.item(), total.item()) == (1, 1)
print("ok")
