"""Each program waits for the next one's flag, so running them one by one in grid order would hang."""
# Triton's own interpreter is no reference here: it hangs.
import torch
import triton
import triton.language as tl


@triton.jit
def suffix_sums(values, sums, ready):
    me = tl.program_id(0)
    total = tl.load(values + me)
    if me + 1 < tl.num_programs(0):
        while tl.atomic_add(ready + me + 1, 0, sem="acquire") == 0:
            pass
        total += tl.load(sums + me + 1, volatile=True)
    tl.store(sums + me, total)
    tl.debug_barrier()
    tl.atomic_xchg(ready + me, 1, sem="release")


values = torch.arange(1, 7, dtype=torch.int32, device="cuda")
sums, ready = torch.zeros_like(values), torch.zeros_like(values)
suffix_sums[(6,)](values, sums, ready)
assert sums.tolist() == [21, 20, 18, 15, 11, 6]
print("ok")
