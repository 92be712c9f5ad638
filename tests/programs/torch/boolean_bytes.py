"""Any byte but 0 in a boolean tensor is true. A kernel stores to one as to int8."""
import torch
import triton
import triton.language as tl


@triton.jit
def second_bit(flags):
    i = tl.arange(0, 4)
    tl.store(flags + i, i & 2)


flags = torch.zeros(4, dtype=torch.bool, device="cuda")
second_bit[(1,)](flags)
clean = torch.tensor([False, False, True, True], device="cuda")
assert flags.tolist() == clean.tolist()
assert torch.equal(flags, clean)
assert (~flags).tolist() == [True, True, False, False]
assert (flags & clean).tolist() == clean.tolist()
assert flags.sum().item() == 2
assert flags[2:].all()
assert flags.float().tolist() == [0, 0, 1, 1]
assert flags.cumsum(0).tolist() == [0, 0, 1, 2]
print("ok")
