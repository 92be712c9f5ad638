"""A module's members, conversions and state, and training with the optimisers."""

import copy

import torch
from torch import nn


def raises(kind, action):
    try:
        action()
    except kind:
        return True
    return False


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.scale = nn.Parameter(torch.ones(2))
        self.layers = nn.ModuleDict({"in": nn.Linear(3, 2), "norm": nn.LayerNorm(2, bias=False)})
        self.tied = self.layers["in"]
        self.extra = nn.ParameterList([torch.zeros(1)])
        self.register_buffer("steps", torch.tensor(0))
        self.register_buffer("cache", torch.zeros(2), persistent=False)

    def forward(self, x):
        return self.layers["in"](x) * self.scale + self.extra[0]


block = Block()
names = ["scale", "layers.in.weight", "layers.in.bias", "layers.norm.weight", "extra.0"]
assert [name for name, _ in block.named_parameters()] == names
assert list(block.state_dict()) == ["scale", "steps", *names[1:4], "tied.weight", "tied.bias", "extra.0"]
assert [name for name, _ in block.named_children()] == ["layers", "tied", "extra"]
assert block.get_submodule("layers.in") is block.tied
assert not block.eval().layers["norm"].training
assert raises(TypeError, lambda: setattr(block, "scale", torch.ones(2)))
assert raises(AttributeError, lambda: block.absent)

twin = copy.deepcopy(block)
assert twin.tied is twin.layers["in"] and type(twin.scale) is nn.Parameter
twin.scale.data.mul_(3)
assert block.scale.tolist() == [1, 1]
assert repr(block.load_state_dict(twin.state_dict())) == "<All keys matched successfully>"
assert block.scale.tolist() == [3, 3]
assert raises(RuntimeError, lambda: block.load_state_dict({}))
assert block.load_state_dict({"other": torch.ones(1)}, strict=False).unexpected_keys == ["other"]

scale = block.scale
block(torch.ones(3)).sum().backward()
block.half()
assert block.scale is scale and scale.dtype == scale.grad.dtype == block.cache.dtype == torch.float16
assert block.steps.dtype == torch.int64
block.zero_grad()
assert scale.grad is None

layer = nn.Identity()
handle = layer.register_forward_hook(lambda module, inputs, output: output + 1)
layer.register_forward_pre_hook(lambda module, inputs: inputs[0] * 10)
assert layer(2) == 21
handle.remove()
assert layer(2) == 20


def train(optimiser, **options):
    weight = nn.Parameter(torch.tensor([1.0, -2.0]))
    stepper = optimiser([weight], lr=0.1, **options)
    for _ in range(4):
        stepper.zero_grad()
        (weight**4).sum().backward()
        nn.utils.clip_grad_norm_([weight], 10.0)
        stepper.step()
    return weight.tolist()


for result, expected in [
    (train(torch.optim.SGD, momentum=0.5, nesterov=True, weight_decay=0.1), [0.24838, 0.05952]),
    (train(torch.optim.SGD, momentum=0.5, dampening=0.2, maximize=True), [1.34420, -7.25817]),
    (train(torch.optim.Adam, weight_decay=0.1, amsgrad=True, betas=(0.5, 0.5)), [0.62136, -1.6]),
    (train(torch.optim.AdamW), [0.60390, -1.59257]),
]:
    torch.testing.assert_close(result, expected, rtol=0, atol=1e-4)
print("ok")
