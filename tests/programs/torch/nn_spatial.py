"""Convolution, pooling, resizing, contractions and solvers."""

from recorded import check

check(r"""
F.pad(x, (1, 2, -1, 1), value=3), F.pad(z, (2, 1), "reflect"), F.pad(z, (2, 1, 1, 0), "replicate"), F.pad(z, (1, 3), "circular") => float32[3,7] 3 2 ... 52.2225 | float32[2,3,7] 0.23 -2 ... 19.685 | float32[2,4,7] 0.28 0.28 ... -3.8175 | float32[2,3,8] 1.94 0.28 ... -3.1
F.conv1d(z, z[..., :2], v[:2], padding=1), F.conv1d(x, y[:, None, :2], groups=3, padding="same", dilation=3) => float32[2,2,5] 0.8299 9.679 ... -49.7662 | float32[3,4] 2.014 3.4392 ... 5.4215
F.conv2d(z[None], z.view(2, 2, 3, 2), stride=(1, 2), padding=(1, 2)), F.conv3d(z[None], z[None, None, :, :2, :3]) => float32[1,2,3,4] 0 0.0154996 ... -1.00363 | float32[1,1,2,2] 24.0539 -2.9844 20.9689 -14.4045
F.conv_transpose1d(z, x.view(3, 2, 2), v[:2], stride=3, padding=1, output_padding=2) => float32[2,2,11] 0.5847 -1.51 ... -50.6916
F.conv_transpose2d(z, z.view(2, 2, 3, 2), stride=2, output_padding=1, groups=2, dilation=(1, 2)) => float32[4,8,10] 0.0784 0 ... 2.4224
F.unfold(z[None], 2, padding=1, stride=2), F.fold(x.t(), (2, 4), 2) => float32[1,8,6] 0 0 ... -3.165 | float32[1,2,4] 1.68 2.85 ... -4.6425
[F.max_pool1d(z, 2), F.max_pool2d(z, 2, ceil_mode=True), *F.max_pool2d(z, 3, 2, 1, return_indices=True)] => float32[2,3,2] 0.28 1.94 ... 10.8875 | float32[2,2,2] 0.28 1.94 ... 11.505 | float32[2,2,2] 0.28 1.94 ... 12.23 | int64[2,2,2] 0 3 ... 52.25
F.avg_pool1d(z, 3, 2, 1, True), F.avg_pool2d(z, 3, 2, 1, True, False), F.avg_pool2d(z, 2, divisor_override=3), F.avg_pool3d(z[None], 2) => float32[2,3,3] -0.573333 0.0566667 ... -1.255 | float32[2,2,3] -1.05 0.175 ... -2.09667 | float32[2,1,2] -1.4 1.6 -0.996667 0.61 | float32[1,1,1,2] -0.89875 0.82875
F.adaptive_avg_pool2d(z, (2, 3)), F.adaptive_max_pool1d(z, 3), F.adaptive_avg_pool2d(z, (None, 1)) => float32[2,2,3] -1.05 -0.585 ... 1.51 | float32[2,3,3] 0.28 0.23 ... 20.9875 | float32[2,3,1] 0.1125 0.0375 -0.05 -0.125 -0.165 -0.165
F.interpolate(z, 7), F.interpolate(z, scale_factor=1.7, mode="nearest-exact"), F.interpolate(z, 3, mode="area") => float32[2,3,7] 0.28 0.28 ... 11.61 | float32[2,3,6] 0.28 0.28 ... -1.49 | float32[2,3,3] -0.86 -0.885 ... 2.71375
F.interpolate(z, scale_factor=1.6, mode="linear"), F.interpolate(z[None], (5, 3), mode="bilinear", align_corners=True) => float32[2,3,6] 0.28 -0.7175 ... -1.21047 | float32[1,2,5,3] 0.28 -0.885 ... -9.92187
F.interpolate(z[None], scale_factor=2, mode="bicubic"), F.interpolate(z[None, None], 3, mode="trilinear") => float32[1,2,6,8] 0.641008 -0.23595 ... -8.26662 | float32[1,1,3,3,3] -0.1 -0.885 ... -4.35584
F.pixel_shuffle(z.view(4, 2, 3), 2), F.pixel_unshuffle(z.view(3, 2, 4), 2) => float32[1,4,6] 0.28 1.18 ... -6.505 | float32[12,1,2] 0.28 0.23 ... -4.285
[t.contiguous() for t in (torch.einsum("bij,kj->bki", z, x), torch.einsum("ij,ij", x, y), torch.einsum("i,j", v, x[0]))] => float32[2,3,3] -2.365 -5.4779 ... -89.9757 | float32[] 14.916 | float32[4,4] -2.5368 -1.2835 ... 2.02702
[t.contiguous() for t in (torch.einsum("...ij,...kj", z, x), torch.einsum("bii->i", z[..., :3]), torch.einsum("bij,ij,j->b", [z, x[:1], v]))] => float32[2,3,3] -2.365 1.6702 ... -97.9313 | float32[3] -1.69 -0.82 2.68 | float32[2] -2.41557 -3.80487
torch.tensordot(z, x), torch.tensordot(z, y, ([2], [1])) => float32[2] -8.4504 -23.2952 | float32[2,3,3] 5.1055 7.4456 ... -40.9184
torch.linalg.norm(z), torch.linalg.norm(x, 1), torch.linalg.vector_norm(z, 3, (0, 2)), torch.linalg.matrix_norm(z, -torch.inf) => float32[] 6.92481 | float32[] 5.47 | float32[3] 3.13979 2.91465 2.94709 | float32[2] 4.45 4.48
a = z[..., :3] + 3 * torch.eye(3).flip(0); torch.linalg.det(a), torch.linalg.inv(a).contiguous(), torch.linalg.solve(a, v[:3]).contiguous() => float32[2] -8.44787 -50.7559 | float32[2,3,3] -0.416046 -0.0356067 ... 2.81496 | float32[2,3] 2.03052 0.576389 -0.286615 0.899928 0.127871 0.0544707
torch.linalg.solve_triangular(x[:, :3], z, upper=True).contiguous(), torch.linalg.solve_triangular(x[:, :3], y.t(), upper=False, left=False, unitriangular=True).contiguous() => float32[2,3,4] 5.75611 -1.72542 ... -7.62184 | float32[4,3] -1.4066 1.4164 ... -0.540599
torch.special.expit(x), torch.special.ndtr(x), torch.special.entr(p), torch.special.xlog1py(x, p) => float32[3,4] 0.842905 0.700567 ... 6.63992 | float32[3,4] 0.953521 0.802337 ... 6.55124 | float32[3,4] 0.199771 0.361231 ... 3.12865 | float32[3,4] 0.961143 0.309947 ... -0.550126
nn.grad.conv1d_weight(z, (2, 3, 2), z[:, :2, :3], stride=2, padding=1), nn.grad.conv1d_input(z.shape, z[..., :2], z[:, :2, :3]), x[:, :3].inverse().contiguous() => float32[2,3,2] 3.5556 3.36 ... 22.7461 | float32[2,3,4] 1.5165 2.3786 ... 24.198 | float32[3,3] -522.042 901.689 ... -1136.96
F.conv1d(z, z[:, :2]) => RuntimeError
F.max_pool1d(z, 5) => RuntimeError
F.pad(z, (4, 0), "reflect") => RuntimeError
torch.einsum("ij,jk", x, y) => RuntimeError
torch.einsum("ij->k", x) => RuntimeError
""")
