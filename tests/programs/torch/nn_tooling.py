"""Custom operators, `torch.compile`, and autocast on the CPU."""

import torch
import torch.nn.functional as F


@torch.library.custom_op("demo::scale", mutates_args=())
def scale(x: torch.Tensor, factor: float = 2.0, *, shift: float = 0.0) -> torch.Tensor:
    return x * factor + shift


def remember(ctx, inputs, keyword_only_inputs, output):
    ctx.slope = inputs[1] + keyword_only_inputs["shift"]


scale.register_fake(lambda x, factor=2.0, *, shift=0.0: torch.empty_like(x))
scale.register_autograd(lambda ctx, grad: (grad * ctx.slope, None), setup_context=remember)
x = torch.ones(2, requires_grad=True)
y = torch.ops.demo.scale(x, shift=5.0)
y.sum().backward()
assert y.tolist() == [7, 7] and x.grad.tolist() == [7, 7]

library = torch.library.Library("demo", "FRAGMENT")
library.define("negate(Tensor x) -> Tensor")
library.impl("negate", lambda x: -x, "CPU")
assert torch.ops.demo.negate.default(torch.ones(1)).item() == -1
assert torch.ops.aten.silu.default(torch.zeros(1)).item() == 0
assert not hasattr(torch.ops.demo, "absent")


@torch.compile(backend="eager")
def double(x):
    return x * 2


assert double(x).tolist() == [2, 2]

a = torch.full((2, 2), 1.001, requires_grad=True)
with torch.autocast("cpu"):
    assert torch.is_autocast_enabled("cpu")
    products = [a @ a, torch.mm(a, a), F.linear(a, a, a[0]), torch.einsum("ij,jk", a, a)]
    assert all(product.dtype == torch.bfloat16 for product in products)
    assert (a + a).dtype == F.mse_loss(products[0], products[1]).dtype == torch.float32
    with torch.autocast("cpu", enabled=False):
        assert (a @ a).dtype == torch.float32
assert products[0].tolist() == [[2, 2], [2, 2]] and (a @ a).dtype == torch.float32
products[0].sum().backward()
assert a.grad.dtype == torch.float32

weight = torch.nn.Parameter(torch.ones(1))
optimiser, scaler = torch.optim.SGD([weight], lr=0.5), torch.amp.GradScaler("cpu", 4.0, 2.0, 0.5, 2)
history = []
for factor in (1, torch.inf, 1, 1):
    optimiser.zero_grad()
    scaler.scale(weight * factor).backward()
    scaler.step(optimiser)
    scaler.update()
    history.append((weight.item(), scaler.get_scale()))
assert history == [(0.5, 4), (0.5, 2), (0, 2), (-0.5, 4)]
print("ok")
