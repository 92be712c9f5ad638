"""Gradients through views, indexing and in-place updates."""

from recorded import check

check(r"""
z.view(6, -1) => float32[2,3,4] 0.5 0.75 ... 39.875
z.permute(2, 0, 1) => float32[2,3,4] 0.5 2 ... 34.375
z.permute((-1, 0, 1)).reshape(4, 6) => float32[2,3,4] 0.5 2 ... 34.375
x.t().reshape(-1) => float32[3,4] 0.5 1.25 ... 15.5
z.transpose(0, 2) => float32[2,3,4] 0.5 2 ... 30.25
x.T => float32[3,4] 0.5 1.25 ... 15.5
z.mT => float32[2,3,4] 0.5 1.25 ... 32.5
z[:, :1].squeeze() => float32[2,3,4] 0.5 0.75 ... 10.875
z[:1, :1].squeeze(1) => float32[2,3,4] 0.5 0.75 ... 3.375
x.unsqueeze(-1) => float32[3,4] 0.5 0.75 ... 18.3125
z.flatten(1) => float32[2,3,4] 0.5 0.75 ... 39.875
z.unflatten(2, (2, -1)) => float32[2,3,4] 0.5 0.75 ... 39.875
v.expand(2, -1) => float32[4] 2 2.5 3 1.75
z.movedim(0, 2) => float32[2,3,4] 0.5 1 ... 34.9375
z.narrow(2, 1, 2) => float32[2,3,4] 0 0.5 ... 17.5
z.select(1, -1) => float32[2,3,4] 0 0 ... 10.125
z.diagonal(1, 1, 2) => float32[2,3,4] 0 0.5 ... 9.875
x.diagonal(-1) => float32[3,4] 0 0 ... 1.5
x.unfold(1, 2, 1) => float32[3,4] 0.5 1.75 ... 24.8125
x.as_strided((2, 2), (1, 2), 3) => float32[3,4] 0 0 ... 5.9375
x.t().ravel() => float32[3,4] 0.5 1.25 ... 15.5
x.split(3, 1) => float32[3,4] 0.5 0.75 ... 15.25
x.split([1, 2]) => float32[3,4] 0.5 0.75 ... 14.1875
z.chunk(3, -1) => float32[2,3,4] 0.5 0.75 ... 32.375
x.tensor_split(3, 1) => float32[3,4] 0.5 0.75 ... 13.125
x.unbind(1) => float32[3,4] 0.5 0.5 ... 10.5625
torch.cat([x, y, x], 1) => float32[3,4] 1.25 1.75 ... 34.75 | float32[3,4] 1.5 1.75 ... 16.5
torch.cat([x.t(), y.t()]) => float32[3,4] 0.5 1.25 ... 15.5 | float32[3,4] 1.75 0.75 ... 17.8125
torch.cat([torch.empty(0), x]) => float32[3,4] 0.5 0.75 ... 18.3125
torch.stack([x, y], -1) => float32[3,4] 0.5 1 ... 17.9375 | float32[3,4] 0.75 1.25 ... 17
torch.hstack([x, y]) => float32[3,4] 0.5 0.75 ... 16 | float32[3,4] 1.5 1.75 ... 16.625
torch.vstack([x, v]) => float32[3,4] 0.5 0.75 ... 18.3125 | float32[4] 1.75 2 0.5 0.75
torch.meshgrid(v, x[:, 0], indexing="xy") => float32[3,4] 3.5 0 ... 13.75 | float32[4] 2.75 3.5 4.25 3.25
x.repeat(2, 1, 2) => float32[3,4] 3.75 4.75 ... 69.25
v.tile((2, 2)) => float32[4] 4.5 5.5 4.75 4
x.repeat_interleave(2, 0) => float32[3,4] 2 2.5 ... 32.625
v.repeat_interleave(k[0]) => float32[4] 1.25 0 1 1.25
z.flip(0, 2) => float32[2,3,4] 0.75 0.5 ... 36.625
torch.flip(x, dims=[1]) => float32[3,4] 1.25 1 ... 16
z.roll((1, -1), (1, 2)) => float32[2,3,4] 0.5 1.5 ... 32.4375
x.roll(5) => float32[3,4] 1.75 2 ... 16.125
x.tril() => float32[3,4] 0.5 0 ... 8.6875
z.triu(1) => float32[2,3,4] 0 0.75 ... 20.75
v.diag(1) => float32[4] 0.75 0.5 2 1.75
x.diag() => float32[3,4] 0.5 0 ... 2.8125
x.diag_embed() => float32[3,4] 0.5 1.75 ... 15.625
torch.block_diag(x, v) => float32[3,4] 0.5 0.75 ... 16 | float32[4] 0.5 0.75 1 1.25
z[1] => float32[2,3,4] 0 0 ... 15.8125
z[:, -1] => float32[2,3,4] 0 0 ... 10.125
z[..., 1::2] => float32[2,3,4] 0 0.5 ... 17
z[None, 0, :, None] => float32[2,3,4] 0.5 0.75 ... 18.3125
z[:, 5:] => float32[2,3,4] 0 0 ... 0
z[[1, 0, 1]] => float32[2,3,4] 1.75 2 ... 50.1875
z[:, k[0], k[1]] => float32[2,3,4] 0 0.75 ... 14.8125
z[[0, 1], :, [2, 3]] => float32[2,3,4] 0 0 ... 8.5625
z[0, :, [1, 2]] => float32[2,3,4] 0 0.5 ... 9.0625
z[:, k] => float32[2,3,4] 3 3.75 ... 95.4375
z[..., [-1, 0]] => float32[2,3,4] 0.75 0 ... 15.875
x[m] => float32[3,4] 0.5 0 ... 9.625
z[:, m] => float32[2,3,4] 0.5 0 ... 20.5625
x[m[:, 0]] => float32[3,4] 0.5 0.75 ... 18.3125
x[m[:, 0], 1:] => float32[3,4] 0 0.5 ... 12.1875
x[k[0, 0]] => float32[3,4] 0 0 ... 4.25
x[k[:, :, None], k[:, None, :]] => float32[3,4] 6.25 4.5 ... 43.4375
x[True] => float32[3,4] 0.5 0.75 ... 18.3125
x[range(2)] => float32[3,4] 0.5 0.75 ... 12.9375
x[k.int()] => float32[3,4] 3 3.75 ... 44.5625
x.gather(0, k) => float32[3,4] 1.5 0.75 ... 10.5
z.index_select(1, k[0]) => float32[2,3,4] 1.5 1.75 ... 48.0625
x.take(k) => float32[3,4] 2.75 4 ... 6.875
x.take_along_dim(k[:1], 0) => float32[3,4] 0 0.75 ... 3.5625
x.masked_select(m) => float32[3,4] 0.5 0 ... 9.625
x.scatter(1, k, 2.0) => float32[3,4] 0 0 ... 7.1875
x.scatter_add(0, k, y[:2]) => float32[3,4] 0.5 0.75 ... 18.3125 | float32[3,4] 0.75 0.75 ... 10.5
x.scatter(0, k[:1], y[:1]) => float32[3,4] 0.5 0 ... 12.9375 | float32[3,4] 0.75 0.75 ... 3.5625
x.index_add(1, k[0], y, alpha=2) => float32[3,4] 0.5 0.75 ... 18.3125 | float32[3,4] 2 1 ... 34
x.index_copy(0, k[0, :2], y[:2]) => float32[3,4] 0 0 ... 9.5625 | float32[3,4] 0.75 1 ... 8.9375
x.index_fill(1, k[0], 3) => float32[3,4] 0 0 ... 4.0625
x.index_put((k[0], k[1]), v, accumulate=True) => float32[3,4] 0.5 0.75 ... 18.3125 | float32[4] 0.75 0.75 2 1.5
x.masked_scatter(m, y) => float32[3,4] 0 0.75 ... 9.625 | float32[3,4] 0.5 1.25 ... 9.625
a = x.clone(); a[1] = v; a => float32[3,4] 0.5 0.75 ... 8.75 | float32[4] 1.5 1.75 2 0.5
a = x.clone(); a[:, 1:3] = y[None, :, :2]; a => float32[3,4] 0.5 0 ... 7.125 | float32[3,4] 0.75 1 ... 9.25
a = x.clone(); a[m] = 0; a => float32[3,4] 0 0.75 ... 9.625
a = x.clone(); a[m] = y[m]; a => float32[3,4] 0 0.75 ... 9.625 | float32[3,4] 0.5 0 ... 8.6875
a = x.clone(); a[[2, 0]] = v; a => float32[3,4] 0 0 ... 9.5625 | float32[4] 1.25 1.75 2.25 2.75
a = x.clone(); a[[2, 0], [1, 3]] += v[:2]; a => float32[3,4] 0.5 0.75 ... 18.3125 | float32[4] 1 1.25 0 0
a = torch.zeros(3, 4); a[0] = v; a[1] += x[2] * y[0]; a => float32[3,4] 0 0 ... -2.5875 | float32[3,4] 2.685 -1.96 ... -2.19 | float32[4] 0.5 0.75 1 1.25
a = x.clone(); a.t()[1].mul_(y[:, 0]); a => float32[3,4] 0.5 1.365 ... 18.5144 | float32[3,4] 0.6375 0 ... -0.915
a = x.clone(); b = a[1]; a.mul_(y); b => float32[3,4] 0 -0 ... -1.66 | float32[3,4] 0 0 ... -2.21063
a = x.clone(); a.fill_diagonal_(5); a => float32[3,4] 0 0.75 ... 13.4375
a = x * 1; a.copy_(v); a => float32[3,4] 0 0 ... 0 | float32[4] 2.75 3.5 4.25 3.25
a = torch.zeros(3, 4); b = a[1]; a[1, :2] = v[:2]; b => float32[4] 0.5 0.75 0 0
""", differentiate=True)
