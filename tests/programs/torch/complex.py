"""Complex tensors, as rotary embeddings and Fourier transforms use them."""

from recorded import check

check(r"""
torch.view_as_real(torch.polar(p, x)) => float32[3,4,2] -0.0841377 0.767401 ... -0.608761
c = torch.view_as_complex(z.view(2, 3, 2, 2)); c.shape, c.dtype, c.stride(), c.is_complex(), torch.is_tensor(c) => (torch.Size([2, 3, 2]), torch.complex64, (6, 2, 1), True, True)
c = torch.view_as_complex(z.view(2, 3, 2, 2)); torch.view_as_real(c * torch.polar(p, x)[:, :2].unsqueeze(0)).flatten(2) => float32[2,3,4] 1.51124 0.383148 ... -4.70137
c = torch.complex(x, y); (2 * c + v - c.conj()).real, (x * c / (c + 1)).imag, c.abs(), torch.exp(c).angle() => float32[3,4]@[8,2] 0.17 -0.25 ... 0.594999 | float32[3,4]@[8,2] 0.291344 -0.198192 ... 2.54793 | float32[3,4] 2.47685 1.35871 ... 27.5668 | float32[3,4] 1.82 -1.06 ... 0.015
torch.view_as_real(torch.complex(x, y).transpose(0, 1).reshape(2, 6)[1:].sum(-1)) => float32[1,2] -3.57 3.35
torch.view_as_real(torch.randn(20, dtype=torch.complex64)), torch.rand(2, dtype=torch.complex64).imag => float32[20,2] 1.30272 0.366909 ... -5.54613 | float32[2]@[2] 0.180466 0.973162
torch.view_as_real(torch.ones_like(torch.complex(x, y))) => float32[3,4,2] 1 0 ... 14.5
x.requires_grad_(); (torch.complex(x, y) * torch.complex(y, x)).abs().sum().backward(); x.grad => float32[3,4] 3.36 1.7 ... -2.265
torch.complex(v, v.flip(0)).__repr__() => 'tensor([-1.5100+0.6400j, -1.1000+1.8000j,  1.8000-1.1000j,  0.6400-1.5100j])'
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; w = c; c *= 2; c += x; c -= 1j; c /= d; c **= 2; R(w) => float32[3,4,2] 8.17314 1.34148 ... -122.894
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; c[0] += 1; c[k[0, :2]] *= d[0]; c.mul_(c); R(c) => float32[3,4,2] -16.9004 37.3742 ... 79.0487
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; c.chunk(2, 1)[1].zero_(); c.narrow(0, 1, 1).mul_(1j); c.movedim(0, 1)[0].neg_(); c[None].squeeze(0)[2] = 5; R(c) => float32[3,4,2] -1.68 -1.82 ... 24.4225
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; x.requires_grad_(); c = torch.complex(x, y); c *= 1 + 2j; a, b = c.split(2, 1); (a * b).abs().sum().backward(); x.grad => float32[3,4] 8.31585 4.70361 ... -13.0208
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; x.requires_grad_(); c = torch.complex(x, y).expand(2, 3, 4); c.unbind(0)[1].diagonal().real.sum().backward(); x.grad => float32[3,4] 1 0 ... 3.5
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; R(c.H.resolve_conj().contiguous()), R(c.mH.resolve_conj().contiguous()), R(c.t()) => float32[4,3,2] 1.68 -1.82 ... 1.69 | float32[4,3,2] 1.68 -1.82 ... 1.69 | float32[4,3,2]@[2,8,1] 1.68 1.82 ... 1.895
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; R(c / (d * 1e30) * 1e30), R(1 / c), R(c**3), R(c**d), R(c.sqrt()), R(c.log()), c.norm() => float32[3,4,2] 1.14181 0.515671 ... 14.0536 | float32[3,4,2] 0.273848 -0.296668 ... -0.118306 | float32[3,4,2] -11.9529 9.38173 ... -2.76431 | float32[3,4,2] -1.6268 2.22379 ... -5.53309 | float32[3,4,2] 1.44167 0.63121 ... 4.67765 | float32[3,4,2] 0.906989 0.825377 ... -2.34003 | float32[] 7.07623
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; R(torch.cat([c, x], -1)), R(torch.stack([c, d], 1)), R(torch.where(m, c, 2j)), R(c.roll(1, 0)), R(torch.sum(c, axis=1)) => float32[3,8,2] 1.68 1.82 ... 2.29 | float32[3,2,4,2] 1.68 1.82 ... 9.0885 | float32[3,4,2] 1.68 1.82 ... 25.425 | float32[3,4,2] 1.79 0.22 ... -4.9775 | float32[3,2] 0.27 0.67 0.54 0.63 0.67 0.44
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; c.view(torch.float32), R(x.cfloat()), R(x.type(torch.complex128)), R(c.type_as(d).view_as(x)) => float32[3,8] 1.68 1.82 ... -9.99 | float32[3,4,2] 1.68 0 ... -5.4375 | float64[3,4,2] 1.68 0 ... -5.4375 | float32[3,4,2] 1.68 1.82 ... -9.99
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; torch.allclose(c, c + 1e-9), torch.allclose(c, d), torch.equal(c, c.clone()), bool(c[0, 0]), bool(c[0, 0] * 0) => (True, False, True, True, False)
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; big = torch.complex(x * 1e4, y * 0); torch.testing.assert_close(big + 1e-4j, big) => None
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; torch.testing.assert_close(c + (0.8 + 0.8j), c, atol=1, rtol=0) => AssertionError: Tensor-likes are not close!
c, d, R = torch.complex(x, y), torch.complex(y, p), torch.view_as_real; R(torch.fft.fftshift(c)), torch.fft.ifftshift(x, 0), torch.fft.fftfreq(5, 0.5), torch.fft.rfftfreq(4) => float32[3,4,2] -1.5 0.3 ... 12.4025 | float32[3,4] 2 -0.15 ... -2.59 | float32[5] 0 0.4 0.8 -0.8 -0.4 | float32[3] 0 0.25 0.5
""")
