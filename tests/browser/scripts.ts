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

/** Its load is on line 9, and its launch on line 14. */
export const DOUBLING = `${IMPORTS}
@triton.jit
def double(x_ptr, out_ptr, n, BLOCK: tl.constexpr):
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = offsets < n
    tile = tl.load(x_ptr + offsets, mask=mask)
    tl.store(out_ptr + offsets, tile * 2, mask=mask)

x = torch.arange(600.0, device="cuda").reshape(20, 30)
out = torch.empty_like(x)
double[lambda meta: (triton.cdiv(600, meta["BLOCK"]),)](x, out, 600, BLOCK=128)
print("sum", out.sum().item())
`;

/** Two elements differ, and [13, 7] by the most. */
export const MISMATCH = `${DOUBLING}wanted = x * 2
wanted[2, 3] += 1
wanted[13, 7] += 50
torch.testing.assert_close(out, wanted)
`;
