"""Gradients of element-wise operations."""

from recorded import check

check(r"""
x.abs() => float32[3,4] 0.5 0.75 ... -6.0625
x.neg() => float32[3,4] -0.5 -0.75 ... -18.3125
x.floor() => float32[3,4] 0 0 ... 0
x.ceil() => float32[3,4] 0 0 ... 0
x.trunc() => float32[3,4] 0 0 ... 0
x.round() => float32[3,4] 0 0 ... 0
x.sin() => float32[3,4] -0.0544933 0.494987 ... 2.83909
x.cos() => float32[3,4] -0.497022 -0.56346 ... 2.45219
x.tan() => float32[3,4] 42.0943 1.72185 ... 857.083
x.tanh() => float32[3,4] 0.0648846 0.391817 ... 6.51145
x.sinh() => float32[3,4] 1.38798 1.03765 ... 45.2975
x.cosh() => float32[3,4] 1.2948 0.717087 ... -6.96892
x.asinh() => float32[3,4] 0.255742 0.571454 ... 11.6098
x.atan() => float32[3,4] 0.130808 0.435414 ... 8.1896
x.exp() => float32[3,4] 2.68278 1.75474 ... 38.3285
x.exp2() => float32[3,4] 1.11052 0.937049 ... 17.885
x.expm1() => float32[3,4] 2.68278 1.75474 ... 38.3285
x.erf() => float32[3,4] 0.0335484 0.410902 ... 6.41233
x.erfc() => float32[3,4] -0.0335484 -0.410902 ... -6.41233
x.sigmoid() => float32[3,4] 0.0662082 0.15733 ... 2.95239
x.sign() => float32[3,4] 0 0 ... 0
x.square() => float32[3,4] 1.68 1.275 ... -8.56625
x.reciprocal() => float32[3,4] -0.177154 -1.03806 ... -154.174
x.relu() => float32[3,4] 0.5 0.75 ... 6.125
x.frac() => float32[3,4] 0.5 0.75 ... 18.3125
x.sinc() => float32[3,4] 0.207084 -0.936192 ... 1.80885
x.deg2rad() => float32[3,4] 0.00872665 0.01309 ... 0.319613
torch.sqrt(p) => float32[3,4] 0.284532 0.565334 ... 13.3017
torch.rsqrt(p) => float32[3,4] -0.368565 -1.28485 ... -41.3542
torch.log(p) => float32[3,4] 0.647668 1.70455 ... 43.9893
torch.log2(p) => float32[3,4] 0.934388 2.45914 ... 63.4631
torch.log10(p) => float32[3,4] 0.281279 0.740275 ... 19.1043
torch.log1p(p) => float32[3,4] 0.282167 0.520833 ... 11.655
torch.asin(p) => float32[3,4] 0.78663 0.835191 ... 29.1864
torch.acos(p) => float32[3,4] -0.78663 -0.835191 ... -29.1864
torch.atanh(p) => float32[3,4] 1.23757 0.93006 ... 50.9813
torch.erfinv(p) => float32[3,4] 0.916419 0.78772 ... 36.2194
torch.logit(p) => float32[3,4] 2.84065 3.04383 ... 134.297
torch.add(x, v) => float32[3,4] 0.5 0.75 ... 18.3125 | float32[4] 2.75 3.5 4.25 3.25
torch.sub(x, v) => float32[3,4] 0.5 0.75 ... 18.3125 | float32[4] -2.75 -3.5 -4.25 -3.25
torch.mul(x, v) => float32[3,4] -0.755 -0.825 ... 4.70062 | float32[4] 5.1825 -0.745 -7.695 2.125
torch.div(x, v) => float32[3,4] -0.331126 -0.681818 ... 3.7608 | float32[4] -2.27293 0.615702 2.375 -5.18799
torch.remainder(x, v) => float32[3,4] 0.5 0.75 ... 18.3125 | float32[4] 5.5 -0.25 7.25 -2.25
torch.fmod(x, v) => float32[3,4] 0.5 0.75 ... 18.3125 | float32[4] 2.75 -1 3 -3.5
torch.maximum(x, v) => float32[3,4] 0.5 0.75 ... 9.1875 | float32[4] 0 1 4.25 1.25
torch.minimum(x, v) => float32[3,4] 0 0 ... 9.125 | float32[4] 2.75 2.5 0 2
torch.fmax(x, v) => float32[3,4] 0.5 0.75 ... 9.1875 | float32[4] 0 1 4.25 1.25
torch.fmin(x, v) => float32[3,4] 0 0 ... 9.125 | float32[4] 2.75 2.5 0 2
torch.atan2(x, v) => float32[3,4] -0.147967 -0.426908 ... 0.110449 | float32[4] -0.887119 0.33757 1.17245 -0.402
torch.hypot(x, v) => float32[3,4] 0.371867 0.458586 ... -1.56248 | float32[4] -1.72166 -3.02812 3.00083 2.02893
torch.copysign(x, v) => float32[3,4] -0.5 -0.75 ... -5.1875 | float32[4] 0 0 0 0
torch.logaddexp(x, v) => float32[3,4] 0.480228 0.656585 ... 8.4607 | float32[4] 0.0899938 1.08646 4.1359 1.60858
torch.logaddexp2(x, v) => float32[3,4] 0.450623 0.595798 ... 8.35314 | float32[4] 0.239549 1.25456 3.92586 1.61532
torch.rsub(x, v) => float32[3,4] -0.5 -0.75 ... -18.3125 | float32[4] 2.75 3.5 4.25 3.25
(p + 1).acosh() => float32[3,4] 0.341794 0.723836 ... 16.8321
x ** 2 => float32[3,4] 1.68 1.275 ... -8.56625
x ** 3 => float32[3,4] 4.2336 1.62563 ... 123.301
p ** 0.5 => float32[3,4] 0.284532 0.565334 ... 13.3017
p ** -0.5 => float32[3,4] -0.368565 -1.28485 ... -41.3542
p ** -1.3 => float32[3,4] -1.17867 -6.44263 ... -360.491
p ** y => float32[3,4] -0.0807883 -1.47006 ... -146.633 | float32[3,4] 0.736017 -4.31375 ... -860.688
2 ** x => float32[3,4] 1.11052 0.937049 ... 17.885
x ** 0 => float32[3,4] 0 0 ... 0
3 - x => float32[3,4] -0.5 -0.75 ... -18.3125
3 / x => float32[3,4] -0.531463 -3.11419 ... -462.523
x % 0.7 => float32[3,4] 0.5 0.75 ... 18.3125
x.add(y, alpha=2) => float32[3,4] 0.5 0.75 ... 18.3125 | float32[3,4] 1 1.5 ... 36.625
x.sub(y, alpha=0.5) => float32[3,4] 0.5 0.75 ... 18.3125 | float32[3,4] -0.25 -0.375 ... -9.15625
x.clamp(-1, 0.5) => float32[3,4] 0 0 ... 4.625
x.clamp(min=y) => float32[3,4] 0 0.75 ... 7.4375 | float32[3,4] 0.5 0 ... 10.875
x.clamp(y, v) => float32[3,4] 0 0 ... 1 | float32[3,4] 0 0 ... 6.5625 | float32[4] 2.75 2.5 0 3.25
x.clip(max=0) => float32[3,4] 0 0 ... 12.1875
torch.where(m, x, v) => float32[3,4] 0.5 0 ... 8.6875 | float32[4] 0 3.5 3 0
torch.where(m, 1.5, y) => float32[3,4] 0 0.75 ... 9.625
x.where(m, y) => float32[3,4] 0.5 0 ... 8.6875 | float32[3,4] 0 0.75 ... 9.625
x.masked_fill(m, -3) => float32[3,4] 0 0.75 ... 9.625
x.lerp(y, 0.3) => float32[3,4] 0.35 0.525 ... 12.8187 | float32[3,4] 0.15 0.225 ... 5.49375
x.lerp(y, p) => float32[3,4] 0.114 0.42 ... 6.814 | float32[3,4] 0.386 0.33 ... 11.4985 | float32[3,4] 0.0700001 -1.4325 ... 2.63312
x.addcmul(y, v, value=2) => float32[3,4] 0.5 0.75 ... 18.3125 | float32[3,4] -1.51 -1.65 ... 9.40125 | float32[4] 5.66 -11.75 -5.23 11.35
x.addcdiv(y, p) => float32[3,4] 0.5 0.75 ... 18.3125 | float32[3,4] 0.647668 1.70455 ... 43.9893 | float32[3,4] -1.52689 4.1064 ... 170.036
torch.xlogy(x, p) => float32[3,4] -0.129385 -0.615735 ... -11.555 | float32[3,4] 1.08808 1.44886 ... -8.50909
x.div(y, rounding_mode="trunc") => float32[3,4] 0 0 ... 0 | float32[3,4] 0 0 ... 0
x.div(y, rounding_mode="floor") => float32[3,4] 0 0 ... 0 | float32[3,4] 0 0 ... 0
x.nan_to_num() => float32[3,4] 0.5 0.75 ... 18.3125
x.half() * y => float32[3,4] 0.910156 -0.794922 ... -1.64917 | float32[3,4] 0.839844 0.637573 ... -4.28374
x.double().sin() => float32[3,4] -0.0544933 0.494987 ... 2.83909
(x.bfloat16() * 3).float() => float32[3,4] 1.5 2.25 ... 54.9375
a = x * 1; a.mul_(y); a => float32[3,4] 0.91 -0.795 ... -1.65 | float32[3,4] 0.84 0.6375 ... -4.28313
a = x * 1; a.sigmoid_(); a => float32[3,4] 0.0662082 0.15733 ... 2.95239
a = x * 1; a += v; a /= y; a => float32[3,4] 0.274725 -0.707547 ... 3.2251 | float32[3,4] -0.0256611 0.166874 ... -7.68559 | float32[4] 4.96587 -2.20187 0.743727 1.89515
a = x.exp(); a += 1; a => RuntimeError: one of the variables needed for gradient computation has
a = x * 1; b = a + 1; a.zero_(); a, b => float32[3,4] 0.5 0.75 ... 18.3125
x.add_(1) => RuntimeError: a leaf Variable that requires grad is being used in an i
x[0].zero_() => RuntimeError: a view of a leaf Variable that requires grad is being us
x.detach() * y => float32[3,4] 0.84 0.6375 ... -4.28313
torch.autograd.grad((x.sin() * y).exp().sum(), x, create_graph=True) => float32[3,4] -5.40263 0.434882 ... -38.49 | float32[3,4] -0.934603 0.0454579 ... 2.7914
torch.autograd.grad((x @ y.t()).softmax(1)[:, 0].sum(), (x, y), create_graph=True) => float32[3,4] -0.00212804 -0.000464514 ... -0.749881 | float32[3,4] 0.0526399 0.520307 ... -1.08191
torch.xlogy(v - v.detach(), torch.tensor([2, 0, -1, 0.5])), torch.special.xlog1py(x[0] - x[0].detach(), torch.tensor([2, -1, -2, 0.5])) => float32[3,4] 0.549306 0 ... 0.908192 | float32[4] 0.346574 0 0 -0.866434
(v - v.detach() + torch.tensor([0, 0.5, 1, 2])).clamp(0, 1), (x - x.detach()).clamp(min=0), (y - y.detach()).clamp(max=0) => float32[3,4] 0 0 ... 0 | float32[3,4] 0 0 ... 0 | float32[4] 0 0.75 0 0
x.clamp(min=y - y.detach() + x.detach()) => float32[3,4] 0.25 0.375 ... 9.15625 | float32[3,4] 0.25 0.375 ... 9.15625
a, b, c = (t[0] - t[0].detach() for t in (x, y, p)); (a + torch.tensor([0, 1, 1, 0])).clamp(b + torch.tensor([0, 0, 1, 1]), c + 1) => float32[3,4] 0.25 0.375 ... 1.40625 | float32[3,4] 0.25 0 ... 1.6875 | float32[3,4] 0 0.375 ... 0.28125
torch.fmax(x, y - y.detach() + x.detach()), torch.fmin(v, p[0] - p[0].detach() + v.detach()) => float32[3,4] 0.25 0.375 ... 9.15625 | float32[3,4] 0.25 0.375 ... 9.15625 | float32[4] 0.25 0.375 0.5 0.625 | float32[3,4] 0.25 0.375 ... 1.6875
torch.atan2(x - x.detach(), y - y.detach()) => float32[3,4] 0 0 ... 0 | float32[3,4] -0 -0 ... 0
torch.ldexp(x, i) => float32[3,4] 4 0.00585938 ... 677.29
""", differentiate=True)
