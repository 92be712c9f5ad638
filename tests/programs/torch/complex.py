"""Complex tensors, as rotary embeddings use them."""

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
""")
