"""Custom functions, grad modes, hooks, and the mistakes that must not give a wrong gradient."""

import torch


def fails(action, words):
    try:
        action()
    except RuntimeError as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no error about {words}")


def leaf():
    return torch.tensor([1.0, 2.0, 3.0], requires_grad=True)


class Scale(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, factor, bias):
        assert not torch.is_grad_enabled()
        y = x * x * factor + bias
        ctx.save_for_backward(x, y, None)
        ctx.factor = factor
        count = torch.ones(1)
        ctx.mark_non_differentiable(count)
        return y, count, x * 0

    @staticmethod
    def backward(ctx, dy, dcount, unused):
        x, y, nothing = ctx.saved_tensors
        assert nothing is None and ctx.needs_input_grad == (True, False, False)
        assert unused.tolist() == [0, 0, 0]
        return 2 * x * dy * ctx.factor, None, None


x = leaf()
y, count, _ = Scale.apply(x, 3, torch.zeros(3))
assert y.grad_fn.name() == "ScaleBackward" and not count.requires_grad and not y.is_leaf
y.sum().backward(retain_graph=True)
y.backward(torch.ones(3))
assert x.grad.tolist() == [12, 24, 36]
fails(lambda: y.sum().backward(), "second time")
fails(lambda: (x * 2).backward(), "scalar outputs")
fails(lambda: torch.ones(1).backward(), "does not require grad")


class AddOneInPlace(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.mark_dirty(x)
        return x.add_(1)

    @staticmethod
    def backward(ctx, dy):
        return dy * 10


x = leaf()
y = x * 1
AddOneInPlace.apply(y[1:])
y.sum().backward()
assert x.grad.tolist() == [1, 10, 10] and y.tolist() == [1, 3, 4]


class Returns(torch.autograd.Function):
    @staticmethod
    def forward(x, gradients):
        return x

    @staticmethod
    def setup_context(ctx, inputs, output):
        ctx.gradients = inputs[1]

    @staticmethod
    def backward(ctx, dy):
        return ctx.gradients


fails(lambda: Returns.apply(leaf(), (None,)).sum().backward(), "incorrect number of gradients")
fails(lambda: Returns.apply(leaf(), (torch.ones(2), None)).sum().backward(), "invalid gradient")
fails(lambda: Returns.apply(leaf() * 1, None).mul_(2), "is being modified inplace")
x = leaf()
Returns.apply(x, (torch.ones(2, 3).half(), None)).sum().backward()
assert x.is_leaf and x.grad.tolist() == [2, 2, 2] and x.grad.dtype == torch.float32

x = leaf()
with torch.no_grad():
    assert not (x * 2).requires_grad
    x -= 1
    with torch.enable_grad():
        assert (x * 2).requires_grad
assert not torch.no_grad()(lambda: x * 2)().requires_grad
with torch.inference_mode():
    assert not (x * 2).requires_grad
with torch.set_grad_enabled(False):
    assert not torch.is_grad_enabled()
assert torch.is_grad_enabled()

x, seen = leaf(), []
y = x * 2
y.retain_grad()
y.register_hook(lambda grad: grad * 5)
x.register_hook(seen.append)
(y * y).sum().backward()
assert y.grad.tolist() == [20, 40, 60] and x.grad.tolist() == seen[0].tolist() == [40, 80, 120]

# Kernels read a gradient through its strides, so they must be PyTorch's.
for reduce, strides in [
    (lambda y: y.sum(), (0, 0)),
    (lambda y: y.mean(), (3, 1)),
    (lambda y: y.mean(0).sum(), (3, 1)),
    (lambda y: y.half().sum(), (3, 1)),
    (lambda y: (y * 2).sum(), (3, 1)),
    (lambda y: (y + 2).sum(), (0, 0)),
    (lambda y: (y**2).mean(), (3, 1)),
    (lambda y: (y.t() * torch.ones(3, 2)).sum(), (1, 2)),
    (lambda y: y[0].sum(), (3, 1)),
    (lambda y: y.norm(), (3, 1)),
]:
    y, seen = leaf().repeat(2, 1), []
    y.register_hook(seen.append)
    reduce(y).backward()
    assert seen[0].stride() == strides, (seen[0].stride(), strides)

x, unused = leaf(), leaf()
y = x * x
dy, dx, nothing = torch.autograd.grad((y * 3).sum(), (y, x, unused), allow_unused=True)
assert dy.tolist() == [3, 3, 3] and dx.tolist() == [6, 12, 18] and nothing is None and x.grad is None
fails(lambda: torch.autograd.grad(x.sum(), unused), "not have been used")
(x * unused).sum().backward(inputs=[unused])
assert x.grad is None and unused.grad.tolist() == [1, 2, 3]

x, index = leaf(), torch.tensor([0])
picked = x[index]
index += 1
fails(lambda: picked.sum().backward(), "modified by an inplace operation")
fails(lambda: torch.ones(2).long().requires_grad_(), "floating point")

x = leaf()
y = x
for _ in range(2000):
    y = y + 1
y.sum().backward()
assert x.grad.tolist() == [1, 1, 1]
assert torch.autograd.gradcheck(lambda a: (a * a).sin(), leaf().double())
print("ok")
