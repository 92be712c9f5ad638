"""A device is a label, with PyTorch's rules for mixing."""

import torch


def fails(action, words):
    try:
        action()
    except (RuntimeError, NotImplementedError) as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no error about {words}")


host = torch.ones(2)
gpu = host.cuda()
gpu += 1
assert host.tolist() == [1, 1] and gpu.is_cuda and gpu.cuda() is gpu and gpu.to(0) is gpu
assert repr(gpu) == "tensor([2., 2.], device='cuda:0')"
assert repr(gpu.half().requires_grad_()).endswith("device='cuda:0', dtype=torch.float16, requires_grad=True)")
assert gpu.device == torch.device("cuda:0") and gpu.device.index == 0 and host.device.index is None
assert (gpu * torch.tensor(3.0)).is_cuda and gpu[torch.tensor([1])].is_cuda and gpu.sum().is_cuda
assert torch.empty_like(gpu).tolist() == [0, 0] and torch.randn_like(gpu).is_cuda
assert gpu.new_ones(1).is_cuda and host.copy_(gpu).tolist() == [2, 2]
for mixed in (lambda: gpu + host, lambda: gpu @ host, lambda: torch.cat([gpu, host]), lambda: host * gpu[0]):
    fails(mixed, "same device")
fails(lambda: host[gpu.long()], "same device")
fails(lambda: host.to("cuda:1"), "invalid device ordinal")
fails(lambda: torch.ones(1, device="mps"), "mps")

with torch.device("cuda"):
    assert torch.arange(3).is_cuda and torch.tensor([1]).is_cuda and torch.linspace(0, 1, 3).is_cuda
    assert torch.isin(gpu, 2).all() and gpu.lerp(gpu, 0.5).is_cuda and host.lerp(host, 0.5).is_cpu
assert torch.arange(3).is_cpu

leaf = torch.ones(2, requires_grad=True)
(leaf.cuda() * gpu).sum().backward()
assert leaf.grad.is_cpu and leaf.grad.tolist() == [2, 2]
print("ok")
