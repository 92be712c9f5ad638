import math

import torch
from torch.testing import assert_close

torch.manual_seed(0)
for size in (1, 6, 67, 192):
    x = torch.randn(2, size, dtype=torch.float64)
    steps = torch.arange(size, dtype=torch.float64)
    spectrum = (x + 0j) @ torch.exp(-2j * math.pi / size * steps[:, None] * steps)
    assert_close(torch.fft.fft(x), spectrum)
    assert_close(torch.fft.rfft(x.T, dim=0, norm="forward"), spectrum[:, : size // 2 + 1].transpose(0, 1) / size)
    assert_close(torch.fft.ifft(spectrum).real, x)
    assert_close(torch.fft.irfft(torch.fft.rfft(x, norm="ortho"), size, norm="ortho"), x)

# A causal convolution, and its gradient.
signal, taps = torch.randn(3, 10, requires_grad=True), torch.randn(10)
mixed = torch.fft.irfft(torch.fft.rfft(signal, 20) * torch.fft.rfft(taps, 20))[:, :10]
direct = torch.conv1d(signal[:, None], taps.flip(0)[None, None], padding=9)[:, 0, :10]
assert_close(mixed, direct)
assert_close(*[torch.autograd.grad(y.square().sum(), signal)[0] for y in (mixed, direct)], rtol=1e-4, atol=1e-4)

image = torch.randn(2, 4, 6)
assert_close(torch.fft.fft2(image), torch.fft.fft(torch.fft.fft(image), dim=1))
assert_close(torch.fft.irfftn(torch.fft.rfftn(image)), image)

z = torch.tensor([1.0, 2.0]) * 1j + 1
assert z.tolist() == [1 + 1j, 1 + 2j] and (1 / z)[0].item() == 0.5 - 0.5j
assert torch.imag(2j - z.real).tolist() == [2, 2] and torch.real(z / 1j).tolist() == [1, 2]
print("ok")
