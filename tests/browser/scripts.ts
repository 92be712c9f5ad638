// Scripts that several tests run.

export const IMPORTS = `import torch
import triton
import triton.language as tl
`;

export const ENDLESS_KERNEL = `${IMPORTS}
@triton.jit
def spin(flag):
    while tl.load(flag, volatile=True) == 0:
        pass

print("launching")
spin[(4,)](torch.zeros(1, dtype=torch.int32, device="cuda"))
`;

/** The load is on line 7, called from line 11, which line 14 launches. */
export const STRAY_LOAD = `${IMPORTS}
@triton.jit
def first_eight(x):
    return tl.load(x + tl.arange(0, 8))

@triton.jit
def total(x, out):
    tl.store(out, tl.sum(first_eight(x)))

out = torch.zeros(1, device="cuda")
total[(1,)](torch.ones(5, device="cuda"), out)
print("total", out.item())
`;
