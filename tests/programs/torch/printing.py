"""Tensors print as in PyTorch, which made printing.stdout."""

import torch

torch.manual_seed(1)
inf, nan = float("inf"), float("nan")
print(torch.tensor(1.5), torch.tensor(3), torch.tensor(True), torch.tensor(2.0).double())
print(torch.tensor([1.0, -20.0, 0.0]), torch.tensor([0.5, nan, -inf]), torch.tensor([nan, 1.0]))
print(torch.tensor([1e-5, 1.0]), torch.tensor([1e9, 1.0]), torch.tensor([1.0, 2000.0]))
print(torch.zeros(2, 2), torch.tensor([-0.0, inf]), torch.tensor([True, False]))
print(torch.empty(0), torch.empty(0, 3, dtype=torch.int64), torch.empty(2, 0).half())
print(torch.arange(40), torch.arange(-5, 5, dtype=torch.int8), sep="\n")
print(torch.rand(30), torch.rand(8).half(), torch.rand(9).bfloat16(), sep="\n")
print(torch.rand(2, 2, 2, 2) - 0.5)
print(torch.rand(2000), torch.rand(50, 50) * 100, torch.arange(2100).view(7, 2, 150), sep="\n")
print(torch.tensor([0.3, 200.0]).to(torch.float8_e4m3fn), torch.tensor([7], dtype=torch.uint32))
print(torch.tensor([[1.0, 3.0], [2.0, 0.0]]).max(0), [torch.ones(1)], f"{torch.ones(2)} {torch.tensor(0.5)}")

x = torch.tensor([[1.0, 2.0], [3.0, 4.0]], requires_grad=True)
print(x, x * 2, x.sum(), x.mean(0), x @ x, x[0], x[:, :1], x.t(), x.softmax(0), x.half(), sep="\n")
for y in (x + 1, 1 - x, x / 2, x**2, x.exp(), x.view(4), x.clone(), x.relu(), x.max(), x.sum(0), x[[0]]):
    print(y.grad_fn.name(), end=" ")
print((x * 1).add_(1).grad_fn.name())

torch.set_printoptions(precision=2, linewidth=40)
print(torch.rand(12))
torch.set_printoptions(sci_mode=True)
print(torch.tensor([1.5, 20.25]))
torch.set_printoptions(profile="default", sci_mode=False)
print(torch.tensor([1e-6, 2000.5]))
torch.set_printoptions(threshold=5, edgeitems=1)
print(torch.arange(16).view(4, 4))
torch.set_printoptions(profile="default")

a = torch.tensor([[1.0, 2.0], [3.0, 4.0]])
for actual, expected, options in [
    (a, a + torch.tensor([0.0, 0.5]), {}),
    (a.half(), a.half() * 1.01, {"atol": 0.01, "rtol": 0}),
    (a.int(), a.int().flip(0), {}),
    (a, a.where(a < 4, nan), {}),
    (a > 2, a > 1, {}),
    (a.sum(), a.sum() + 1, {}),
    (1.0, 1.5, {}),
    (a, a.double(), {}),
    (a, a[0], {}),
    ({"k": [a, a]}, {"k": [a, -a]}, {}),
    (a, -a, {"msg": lambda text: "first: " + text.split("\n")[0]}),
]:
    try:
        torch.testing.assert_close(actual, expected, **options)
    except AssertionError as error:
        print(error)
print("ok")
