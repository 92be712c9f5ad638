"""Seven kernels at sizes that fill an H100, each checked against PyTorch and timed by `do_bench`.

It runs unchanged under `kernelpad run --agent` and under real Triton, and prints one line per
kernel: its name and its median time in milliseconds. With `small` as its argument, the sizes are
ones that the emulator can run.
"""

import sys

import kernels
import torch
import triton

SMALL = sys.argv[1:] == ["small"]


def size(full, small):
    return small if SMALL else full


def random(*shape, dtype=torch.float32):
    return torch.randn(shape, device="cuda", dtype=dtype)


def report(name, launch, out, expected, tolerance):
    launch()
    torch.testing.assert_close(out.float(), expected.float(), atol=tolerance, rtol=tolerance)
    print(f"{name} {triton.testing.do_bench(launch, return_mode='median'):.5f}", flush=True)


def add():
    n = size(1 << 26, 4096)
    x, y = random(n), random(n)
    out = torch.empty_like(x)
    kernel = kernels.add_kernel[(n // 1024,)]
    report("add", lambda: kernel(x, y, out, n, BLOCK=1024), out, x + y, 1e-6)


def softmax():
    rows, width = size((16384, 4096), (4, 512))
    x = random(rows, width)
    out = torch.empty_like(x)
    kernel = kernels.softmax_kernel[(rows,)]
    expected = torch.softmax(x, dim=1)
    report("softmax", lambda: kernel(x, out, width, BLOCK=width, num_warps=8), out, expected, 1e-5)


def layer_norm():
    rows, width = size((16384, 4096), (4, 512))
    x, gain = random(rows, width, dtype=torch.float16), random(width, dtype=torch.float16)
    out = torch.empty_like(x)
    kernel = kernels.norm_kernel[(rows,)]
    expected = torch.nn.functional.layer_norm(x, (width,), gain)
    report(
        "layer_norm",
        lambda: kernel(x, gain, out, width, 1e-5, BLOCK=width, num_warps=8),
        out,
        expected,
        1e-2,
    )


def transpose():
    n = size(8192, 128)
    x = random(n, n)
    out = torch.empty_like(x)
    kernel = kernels.transpose_kernel[(n // 64, n // 64)]
    report("transpose", lambda: kernel(x, out, n, n, BLOCK=64), out, x.t(), 0.0)


def embedding():
    entries, count, width = size((1 << 16, 1 << 16, 1024), (64, 16, 128))
    table = random(entries, width)
    ids = torch.randint(0, entries, (count,), device="cuda")
    out = torch.empty(count, width, device="cuda")
    kernel = kernels.embedding_kernel[(count // 4,)]
    report("embedding", lambda: kernel(table, ids, out, DIM=width, ROWS=4), out, table[ids], 0.0)


def matmul():
    n, block = size((4096, 128), (64, 64))
    a, b = random(n, n, dtype=torch.float16), random(n, n, dtype=torch.float16)
    out = torch.empty_like(a)
    kernel = kernels.matmul_kernel[(n // block, n // block)]
    report(
        "matmul",
        lambda: kernel(a, b, out, n, BM=block, BN=block, BK=32, num_warps=8, num_stages=3),
        out,
        a.float() @ b.float(),
        5e-2,
    )


def attention():
    heads, length = size((64, 4096), (1, 128))
    q, k, v = [random(1, heads, length, 64, dtype=torch.float16) for _ in range(3)]
    out = torch.empty_like(q)
    kernel = kernels.attention_kernel[(length // 64, heads)]
    # Kernelpad's PyTorch runs on the CPU, where one head is enough to wait for.
    last_head = [x[:, -1:].float() for x in (q, k, v)]
    expected = torch.nn.functional.scaled_dot_product_attention(*last_head, is_causal=True)
    report(
        "attention",
        lambda: kernel(q, k, v, out, length, 0.125, DIM=64, BLOCK=64),
        out[:, -1:],
        expected,
        1e-2,
    )


torch.manual_seed(0)
for case in (add, softmax, layer_norm, transpose, embedding, matmul, attention):
    case()
