"""Eight kernels at sizes that fill an H100, each checked against PyTorch and timed by `do_bench`.

It runs unchanged under `kernelpad run --agent` and under real Triton, and prints one line per
kernel: its name and its median time in milliseconds. Its arguments, all optional:

    small     Sizes that the emulator can run. Tiles, warps and stages stay the same
    once      Launches each kernel once, and prints `ok` in place of a time
    NAME...   Only these kernels
"""

import sys

import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor

ARGUMENTS = set(sys.argv[1:])


def size(full, small):
    return small if "small" in ARGUMENTS else full


def random(*shape, dtype=torch.float32):
    return torch.randn(shape, device="cuda", dtype=dtype)


def report(name, launch, out, expected, tolerance):
    launch()
    torch.testing.assert_close(out.float(), expected.float(), atol=tolerance, rtol=tolerance)
    if "once" in ARGUMENTS:
        print(f"{name} ok", flush=True)
    else:
        print(f"{name} {triton.testing.do_bench(launch, return_mode='median'):.5f}", flush=True)


@triton.jit
def add_kernel(x, y, out, n, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    live = at < n
    tl.store(out + at, tl.load(x + at, mask=live) + tl.load(y + at, mask=live), mask=live)


def add():
    n = size(1 << 26, 1 << 14)
    x, y = random(n), random(n)
    out = torch.empty_like(x)
    kernel = add_kernel[(triton.cdiv(n, 1024),)]
    report("add", lambda: kernel(x, y, out, n, BLOCK=1024), out, x + y, 1e-6)


@triton.jit
def softmax_kernel(x, out, stride, width, BLOCK: tl.constexpr):
    col = tl.arange(0, BLOCK)
    start = tl.program_id(0) * stride
    row = tl.load(x + start + col, mask=col < width, other=-float("inf"))
    weight = tl.exp(row - tl.max(row, axis=0))
    tl.store(out + start + col, weight / tl.sum(weight, axis=0), mask=col < width)


def softmax():
    rows, width = size(16384, 8), 4096
    x = random(rows, width)
    out = torch.empty_like(x)

    def launch():
        softmax_kernel[(rows,)](x, out, x.stride(0), width, BLOCK=width, num_warps=8)

    report("softmax", launch, out, torch.softmax(x, dim=1), 1e-5)


@triton.jit
def layer_norm_kernel(x, gain, bias, out, means, scales, stride, width, eps, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    col = tl.arange(0, BLOCK)
    live = col < width
    values = tl.load(x + row * stride + col, mask=live, other=0.0).to(tl.float32)
    mean = tl.sum(values, axis=0) / width
    centred = tl.where(live, values - mean, 0.0)
    scale = tl.rsqrt(tl.sum(centred * centred, axis=0) / width + eps)
    tl.store(means + row, mean)
    tl.store(scales + row, scale)
    result = centred * scale * tl.load(gain + col, mask=live) + tl.load(bias + col, mask=live)
    tl.store(out + row * stride + col, result, mask=live)


def layer_norm():
    rows, width = size(16384, 8), 4096
    x = random(rows, width, dtype=torch.float16)
    gain, bias = random(width, dtype=torch.float16), random(width, dtype=torch.float16)
    out, means, scales = torch.empty_like(x), random(rows), random(rows)

    def launch():
        layer_norm_kernel[(rows,)](
            x, gain, bias, out, means, scales, x.stride(0), width, 1e-5, BLOCK=width, num_warps=8
        )

    expected = torch.nn.functional.layer_norm(x.float(), (width,), gain.float(), bias.float())
    report("layer_norm", launch, out, expected, 1e-2)


@triton.jit
def transpose_kernel(x, out, rows, cols, BLOCK: tl.constexpr):
    r = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    c = tl.program_id(1) * BLOCK + tl.arange(0, BLOCK)
    live = (r[:, None] < rows) & (c[None, :] < cols)
    tile = tl.load(x + r[:, None] * cols + c[None, :], mask=live)
    tl.store(out + c[:, None] * rows + r[None, :], tl.trans(tile), mask=tl.trans(live))


def transpose():
    n = size(8192, 128)
    x = random(n, n)
    out = torch.empty_like(x)
    kernel = transpose_kernel[(triton.cdiv(n, 64), triton.cdiv(n, 64))]
    report("transpose", lambda: kernel(x, out, n, n, BLOCK=64), out, x.t(), 0.0)


@triton.jit
def embedding_kernel(table, ids, out, count, DIM: tl.constexpr, ROWS: tl.constexpr):
    row = tl.program_id(0) * ROWS + tl.arange(0, ROWS)
    dim = tl.arange(0, DIM)
    live = row < count
    entry = tl.load(ids + row, mask=live, other=0)
    picked = tl.load(table + entry[:, None] * DIM + dim[None, :], mask=live[:, None])
    tl.store(out + row[:, None] * DIM + dim[None, :], picked, mask=live[:, None])


def embedding():
    entries, count = size((1 << 16, 1 << 16), (64, 32))
    table = random(entries, 1024)
    ids = torch.randint(0, entries, (count,), device="cuda")
    out = torch.empty(count, 1024, device="cuda")
    kernel = embedding_kernel[(triton.cdiv(count, 4),)]
    report("embedding", lambda: kernel(table, ids, out, count, 1024, ROWS=4), out, table[ids], 0.0)


@triton.jit
def tile_of_program(M, N, BM: tl.constexpr, BN: tl.constexpr, GROUP: tl.constexpr):
    # Programs go down bands of GROUP tiles, so that neighbours find their operands in L2.
    in_band = GROUP * tl.cdiv(N, BN)
    top = tl.program_id(0) // in_band * GROUP
    height = tl.minimum(tl.cdiv(M, BM) - top, GROUP)
    place = tl.program_id(0) % in_band
    return (top + place % height) * BM, place // height * BN


@triton.jit
def matmul_kernel(
    a, b, out, M, N, K, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr, GROUP: tl.constexpr
):
    row, col = tile_of_program(M, N, BM, BN, GROUP)
    m = row + tl.arange(0, BM)
    n = col + tl.arange(0, BN)
    k = tl.arange(0, BK)
    a_at = a + (m % M)[:, None] * K + k[None, :]
    b_at = b + k[:, None] * N + (n % N)[None, :]
    total = tl.zeros((BM, BN), dtype=tl.float32)
    for step in range(tl.cdiv(K, BK)):
        left = tl.load(a_at, mask=k[None, :] < K - step * BK, other=0.0)
        right = tl.load(b_at, mask=k[:, None] < K - step * BK, other=0.0)
        total = tl.dot(left, right, total)
        a_at += BK
        b_at += BK * N
    live = (m[:, None] < M) & (n[None, :] < N)
    tl.store(out + m[:, None] * N + n[None, :], total.to(tl.float16), mask=live)


def matmul_tensors():
    m, n, k = size((4096, 4096, 4096), (256, 256, 1024))
    a, b = random(m, k, dtype=torch.float16), random(k, n, dtype=torch.float16)
    return a, b, torch.empty(m, n, device="cuda", dtype=torch.float16)


def matmul():
    a, b, out = matmul_tensors()
    (m, n), k = out.shape, len(b)

    def launch():
        matmul_kernel[(triton.cdiv(m, 128) * triton.cdiv(n, 256),)](
            a, b, out, m, n, k, BM=128, BN=256, BK=64, GROUP=8, num_warps=8, num_stages=3
        )

    report("matmul", launch, out, a.float() @ b.float(), 5e-2)


@triton.jit
def desc_matmul_kernel(
    a, b, out, M, N, K, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr, GROUP: tl.constexpr
):
    row, col = tile_of_program(M, N, BM, BN, GROUP)
    total = tl.zeros((BM, BN), dtype=tl.float32)
    for step in range(tl.cdiv(K, BK)):
        total = tl.dot(a.load([row, step * BK]), b.load([step * BK, col]), total)
    out.store([row, col], total.to(tl.float16))


def desc_matmul():
    a, b, out = matmul_tensors()
    (m, n), k = out.shape, len(b)
    blocks = [128, 64], [64, 256], [128, 256]
    descriptors = list(map(TensorDescriptor.from_tensor, (a, b, out), blocks))

    def launch():
        desc_matmul_kernel[(triton.cdiv(m, 128) * triton.cdiv(n, 256),)](
            *descriptors, m, n, k, BM=128, BN=256, BK=64, GROUP=8, num_warps=8, num_stages=3
        )

    report("desc_matmul", launch, out, a.float() @ b.float(), 5e-2)


@triton.jit
def attend(
    total, mass, peak, query, k, v, row, start, end, scale, BN: tl.constexpr, MASKED: tl.constexpr
):
    DIM: tl.constexpr = query.shape[1]
    dim = tl.arange(0, DIM)
    for first in range(start, end, BN):
        col = first + tl.arange(0, BN)
        at = col[:, None] * DIM + dim[None, :]
        score = tl.dot(query, tl.trans(tl.load(k + at))) * scale
        if MASKED:
            score = tl.where(row[:, None] >= col[None, :], score, -float("inf"))
        new_peak = tl.maximum(peak, tl.max(score, axis=1))
        weight = tl.exp2(score - new_peak[:, None])
        fade = tl.exp2(peak - new_peak)
        mass = mass * fade + tl.sum(weight, axis=1)
        total = tl.dot(weight.to(tl.float16), tl.load(v + at), total * fade[:, None])
        peak = new_peak
    return total, mass, peak


@triton.jit
def attention_kernel(
    q, k, v, out, length, scale, DIM: tl.constexpr, BM: tl.constexpr, BN: tl.constexpr
):
    head = tl.program_id(1).to(tl.int64) * length * DIM
    top = tl.program_id(0) * BM
    row = top + tl.arange(0, BM)
    at = head + row[:, None] * DIM + tl.arange(0, DIM)[None, :]
    query = tl.load(q + at)
    k, v = k + head, v + head
    scale *= 1.44269504  # For exp2.
    peak = tl.full((BM,), -float("inf"), tl.float32)
    mass = tl.zeros((BM,), tl.float32)
    total = tl.zeros((BM, DIM), tl.float32)
    # Only the tiles on the diagonal need the causal mask.
    total, mass, peak = attend(total, mass, peak, query, k, v, row, 0, top, scale, BN, False)
    total, mass, peak = attend(total, mass, peak, query, k, v, row, top, top + BM, scale, BN, True)
    tl.store(out + at, total / mass[:, None])


def attention():
    heads, length, dim = *size((64, 4096), (1, 1024)), 128
    q, k, v = [random(1, heads, length, dim, dtype=torch.float16) for _ in range(3)]
    out = torch.empty_like(q)

    def launch():
        attention_kernel[(length // 128, heads)](
            q, k, v, out, length, dim**-0.5, DIM=dim, BM=128, BN=64, num_warps=8, num_stages=3
        )

    # Kernelpad's PyTorch runs on the CPU, where one head is enough to wait for.
    last_head = [x[:, -1:].float() for x in (q, k, v)]
    expected = torch.nn.functional.scaled_dot_product_attention(*last_head, is_causal=True)
    report("attention", launch, out[:, -1:], expected, 1e-2)


CASES = (add, softmax, layer_norm, transpose, embedding, matmul, desc_matmul, attention)
chosen = ARGUMENTS - {"small", "once"}
if unknown := chosen - {case.__name__ for case in CASES}:
    sys.exit(f"there is no kernel or option {', '.join(sorted(unknown))}")
for case in CASES:
    if not chosen or case.__name__ in chosen:
        torch.manual_seed(0)
        case()
