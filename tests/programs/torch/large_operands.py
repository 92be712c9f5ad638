"""Reductions of broadcast views, which are not copied, and products that are taken in stretches."""

import torch

side = 10**6
ones = torch.ones(1, dtype=torch.int64).expand(side, side)
assert ones.sum().item() == side * side
assert ones.amax().item() == 1 and ones.all()
assert torch.arange(3.0).expand(side, side, 3).mean((0, 1)).round().tolist() == [0, 1, 2]

for dtype in torch.float32, torch.float16, torch.int32, torch.bool:
    spread = torch.tensor([[1], [-2], [0]]).to(dtype).expand(5, 3, 2)
    for name in "sum", "prod", "amax", "amin", "any", "all":
        for dim in 0, 1, 2:
            got, wanted = (getattr(each, name)(dim) for each in (spread, spread.contiguous()))
            assert got.dtype == wanted.dtype and torch.equal(got, wanted), (dtype, name, dim)
            assert got.stride() == wanted.stride(), (dtype, name, dim)

torch.manual_seed(0)
left, right = torch.randint(-1, 2, (200, 1100)), torch.randint(-1, 2, (3, 1100))
wanted = (left[:, None] * right).sum(-1)
for dtype in torch.float32, torch.float16, torch.int32:
    for a in left.to(dtype), left.to(dtype).T.contiguous().T:
        assert torch.equal((a @ right.to(dtype).T).long(), wanted), dtype
        assert torch.equal((a @ right[0].to(dtype)).long(), wanted[:, 0]), dtype
print("ok")
