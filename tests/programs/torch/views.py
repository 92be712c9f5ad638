"""Views, joins and indexing."""

from recorded import check

check(r"""
z.view(6, -1) => float32[6,4] 0.28 -2 ... -5.3975
z.permute(2, 0, 1) => float32[4,2,3]@[1,12,4] 0.28 -0.73 ... -0.2275
z.permute((-1, 0, 1)).reshape(4, 6) => float32[4,6]@[1,4] 0.28 -0.73 ... -0.2275
x.t().reshape(-1) => float32[12] 1.68 2 ... -0.195
z.transpose(0, 2) => float32[4,3,2]@[1,4,12] 0.28 -1.97 ... -0.2425
x.T => float32[4,3]@[1,4] 1.68 2 ... -0.195
z.mT => float32[2,4,3]@[12,1,4] 0.28 -0.73 ... -2.34
z[:, :1].squeeze() => float32[2,4]@[12,1] 0.28 -2 ... 1.9725
z[:1, :1].squeeze(1) => float32[1,4] 0.28 -2 0.23 1.94
x.unsqueeze(-1) => float32[3,4,1] 1.68 0.85 ... -1.1325
z.flatten(1) => float32[2,12] 0.28 -2 ... -5.3975
z.unflatten(2, (2, -1)) => float32[2,3,2,2] 0.28 -2 ... -5.3975
v.expand(2, -1) => float32[2,4]@[0,1] -1.51 -1.1 ... 0.75
z.movedim(0, 2) => float32[3,4,2]@[4,1,12] 0.28 -1.97 ... 6.715
z.narrow(2, 1, 2) => float32[2,3,2]@[12,4,1] -2 0.23 ... 7.1075
z.select(1, -1) => float32[2,4]@[12,1] -1.56 -1.04 ... 2.7375
z.diagonal(1, 1, 2) => float32[2,3]@[12,5] -2 1.18 0.57 -0.07 1.64 -1.9
x.diagonal(-1) => float32[2]@[5] 2 -1.12
x.unfold(1, 2, 1) => float32[3,3,2]@[4,1,1] 1.68 0.85 ... -3.5675
x.as_strided((2, 2), (1, 2), 3) => float32[2,2]@[1,2] -0.36 -0.15 2 -1.96
x.t().ravel() => float32[12] 1.68 2 ... -0.195
x.split(3, 1) => float32[3,3]@[4,1] 1.68 0.85 ... 0.3175 | float32[3,1]@[4] -0.36 0.65 1.5
x.split([1, 2]) => float32[1,4] 1.68 0.85 -1.9 -0.36 | float32[2,4] 2 -0.15 ... -1.785
z.chunk(3, -1) => float32[2,3,2]@[12,4,1] 0.28 -2 ... -11.985 | float32[2,3,2]@[12,4,1] 0.23 1.94 ... 10.1525
x.tensor_split(3, 1) => float32[3,2]@[4,1] 1.68 0.85 2 -0.15 1.79 -1.12 | float32[3,1]@[4] -1.9 -1.96 -1.5 | float32[3,1]@[4] -0.36 0.65 1.5
x.unbind(1) => float32[3]@[4] 1.68 2 1.79 | float32[3]@[4] 0.85 -0.15 -1.12 | float32[3]@[4] -1.9 -1.96 -1.5 | float32[3]@[4] -0.36 0.65 1.5
torch.cat([x, y, x], 1) => float32[3,12] 1.68 0.85 ... 4.6425
torch.cat([x.t(), y.t()]) => float32[8,3] 1.68 2 ... 1.505
torch.cat([torch.empty(0), x]) => float32[3,4] 1.68 0.85 ... -1.1325
torch.stack([x, y], -1) => float32[3,4,2] 1.68 1.82 ... -9.99
torch.hstack([x, y]) => float32[3,8] 1.68 0.85 ... -0.52
torch.vstack([x, v]) => float32[4,4] 1.68 0.85 ... -4.595
torch.meshgrid(v, x[:, 0], indexing="xy") => float32[3,4]@[0,1] -1.51 -1.1 ... 1.7275 | float32[3,4]@[4,0] 1.68 1.68 ... 25.435
x.repeat(2, 1, 2) => float32[2,3,8] 1.68 0.85 ... 5.405
v.tile((2, 2)) => float32[2,8] -1.51 -1.1 ... -1.735
x.repeat_interleave(2, 0) => float32[6,4] 1.68 0.85 ... 5.8975
v.repeat_interleave(k[0]) => float32[4] -1.51 -1.51 1.8 0.64
z.flip(0, 2) => float32[2,3,4] -0.45 1.99 ... 1.8925
torch.flip(x, dims=[1]) => float32[3,4] -0.36 -1.9 ... 0.5
z.roll((1, -1), (1, 2)) => float32[2,3,4] -1.04 1.83 ... 2.285
x.roll(5) => float32[3,4] 0.65 1.79 ... 3.215
x.tril() => float32[3,4] 1.68 0 ... 1.925
z.triu(1) => float32[2,3,4] 0 -2 ... 3.81
v.diag(1) => float32[5,5] 0 -1.51 ... 3.0375
x.diag() => float32[3] 1.68 -0.15 -1.5
x.diag_embed() => float32[3,4,4] 1.68 0 ... 2.43
torch.block_diag(x, v) => float32[4,8] 1.68 0.85 ... 0.7875
z[1] => float32[3,4] -1.97 -0.07 ... 0.7275
z[:, -1] => float32[2,4]@[12,1] -1.56 -1.04 ... 2.7375
z[..., 1::2] => float32[2,3,2]@[12,4,2] -2 1.94 ... -1.8125
z[None, 0, :, None] => float32[1,3,1,4] 0.28 -2 ... 1.155
z[:, 5:] => float32[2,0,4]
z[[1, 0, 1]] => float32[3,3,4] -1.97 -0.07 ... -0.0399998
z[:, k[0], k[1]] => float32[2,4] -1.56 -2 ... -1.73
z[[0, 1], :, [2, 3]] => float32[2,3] 0.23 1.18 1.83 -0.45 -1.35 -1.9
z[0, :, [1, 2]] => float32[3,2] -2 0.23 -1.75 1.18 -1.04 1.83
z[:, k] => float32[2,2,4,4] -1.56 -1.04 ... -2.94
z[..., [-1, 0]] => float32[2,3,2] 1.94 0.28 ... -9.245
x[m] => float32[7] 1.68 -0.36 ... 6.4425
z[:, m] => float32[2,7] 0.28 1.94 ... -4.4575
x[m[:, 0]] => float32[3,4] 1.68 0.85 ... -1.1325
x[m[:, 0], 1:] => float32[3,3] 0.85 -1.9 ... -5.215
x[k[0, 0]] => float32[4] 1.79 -1.12 -1.5 1.5
x[k[:, :, None], k[:, None, :]] => float32[2,4,4] -1.5 1.79 ... 11.265
x[True] => float32[1,3,4] 1.68 0.85 ... -1.1325
x[range(2)] => float32[2,4] 1.68 0.85 ... -1.73
x[k.int()] => float32[2,4,4] 1.79 -1.12 ... 5.4675
x.gather(0, k) => float32[2,4] 1.79 0.85 ... -0.5375
z.index_select(1, k[0]) => float32[2,4,4] -1.56 -1.04 ... -7.6625
x.take(k) => float32[2,4] -1.9 1.68 ... 3.27
x.take_along_dim(k[:1], 0) => float32[1,4] 1.79 0.85 -1.96 0.65
x.masked_select(m) => float32[7] 1.68 -0.36 ... 6.4425
x.scatter(0, k[:1], y) => float32[3,4] 1.68 -1.06 ... -1.3175
x.scatter(1, k, 2.0) => float32[3,4] 2 2 ... 15.4725
x.scatter_add(0, k, y) => float32[3,4] 2.85 -0.21 ... -3.9025
x.index_add(1, k[0], y, alpha=2) => float32[3,4] -0.44 0.67 ... 6.9725
x.index_copy(0, k[0, :2], y[:2]) => float32[3,4] 1.17 -1.76 ... 0.67
x.index_fill(1, k[0], 3) => float32[3,4] 3 3 ... 33.625
x.index_put((k[0], k[1]), v, accumulate=True) => float32[3,4] 1.68 -0.25 ... 1.47
x.masked_scatter(m, y) => float32[3,4] 1.82 0.85 ... -10.9775
a = x.clone(); a[1] = v; a => float32[3,4] 1.68 0.85 ... -0.545
a = x.clone(); a[:, 1:3] = y[None, :, :2]; a => float32[3,4] 1.68 1.82 ... 3.86
a = x.clone(); a[m] = 0; a => float32[3,4] 0 0.85 ... -6.565
a = x.clone(); a[m] = y[m]; a => float32[3,4] 1.82 0.85 ... 2.315
a = x.clone(); a[[2, 0]] = v; a => float32[3,4] -1.51 -1.1 ... 1.14
a = x.clone(); a[[2, 0], [1, 3]] += v[:2]; a => float32[3,4] 1.68 0.85 ... -4.0175
a = torch.zeros(3, 4); a[0] = v; a[1] += x[2] * y[0]; a => float32[3,4] -1.51 -1.1 ... 13.7293
a = x.clone(); a.t()[1].mul_(y[:, 0]); a => float32[3,4] 1.68 1.547 ... 0.219225
a = x.clone(); b = a[1]; a.mul_(y); b => float32[4] 2.34 0.264 1.4112 1.261
a = x.clone(); a.fill_diagonal_(5); a => float32[3,4] 5 0.85 ... 17.665
a = x * 1; a.copy_(v); a => float32[3,4] -1.51 -1.1 ... 1.7275
a = torch.zeros(3, 4); b = a[1]; a[1, :2] = v[:2]; b => float32[4] -1.51 -1.1 0 0
z.view(5) => RuntimeError: shape '[5]' is invalid for input of size 24
x.t().view(12) => RuntimeError: view size is not compatible with input tensor's size and
x.expand(4, 4) => RuntimeError: The expanded size of the tensor (4) must match the exist
x.size(2) => IndexError: Dimension out of range (expected to be in range of [-2, 1]
x.view(torch.int32) % 97 => int32[3,4] 56 68 ... 678
x.view(torch.uint8).shape => torch.Size([3, 16])
x[:, :3].view(torch.float64) => RuntimeError: self.size(-1) must be divisible by 2 to view Float as Do
x[3] => IndexError: index 3 is out of bounds for dimension 0 with size 3
x[:, [4]] => IndexError: index 4 is out of bounds for dimension
x[0, 0, 0] => IndexError: too many indices for tensor of dimension 2
x[m[0]] => IndexError: The shape of the mask [4] at index 0 does not match the sh
x[x] => IndexError: tensors used as indices must be long, int, byte or bool te
x[1.0] => IndexError: only integers, slices (`:`), ellipsis (`...`), None and lo
x[::-1] => ValueError: step must be greater than zero
x[[0, 1], [0, 1, 2]] => IndexError: shape mismatch: indexing tensors could not be broadcast to
x[[]] => float32[0,4]
x.gather(0, k + 1) => RuntimeError: index 3 is out of bounds for dimension 0 with size 3
x.split([1, 1]) => RuntimeError: split_with_sizes expects split_sizes to sum exactly to 3
torch.cat([x, x.t()]) => RuntimeError: Sizes of tensors must match except in dimension 0. Expec
torch.stack([x, v]) => RuntimeError: stack expects each tensor to be equal size, but got [3,
torch.cat([h, i]) => float16[6,4] 1.67969 0.850098 ... 15.6168
x[0] = y; x => RuntimeError: expand
x[[0]] = h[0]; x => RuntimeError: Index put requires the source and destination dtypes mat
x[1:] = x[:-1].clone(); x => float32[3,4] 1.68 0.85 ... -0.97
i[0] = 2.7; i => int64[3,4] 2 2 ... 32
i[:, 0] = x[:, 0]; i => int64[3,4] 1 -7 ... 30.25
i.nonzero() => int64[11,2]@[1,11] 0 0 ... 38.5
torch.where(m) => int64[7] 0 0 ... 12.75 | int64[7] 0 3 ... 15.5
torch.tensor(2).nonzero() => int64[1,0]
list(v) => float32[] -1.51 | float32[] -1.1 | float32[] 1.8 | float32[] 0.64
len(z), z.dim(), z.numel(), z.stride(), z.stride(-2), z[1].storage_offset(), z.nbytes => (2, 3, 24, (12, 4, 1), 4, 12, 96)
z[1].data_ptr() - z.data_ptr() => 48
x.t().is_contiguous(), x[:1].t().is_contiguous() => (False, True)
x.untyped_storage().nbytes() => 48
v.unsqueeze_(0); v => float32[1,4] -1.51 -1.1 1.8 0.64
x.resize_(2, 2); x => float32[2,2] 1.68 0.85 -1.9 -0.36
x.select_scatter(v, 0, 1), x.slice_scatter(y[:, :2], 1, step=2) => float32[3,4] 1.68 0.85 ... -0.545 | float32[3,4] 1.82 0.85 ... -2.87
torch.empty_permuted((2, 3, 4), (2, 0, 1)).stride() => (3, 1, 6)
x[1].storage().size(), x.storage().nbytes(), torch.empty(0).set_(x.untyped_storage(), 2, (3,), (2,)) => 12 | 48 | float32[3]@[2] -1.9 2 -1.96
x.rot90() => float32[4,3]@[1,4] -0.36 0.65 ... 1.5175
reversed(v) => float32[4] 0.64 1.8 -1.1 -1.51
torch.broadcast_shapes((2, 1), (3,)) => torch.Size([2, 3])
torch.atleast_2d(v) => float32[1,4] -1.51 -1.1 1.8 0.64
torch.cartesian_prod(k[0], k[1]) => int64[16,2] 2 0 ... 36.25
torch.repeat_interleave(k[0]) => int64[4] 0 0 2 3
x.scatter_reduce(0, k, y, "amax", include_self=False) => float32[3,4] 1.17 -1.06 ... -0.54
x.scatter_reduce(0, k, y, "mean") => float32[3,4] 1.425 -0.105 ... -0.83625
x.scatter_reduce(0, k, y, "prod") => float32[3,4] 1.9656 -0.901 ... 12.4699
x.index_add(0, k[0], y[[0, 1, 2, 0], :1]) => RuntimeError
x.index_copy(0, k[0, :2], y[:1]) => IndexError
x.index_copy(0, k[0, :2], y[:2, :1]) => RuntimeError
x.index_copy(0, k[0, :2].int(), y[:2]) => RuntimeError
v.index_copy(0, k[0, :1], x[0, 0]) => float32[4] -1.51 -1.1 1.68 0.64
v.index_fill(0, m[0], 1) => IndexError
x.take(m) => RuntimeError
x.select_scatter(v[:1], 0, 0) => RuntimeError
x.slice_scatter(v, 0, 0, 2) => RuntimeError
x.roll(1, ()) => float32[3,4] 1.5 1.68 ... 0.7925
x.hsplit(3) => RuntimeError
torch.meshgrid(v, i[0]) => RuntimeError
""")
