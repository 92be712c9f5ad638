"""Making, indexing and reshaping arrays, and sharing them with torch."""

from transcript import show

show("""
np.zeros((2, 1)), np.ones(2, int), np.full((2,), 7), np.full(2, 1.5, "f4"), np.zeros_like(x[0]), np.ones_like(i[0], "u1"), np.empty((0, 3))
np.arange(4), np.arange(1, 2, 0.25), np.arange(5, 0, -2, dtype=np.int32), np.arange(0.0), np.linspace(0, 1, 5), np.linspace(0, 1, 4, False), np.logspace(0, 2, 3)
np.eye(2, 3, 1), np.tri(2, dtype=int), np.meshgrid([1, 2], [3.0, 4, 5]), np.fromfunction(lambda a, b: a + b, (2, 2)), np.frombuffer(b"abcd", "u1")
z.shape, z.strides, z.T.strides, z.ndim, z.size, z.nbytes, len(z), z.flags["C_CONTIGUOUS"], z.T.flags.c_contiguous, np.asfortranarray(z).strides
z[1, 2, 3], z[1, :, ::2], z[..., -1], z[None, 0, 0], z[0, 0, 0, ...]
z[0, ::-1, ::-2], z[0, 0, 2::-1], z[0, 0, 0:2:-1], z[::-1, [0, 2], 1], z[..., ::-1][0, 0]
z[0, :, [1, 2]], z[[0, 1], :, [1, 2]], z[:, [[0], [1]], [1, 2]].shape, z[z % 7 == 0], i[:, np.array([1, 0], np.uint8)], i[[]]
z[2]
z[0, 0, 0, 0]
z[np.array([0.5])]
v = z[0, 1]; v[:] = -1; z[0]
a = np.arange(6); a[1:] = a[:-1]; a[::-2] = [7, 8, 9]; a
i[i < 0] = 0; i[:, [0, 1]] += 10; i[0, 0] = 2.9; i
i[0] = [1, 2]; i
s = z[0, 0, 1]; z[...] = 0; s, [row for row in i], list(i[0]), 9 in i, i.flat[5], i.item(3)
i.shape = (4, 2); i.T.reshape(2, -1), i.reshape(2, 4, order="F"), i.ravel(), i.flatten("F")
i.reshape(3, 3)
z.transpose(1, 0, 2).shape, np.moveaxis(z, 0, -1).shape, z.swapaxes(0, 2).shape, np.expand_dims(i, (0, -1)).shape, z[:1, :1].squeeze().shape
np.concatenate([i, x], 1), np.stack([i[0], i[1]], -1), np.hstack([[1], [2, 3]]), np.vstack([[1], [2]]), np.append(i, 4), np.delete(i, 1, 1)
np.concatenate([i, z])
np.split(i, 2, 1), np.array_split(np.arange(5), 2), np.split(np.arange(5), [1, 3])
np.tile([1, 2], (2, 2)), np.repeat([1, 2], [2, 1]), i.repeat(2, 0).shape, np.roll(i, 1), np.roll(i, -1, 1), np.flip(i), np.broadcast_to([1, 2], (2, 2))
[np.pad([1, 2, 3], (2, 4), mode) for mode in ("constant", "edge", "wrap", "reflect", "symmetric")], np.pad(i, ((0, 1), (1, 0)), constant_values=8)
np.diag([1, 2]), np.diag(i, 1), np.tril(i), np.triu(i, 1), np.triu_indices(3, 1), list(np.ndindex(1, 2))
np.where(x > 1, x, 0), np.where(i > 4), np.argwhere(i < 0), np.take(i, [1, 6]), np.take_along_axis(x, x.argsort(1), 1), np.unravel_index(7, (2, 4))
np.sort(i), np.sort(i, None), np.argsort(x, 0), np.searchsorted([1, 3, 5], [3, 4], "right"), np.unique(i, True, True, True), np.isin(i, [2, 3])
t = torch.zeros(3); a = t.numpy(); a[1] = 5; t[2] = 7; a, t
t = torch.from_numpy(i); t[0, 0] = 100; i[0], t.dtype, torch.tensor(x).dtype, torch.tensor([i[0], i[1]]).shape, torch.as_tensor(i.T).stride()
np.array(torch.arange(3)), np.sum(np.asarray(torch.ones(2))), np.allclose(torch.ones(2), 1), torch.ones(2) * np.float32(2), torch.zeros(np.int64(2)), torch.tensor(np.float64(1))
torch.ones(2, dtype=torch.bfloat16).numpy()
np.shares_memory(z, z.T), np.shares_memory(z[0], z[1]), np.shares_memory(z, z.copy()), np.asarray(z) is z
np.unique([np.nan, 1, np.nan], True, True, True), np.isin(np.array([0.1], "f4"), 0.1), np.searchsorted(np.array([0.1], "f4"), 0.1, "right")
np.searchsorted([1, 2], 1, "rigth")
np.roll(i, 1, (0, 1)), np.roll(i, (1, 2)), np.tril([1, 2]), np.triu([1, 2], 1)
np.fill_diagonal(z[:, :2, :2], -1); z[:, :2, :2]
np.unravel_index(8, (2, 4))
np.copyto(i, x); i
""")
