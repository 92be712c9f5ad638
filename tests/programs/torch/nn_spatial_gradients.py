"""Gradients of convolution, pooling, resizing, contractions and solvers."""

from recorded import check

check(r"""
F.pad(x, (1, 2, -1, 1), value=3), F.pad(z, (2, 1), "reflect"), F.pad(z, (2, 1, 1, 0), "replicate"), F.pad(z, (1, 3), "circular") => float32[3,4] 0 0 ... 11.5 | float32[2,3,4] 8 7.5 ... 212.625
F.conv1d(z, z[..., :2], v[:2], padding=1), F.conv1d(x, y[:, None, :2], groups=3, padding="same", dilation=3) => float32[3,4] 1.365 1.82 ... 0.2925 | float32[3,4] -0.265 -1.22 ... -1.89188 | float32[2,3,4] -2.7675 -1.035 ... -115.852 | float32[4] 12 12.25 0 0
F.conv2d(z[None], z.view(2, 2, 3, 2), stride=(1, 2), padding=(1, 2)), F.conv3d(z[None], z[None, None, :, :2, :3]) => float32[2,3,4] -0.2625 -4.4825 ... -8.77125
F.conv_transpose1d(z, x.view(3, 2, 2), v[:2], stride=3, padding=1, output_padding=2) => float32[3,4] 3.3 -1.11 ... 17.3419 | float32[2,3,4] -0.115 -1.2375 ... 15.0806 | float32[4] 25.5 28.25 0 0
F.conv_transpose2d(z, z.view(2, 2, 3, 2), stride=2, output_padding=1, groups=2, dilation=(1, 2)) => float32[2,3,4] 4.8875 1.4375 ... -61.23
F.unfold(z[None], 2, padding=1, stride=2), F.fold(x.t(), (2, 4), 2) => float32[3,4] 0.5 0.75 ... 17.125 | float32[2,3,4] 1.5 2 ... 33.6875
[F.max_pool1d(z, 2), F.max_pool2d(z, 2, ceil_mode=True), *F.max_pool2d(z, 3, 2, 1, return_indices=True)] => float32[2,3,4] 1.5 0 ... 31.5625
F.avg_pool1d(z, 3, 2, 1, True), F.avg_pool2d(z, 3, 2, 1, True, False), F.avg_pool2d(z, 2, divisor_override=3), F.avg_pool3d(z[None], 2) => float32[2,3,4] 0.520833 0.895833 ... 42.0026
F.adaptive_avg_pool2d(z, (2, 3)), F.adaptive_max_pool1d(z, 3), F.adaptive_avg_pool2d(z, (None, 1)) => float32[2,3,4] 0.75 0.4375 ... 48.5156
F.interpolate(z, 7), F.interpolate(z, scale_factor=1.7, mode="nearest-exact"), F.interpolate(z, 3, mode="area") => float32[2,3,4] 2.75 3.875 ... 140.594
F.interpolate(z, scale_factor=1.6, mode="linear"), F.interpolate(z[None], (5, 3), mode="bilinear", align_corners=True) => float32[2,3,4] 2.04688 2.40625 ... 97.6523
F.interpolate(z[None], scale_factor=2, mode="bicubic"), F.interpolate(z[None, None], 3, mode="trilinear") => float32[2,3,4] 3.5045 5.87108 ... 180.186
F.pixel_shuffle(z.view(4, 2, 3), 2), F.pixel_unshuffle(z.view(3, 2, 4), 2) => float32[2,3,4] 1 2 ... 70.1875
[t.contiguous() for t in (torch.einsum("bij,kj->bki", z, x), torch.einsum("ij,ij", x, y), torch.einsum("i,j", v, x[0]))] => float32[3,4] -7.2475 -0.2475 ... 4.55501 | float32[3,4] 0.84 0.425 ... -0.56625 | float32[2,3,4] 6.92 -2.0025 ... 15.2631 | float32[4] -0.8725 0.0275002 -0.805 3.42
[t.contiguous() for t in (torch.einsum("...ij,...kj", z, x), torch.einsum("bii->i", z[..., :3]), torch.einsum("bij,ij,j->b", [z, x[:1], v]))] => float32[3,4] -2.7814 -1.911 ... 21.6309 | float32[2,3,4] 3.3616 -1.275 ... -15.3968 | float32[4] -8.1648 -0.4165 -9.462 0.2862
torch.tensordot(z, x), torch.tensordot(z, y, ([2], [1])) => float32[3,4] -1.3375 -1.0525 ... 1.12313 | float32[3,4] -10.12 -2.45 ... 9.22938 | float32[2,3,4] 2.8475 -3.425 ... 12.0263
torch.linalg.norm(z), torch.linalg.norm(x, 1), torch.linalg.vector_norm(z, 3, (0, 2)), torch.linalg.matrix_norm(z, -torch.inf) => float32[3,4] 0.5 0 ... 1.375 | float32[2,3,4] 0.524194 -0.847283 ... -3.26844
a = z[..., :3] + 3 * torch.eye(3).flip(0); torch.linalg.det(a), torch.linalg.inv(a).contiguous(), torch.linalg.solve(a, v[:3]).contiguous() => float32[2,3,4] 2.99896 2.26398 ... -50.0448 | float32[4] -0.15819 0.639836 1.68774 0
torch.linalg.solve_triangular(x[:, :3], z, upper=True).contiguous(), torch.linalg.solve_triangular(x[:, :3], y.t(), upper=False, left=False, unitriangular=True).contiguous() => float32[3,4] 4.53006 -6.84616 ... -80.9268 | float32[3,4] 0.5 1.25 ... -16.9337 | float32[2,3,4] 0.297619 0.446429 ... -29.6106
torch.special.expit(x), torch.special.ndtr(x), torch.special.entr(p), torch.special.xlog1py(x, p) => float32[3,4] 0.400904 0.639301 ... 14.7937 | float32[3,4] 0.103426 0.308444 ... -9.29405
""", differentiate=True)
