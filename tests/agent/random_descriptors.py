"""Writes a Triton script of random kernels that load and store through tensor descriptors.

Each is launched with 1 to 4 stages, and its programs make 0, 1, 2 and 5 turns. All values are small
integers, so each kernel has one exact result, of which the script prints a digest.
"""

import random
import sys

PREAMBLE = """\
import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor

torch.manual_seed(0)
numbers = torch.randint(0, 4, (2, 304, 320), device="cuda").float()
turns = torch.tensor([0, 1, 2, 5], device="cuda", dtype=torch.int32)


def report(kernel, dtype, result, blocks, warps):
    x = numbers.to(dtype)
    for stages in (1, 2, 3, 4):
        out = torch.zeros(4, 200, 208, device="cuda").to(result)
        tensors = x[0, :150, :203], x[:, :99, :290], out[:, :190, :199]
        described = map(TensorDescriptor.from_tensor, tensors, blocks)
        kernel[(4,)](*described, x, out, turns, 203, stages, num_warps=warps, num_stages=stages)
        weights = 2 * torch.arange(out.numel(), device="cuda") + 1
        digest = (out.float().long().flatten() * weights).sum().item()
        print(kernel.__name__, stages, digest, len(out.float().unique()))
"""

KERNEL = """

@triton.jit
def {name}(a, b, into, x, out, turns, width, STAGES: tl.constexpr):
    program = tl.program_id(0)
    count = tl.load(turns + program)
{before}
    kept = a.load([program - 2, 16])
    total = tl.zeros(({m}, {n}), {sums})
    for outer in range({rounds}):
        for turn in {loop}:
            left = {left}
            right = {right}
            total = {update}
            if {stores_early}:
                into.store([program, 30 * turn - 9, 16 * outer], {result})
        into.store([program, {row}, {column}], {result})


report({name}, torch.{dtype}, torch.{stored}, {blocks}, {warps})
"""

OWN_DESCRIPTORS = [
    "    a = tl.make_tensor_descriptor(x + 320 * program, [150, width], [320, 1], a.block_shape)",
    "    into = tl.make_tensor_descriptor(\n"
    "        out, [4, 190, width - 4], [41600, 208, 1], into.block_shape)",
]
LEFT_SIDES = [
    "a.load([17 * turn - 5, {k} * turn])",
    "a.load([tl.load(turns + turn % 4), 16 * (outer + turn)])",
    "kept",
    "tl.load(x + tl.arange(0, {m})[:, None] * 320 + tl.arange(0, {k})[None, :] + 16 * turn)",
]
UPDATES = [
    "tl.dot(left, right, total, out_dtype={sums})",
    "tl.dot(left, right, total, out_dtype={sums})",
    "tl.dot((left + kept).to(left.dtype), right, total, out_dtype={sums})",
    "total + tl.sum(left.to({sums}), 1)[:, None] + tl.max(right.to({sums}), 0)[None, :]",
]


def random_kernel(rng, name):
    dtype = rng.choice(["float16", "float16", "bfloat16", "float32", "int8"])
    sizes = {"m": rng.choice([16, 64, 128]), "n": rng.choice([16, 32, 128])}
    sizes["k"] = rng.choice([32, 64, 128] if dtype == "int8" else [16, 32, 64])
    m, n, k = sizes.values()
    sums = "tl.int32" if dtype == "int8" else "tl.float32"
    flips_right, flips_result = rng.random() < 0.5, rng.random() < 0.3
    right = [n, k] if flips_right else [k, n]
    result = [n, m] if flips_result else [m, n]
    right_side = f"b.load([outer, 9 * turn, 48 * turn]).reshape({right})" + ".T" * flips_right
    return KERNEL.format(
        name=name,
        before="\n".join(line for line in OWN_DESCRIPTORS if rng.random() < 0.5),
        rounds=rng.choice([1, 2]),
        loop=rng.choice(["range(count)", "tl.range(count, num_stages=STAGES)"]),
        left=rng.choice(LEFT_SIDES).format(**sizes),
        right=right_side,
        update=rng.choice(UPDATES).format(sums=sums),
        stores_early=rng.choice(["False", "False", "turn % 2 == 1"]),
        result=f"(total{'.T' * flips_result}.to(tl.int32) % 101).to(into.dtype)[None]",
        row=rng.choice(["100 * outer", "150 - 155 * outer"]),
        column=rng.choice([0, 96, -16]) if result[1] > 16 else 192,
        dtype=dtype,
        stored=rng.choice(["float16", "float32", "int8", "int64"]),
        blocks=[[m, k], [1, *right], [1, *result]],
        warps=rng.choice([1, 4, 4, 8]),
        sums=sums,
        **sizes,
    )


def random_descriptors(seed, count):
    rng = random.Random(seed)
    return PREAMBLE + "".join(random_kernel(rng, f"kernel_{number}") for number in range(count))


if __name__ == "__main__":
    print(random_descriptors(*map(int, sys.argv[1:])))
