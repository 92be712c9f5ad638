"""Returns under run-time conditions, at any depth, against the same functions run by Python."""
import torch
import triton
import triton.language as tl


@triton.jit
def ladder(n):
    step = n
    if n % 2 == 0:
        if n % 3 == 0:
            return n * 10, step
        step += 1
    elif n % 5 == 0:
        return -n, step
    else:
        if n > 20:
            step += 2
        else:
            return n + 100, step
        step *= 2
    if step % 4 == 1:
        return step, n
    return step - n, step


@triton.jit
def smallest_factor(n):
    for factor in tl.static_range(2, 24):
        if n % factor == 0:
            return factor
    return 0


@triton.jit
def run(out):
    n = tl.program_id(0)
    first, second = ladder(n)
    tl.store(out + 3 * n, first)
    if n > 4:
        if n % 7 == 0:
            return
        tl.store(out + 3 * n + 1, second)
    tl.store(out + 3 * n + 2, smallest_factor(n))


def expected(n):
    first, second = ladder.fn(n)
    if n > 4 and n % 7 == 0:
        return [first, -1, -1]
    return [first, second if n > 4 else -1, next((f for f in range(2, 24) if n % f == 0), 0)]


out = torch.full((64, 3), -1, dtype=torch.int32, device="cuda")
run[(64,)](out)
assert out.tolist() == [expected(n) for n in range(64)]
print("ok")
