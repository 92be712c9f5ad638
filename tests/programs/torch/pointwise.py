"""Element-wise operations."""

from recorded import check

check(r"""
x.abs() => float32[3,4] 1.68 0.85 ... 17.9225
x.neg() => float32[3,4] -1.68 -0.85 ... 1.1325
x.floor() => float32[3,4] 1 0 ... -7.75
x.ceil() => float32[3,4] 2 1 ... 4.5
x.trunc() => float32[3,4] 1 0 ... 0.5
x.round() => float32[3,4] 2 1 ... 0.25
x.sin() => float32[3,4] 0.994043 0.75128 ... -0.690235
x.cos() => float32[3,4] -0.108987 0.659983 ... 2.49946
x.tan() => float32[3,4] -9.12078 1.13833 ... -1.44252
x.tanh() => float32[3,4] 0.932862 0.691069 ... -0.725836
x.sinh() => float32[3,4] 2.58959 0.956116 ... -1.80289
x.cosh() => float32[3,4] 2.77596 1.38353 ... 32.9112
x.asinh() => float32[3,4] 1.29064 0.771237 ... -0.912587
x.atan() => float32[3,4] 1.03389 0.704494 ... -0.78288
x.exp() => float32[3,4] 5.36556 2.33965 ... 31.1083
x.exp2() => float32[3,4] 3.20428 1.8025 ... 20.81
x.expm1() => float32[3,4] 4.36556 1.33965 ... 17.3583
x.erf() => float32[3,4] 0.982493 0.770668 ... -0.782834
x.erfc() => float32[3,4] 0.0175072 0.229332 ... 14.5328
x.sigmoid() => float32[3,4] 0.842905 0.700567 ... 6.63992
x.sign() => float32[3,4] 1 1 ... -2.75
x.square() => float32[3,4] 2.8224 0.7225 ... 29.5039
x.reciprocal() => float32[3,4] 0.595238 1.17647 ... -14.2936
x.relu() => float32[3,4] 1.68 0.85 ... 8.395
x.frac() => float32[3,4] 0.68 0.85 ... -1.6325
x.sinc() => float32[3,4] -0.159975 0.170011 ... 2.08927
x.deg2rad() => float32[3,4] 0.0293215 0.0148353 ... -0.0197659
torch.sqrt(p) => float32[3,4] 0.878635 0.663325 ... 10.5037
torch.rsqrt(p) => float32[3,4] 1.13813 1.50756 ... 19.6933
torch.log(p) => float32[3,4] -0.258771 -0.820981 ... -8.5165
torch.log2(p) => float32[3,4] -0.373327 -1.18442 ... -12.2867
torch.log10(p) => float32[3,4] -0.112383 -0.356547 ... -3.69867
torch.log1p(p) => float32[3,4] 0.572109 0.364643 ... 6.43975
torch.asin(p) => float32[3,4] 0.881982 0.455599 ... 9.86793
torch.acos(p) => float32[3,4] 0.688815 1.1152 ... 11.7305
torch.atanh(p) => float32[3,4] 1.02526 0.472231 ... 11.7973
torch.erfinv(p) => float32[3,4] 0.852436 0.412131 ... 9.68793
torch.logit(p) => float32[3,4] 1.21964 -0.241162 ... 8.63841
torch.add(x, v) => float32[3,4] 0.17 -0.25 ... 0.594999
torch.sub(x, v) => float32[3,4] 3.19 1.95 ... -2.86
torch.mul(x, v) => float32[3,4] -2.5368 -0.935 ... -19.4971
torch.div(x, v) => float32[3,4] -1.11258 -0.772727 ... -3.70953
torch.remainder(x, v) => float32[3,4] -1.34 -0.25 ... 2.4475
torch.fmod(x, v) => float32[3,4] 0.17 0.85 ... -1.025
torch.maximum(x, v) => float32[3,4] 1.68 0.85 ... 15.4825
torch.minimum(x, v) => float32[3,4] -1.51 -1.1 ... -14.8875
torch.fmax(x, v) => float32[3,4] 1.68 0.85 ... 15.4825
torch.fmin(x, v) => float32[3,4] -1.51 -1.1 ... -14.8875
torch.atan2(x, v) => float32[3,4] 2.30295 2.4837 ... -1.39298
torch.hypot(x, v) => float32[3,4] 2.25887 1.39014 ... 25.8887
torch.copysign(x, v) => float32[3,4] -1.68 -0.85 ... 3.5175
torch.logaddexp(x, v) => float32[3,4] 1.72035 0.983021 ... 18.3099
torch.logaddexp2(x, v) => float32[3,4] 1.83001 1.18207 ... 20.8017
torch.rsub(x, v) => float32[3,4] -3.19 -1.95 ... 2.86
(p + 1).acosh() => float32[3,4] 1.17399 0.906704 ... 14.1211
x ** 2 => float32[3,4] 2.8224 0.7225 ... 29.5039
x ** 3 => float32[3,4] 4.74163 0.614125 ... -3.27325
p ** 0.5 => float32[3,4] 0.878635 0.663325 ... 10.5037
p ** -0.5 => float32[3,4] 1.13813 1.50756 ... 19.6933
p ** -1.3 => float32[3,4] 1.3999 2.90745 ... 44.3618
p ** y => float32[3,4] 0.624401 2.38748 ... 57.0666
2 ** x => float32[3,4] 3.20428 1.8025 ... 20.81
x ** 0 => float32[3,4] 1 1 ... 13.75
3 - x => float32[3,4] 1.32 2.15 ... 42.3825
3 / x => float32[3,4] 1.78571 3.52941 ... -42.8808
x % 0.7 => float32[3,4] 0.28 0.15 ... 4.8175
x.add(y, alpha=2) => float32[3,4] 5.32 -1.27 ... -1.1025
x.sub(y, alpha=0.5) => float32[3,4] 0.77 1.38 ... -1.14
x.clamp(-1, 0.5) => float32[3,4] 0.5 0.5 ... -3.2125
x.clamp(min=y) => float32[3,4] 1.82 0.85 ... 7.5675
x.clamp(y, v) => float32[3,4] -1.51 -1.1 ... -8.5575
x.clip(max=0) => float32[3,4] 0 0 ... -9.5275
torch.where(m, x, v) => float32[3,4] 1.68 -1.1 ... 6.9825
torch.where(m, 1.5, y) => float32[3,4] 1.5 -1.06 ... 2.01
x.where(m, y) => float32[3,4] 1.68 -1.06 ... -3.4325
x.masked_fill(m, -3) => float32[3,4] -3 0.85 ... -28.315
x.lerp(y, 0.3) => float32[3,4] 1.722 0.277 ... -0.78825
x.lerp(y, p) => float32[3,4] 1.78808 0.00960004 ... 0.57348
x.addcmul(y, v, value=2) => float32[3,4] -3.8164 3.182 ... 1.0959
x.addcdiv(y, p) => float32[3,4] 4.03751 -1.55909 ... -11.1153
torch.xlogy(x, p) => float32[3,4] -0.434735 -0.697833 ... 0.763768
x.div(y, rounding_mode="trunc") => float32[3,4] 0 -0 ... 6.25
x.div(y, rounding_mode="floor") => float32[3,4] 0 -1 ... 4.25
x.nan_to_num() => float32[3,4] 1.68 0.85 ... -1.1325
x.half() * y => float32[3,4] 3.05703 -0.901103 ... 16.859
x.double().sin() => float64[3,4] 0.994043 0.75128 ... -0.690235
(x.bfloat16() * 3).float() => float32[3,4] 5.03125 2.5625 ... -3.35205
x // y => float32[3,4] 0 -1 ... 4.25
i // 2 => int64[3,4] 1 -4 ... 11.25
i // -3 => int64[3,4] -1 2 ... -12.75
i % 3 => int64[3,4] 0 2 ... 21.5
i % -3 => int64[3,4] 0 -1 ... -10.75
i.fmod(3) => int64[3,4] 0 -1 ... 11
i / 2 => float32[3,4] 1.5 -3.5 ... 13.75
i ** 2 => int64[3,4] 9 49 ... 262
i ** i.abs() => int64[3,4] 27 -823543 ... 2.14115e+08
2 ** i => int64[3,4] 8 0 ... 704
i ** -1 => RuntimeError: Integers to negative integer powers are not allowed.
i ** 0.5 => float32[3,4] 1.73205 nan ... nan
i.div(2, rounding_mode="trunc") => int64[3,4] 1 -3 ... 14
i // 0 => RuntimeError: ZeroDivisionError
i & 6 => int64[3,4] 2 0 ... 36.5
i | k[0] => int64[3,4] 3 -7 ... 32.75
i ^ 5 => int64[3,4] 6 -4 ... 46.25
~i => int64[3,4] -4 6 ... -41.25
i << 2 => int64[3,4] 12 -28 ... 110
i >> 1 => int64[3,4] 1 -4 ... 11.25
1 << k => int64[2,4] 4 1 ... 20.75
-i => int64[3,4] -3 7 ... -27.5
abs(i) => int64[3,4] 3 7 ... 48
+x => float32[3,4] 1.68 0.85 ... -1.1325
~m => bool[3,4] 0 1 ... 6.5
m & (x > 0) => bool[3,4] 1 0 ... 4.75
m + m => bool[3,4] 1 0 ... 7.25
m * m => bool[3,4] 1 0 ... 7.25
m + 1 => int64[3,4] 2 1 ... 21
m * 1.5 => float32[3,4] 1.5 0 ... 10.875
m.sum() => int64[] 7
m / 2 => float32[3,4] 0.5 0 ... 3.625
x & 1 => NotImplementedError
m - m => NotImplementedError
i.exp() => float32[3,4] 20.0855 0.000911882 ... 8413.58
i.floor() => int64[3,4] 3 -7 ... 27.5
i.sign() => int64[3,4] 1 -1 ... 5.75
p.lgamma() => float32[3,4] 0.179998 0.699722 ... 7.44792
x.nextafter(y) - x => float32[3,4] 1.19209e-07 -5.96046e-08 ... 3.53903e-07
torch.nextafter(torch.tensor([1.0, 0.0, -2.0]).half(), torch.tensor([2.0, -1.0, 0.0]).half()).tolist() => [1.0009765625, -5.960464477539063e-08, -1.9990234375]
torch.nextafter(torch.tensor([1.0]).bfloat16(), torch.tensor([0.0]).bfloat16()).tolist() => [0.99609375]
x == y => bool[3,4] 0 0 ... 0
x < 0.5 => bool[3,4] 0 0 ... 8.25
i >= 2.5 => bool[3,4] 1 0 ... 4.5
i != 2 => bool[3,4] 1 1 ... 9
x == None => False
x.gt(y) => bool[3,4] 0 1 ... 5.75
torch.le(i, k[0]) => bool[3,4] 0 1 ... 6
x.logical_and(i) => bool[3,4] 1 1 ... 12.75
i.logical_not() => bool[3,4] 0 0 ... 1
m.logical_xor(i) => bool[3,4] 0 1 ... 5.5
n.isnan() => bool[6] 0 1 0 0 0 0
n.isinf() => bool[6] 0 0 1 0 1 0
n.isfinite() => bool[6] 1 0 0 1 0 1
n.nan_to_num(7) => float32[6] 1.5 7 -3.40282e+38 0 3.40282e+38 -2.5
n.maximum(torch.tensor(1.0)) => float32[6] 1.5 nan 1 1 inf 1
n.fmax(torch.tensor(1.0)) => float32[6] 1.5 1 1 1 inf 1
n.clamp(-1, 1) => float32[6] 1 nan -1 0 1 -1
n.relu() => float32[6] 1.5 nan 0 0 inf 0
n.sign() => float32[6] 1 0 -1 0 1 -1
n.signbit() => bool[6] 0 0 1 0 0 1
n // 2 => float32[6] 0 nan nan 0 nan -2
n % 2 => float32[6] 1.5 nan nan 0 nan 1.5
n.round() => float32[6] 2 nan -inf 0 inf -2
n.sigmoid() => float32[6] 0.817574 nan 0 0.5 1 0.0758582
n.tanh() => float32[6] 0.905148 nan -1 0 1 -0.986614
x.round(decimals=1) => float32[3,4] 1.7 0.8 ... -1.375
i.isinf() => bool[3,4] 0 0 ... 0
i.gcd(k[0] * 6) => int64[3,4] 3 7 ... 38.5
n.gcd(n) => NotImplementedError
i.lcm(h) => NotImplementedError
m.gcd(m) => NotImplementedError
i.lcm(k[0] + 3) => int64[3,4] 15 21 ... 136.75
v.frexp() => float32[4] -0.755 -0.55 0.9 0.64 | int32[4] 1 1 1 0
v.ldexp(k[0]) => float32[4] -6.04 -1.1 3.6 1.28
i.heaviside(k[0]) => int64[3,4] 1 0 ... 10.25
torch.isin(i, k) => bool[3,4] 0 0 ... 5.75
torch.isclose(n, n) => bool[6] 1 0 1 1 1 1
torch.isclose(n, n, equal_nan=True) => bool[6] 1 1 1 1 1 1
torch.allclose(x, x + 1e-7, atol=1e-6) => True
torch.allclose(x, v) => False
torch.allclose(x, h) => RuntimeError: Float did not match Half
torch.equal(x, x.clone()) => True
torch.equal(x, v) => False
2 in i => True
11 in i => False
x.add_(1); x => float32[3,4] 2.68 1.85 ... 12.6175
x += v; x => float32[3,4] 0.17 -0.25 ... 0.594999
x.mul_(x); x => float32[3,4] 2.8224 0.7225 ... 29.5039
i //= 2; i => int64[3,4] 1 -4 ... 11.25
x.clamp_(0, 1); x => float32[3,4] 1 0.85 ... 5.2125
x.masked_fill_(m, 2); x => float32[3,4] 2 0.85 ... 7.935
x.exp_(); x => float32[3,4] 5.36556 2.33965 ... 31.1083
x.t().sub_(1); x => float32[3,4] 0.68 -0.15 ... -14.8825
x[:, ::2] *= 2; x => float32[3,4] 3.36 0.85 ... -3.645
h += x; h => float16[3,4] 3.35938 1.7002 ... -2.26642
torch.add(x, 1, out=y); y => float32[3,4] 2.68 1.85 ... 12.6175
o = torch.empty(0); torch.mul(x, y, out=o); o => float32[3,4] 3.0576 -0.901 ... 16.8588
i.div_(2) => RuntimeError: result type Float can't be cast to the desired output ty
v.add_(x) => RuntimeError: output with shape [4] doesn't match the broadcast shape
v[None].expand(3, 4).add_(1) => RuntimeError: unsupported operation: more than one element of the writ
x + x.t() => RuntimeError: The size of tensor a (4) must match the size of tensor b
torch.ldexp(torch.tensor([1e-30, 0, 1e30]), torch.tensor([200, 300, -200])).log(), torch.ldexp(v.double() * 1e-300, torch.tensor(1500)), torch.ldexp(h, x) => float32[3] 69.5519 -inf -69.5519 | float64[4] -5.29627e+151 -3.85821e+151 6.31344e+151 2.24478e+151 | float32[3,4] 5.38219 1.5323 ... 24.0745
torch.xlogy(h, 3.3).dtype, (torch.xlogy(x.double(), 3.3) - x.double() * torch.tensor(3.3, dtype=torch.float64).log()).abs().max().item() < 1e-14 => (torch.float16, True)
torch.xlogy(0, n), torch.special.xlog1py(torch.zeros(6), n) => float32[6] 0 nan 0 0 0 0 | float32[6] 0 nan 0 0 0 0
torch.add(x.double(), x, alpha=0.1).allclose(x.double() * 1.1, 1e-14, 0) => True
x.lerp(h, 0.5) => RuntimeError
x.lerp(y, h) => RuntimeError
i.addcdiv(i, i + 9) => RuntimeError
i.frexp() => RuntimeError
""")
