"""Reductions, scans, sorting and matrix products."""

from recorded import check

check(r"""
z.sum() => float32[] -1.42
z.sum(1) => float32[2,4] -2.01 -4.79 ... 7.4375
z.sum((0, 2), keepdim=True) => float32[1,3,1] -0.0499999 -0.51 -0.86
z.sum(axis=-1, keepdims=True) => float32[2,3,1] 0.45 0.15 -0.2 -0.5 -0.66 -0.66
z.mean() => float32[] -0.0591667
z.mean((1, 2)) => float32[2] 0.0333333 -0.151667
z.prod(1) => float32[2,4] 0.318864 -3.64 ... -2.45651
x.relu().prod(0) => float32[4] 6.0144 0 0 0
z.amax((0, 1)) => float32[4] 0.28 1.68 1.99 1.94
x.round().amin(1) => float32[3] -2 -2 -2
z.max() => float32[] 1.99
x.round().max() => float32[] 2
z.max(1) => float32[2,4] 0.28 -1.04 ... 8.375 | int64[2,4] 0 2 ... 10
torch.min(z, dim=-1, keepdim=True) => float32[2,3,1] -2 -1.75 -1.56 -1.97 -1.88 -1.9 | int64[2,3,1] 1 1 0 0 0 3
torch.max(x, y) => float32[3,4] 1.82 0.85 ... 7.5675
z.var() => float32[] 2.08126
z.var(1, unbiased=False) => float32[2,4] 0.566067 0.165356 ... 2.90936
z.std((0, 1), correction=0, keepdim=True) => float32[1,1,4] 0.775014 1.35355 0.6101 1.40325
torch.var_mean(x, 1) => float32[3] 2.42209 2.7379 2.94876 | float32[3] 0.0675 0.135 0.1675
torch.std_mean(x) => float32[] 1.48774 | float32[] 0.123333
x.norm() => float32[] 4.95274
x.norm(1, 0) => float32[4] 5.47 2.12 5.36 2.51
x.norm(3, dim=1) => float32[3] 2.30593 2.5097 2.40383
x.norm(torch.inf) => float32[] 2
(x * 0).norm() => float32[] 0
x.dist(y) => float32[] 4.499
z.logsumexp(1) => float32[2,4] 0.700706 -0.411638 ... 13.9968
z.logsumexp((0, 2), True) => float32[1,3,1] 2.92857 2.78961 2.81516
z.softmax(1) => float32[2,3,4] 0.656583 0.20426 ... 8.86076
x.t().softmax(-1) => float32[4,3] 0.286254 0.394208 ... 4.54441
torch.log_softmax(z, -1) => float32[2,3,4] -1.98963 -4.26963 ... -66.4985
x.half().softmax(1, dtype=torch.float32) => float32[3,4] 0.627291 0.273642 ... 3.05272
z.cumsum(1) => float32[2,3,4] 0.28 -2 ... -10.495
z.cumprod(2) => float32[2,3,4] 0.28 -0.56 ... 4.96476
x.relu().cumprod(1) => float32[3,4] 1.68 1.428 ... 6.2535
x.logcumsumexp(1) => float32[3,4] 1.68 2.0419 ... 28.3611
z.cummax(2) => float32[2,3,4] 0.28 0.28 ... 11.3025 | int64[2,3,4] 0 0 ... 30.25
x.cummin(0) => float32[3,4] 1.68 0.85 ... -5.565 | int64[3,4] 0 0 ... 7
x.diff() => float32[3,3] -0.83 -2.75 ... -5.5325
torch.trapezoid(x, v), x.cov(), x.corrcoef() => float32[3] 0.30695 -1.92045 -3.66165 | float32[3,3] 2.42209 2.22868 ... 21.9862 | float32[3,3] 1 0.865454 ... 8.0962
a = x.to(torch.float8_e4m3fn); torch._scaled_mm(a, a.t(), p[0, 0], p[0, 1], out_dtype=torch.float32) => float32[3,3] 2.39899 2.25171 ... 22.2459
x.trace() => float32[] 0.0299999
x.nansum() => float32[] 1.48
v[0].sum() => float32[] -1.51
z.sort(1) => float32[2,3,4] -1.56 -2 ... -3.9475 | int64[2,3,4] 2 0 ... 26.75
x.sort(descending=True) => float32[3,4] 1.68 0.85 ... 0.7925 | int64[3,4] 0 1 ... 21.75
z.topk(2) => float32[2,3,2] 1.94 0.28 ... 17.3275 | int64[2,3,2] 3 0 ... 26.5
x.topk(1, 0, largest=False) => float32[1,4] 1.68 -1.12 -1.96 -0.36 | int64[1,4] 0 2 1 0
x.kthvalue(2) => float32[3] -0.36 -0.15 -1.12 | int64[3] 3 1 1
x.median() => float32[] -0.15
x.median(1) => float32[3] -0.36 -0.15 -1.12 | int64[3] 3 1 1
x.quantile(0.3) => float32[] -0.892
x.quantile(torch.tensor([0.2, 0.9]), 1, keepdim=True) => float32[2,3,1]@[1,2] -0.976 -0.874 -1.272 1.431 1.595 1.703
x @ y.t() => float32[3,3] 4.576 1.1392 ... 46.3932
z @ x.t() => float32[2,3,3] -2.365 1.6702 ... -97.9313
x @ z.mT => float32[2,3,3] -2.365 -5.4779 ... -89.9757
z @ z.mT => float32[2,3,3] 7.8949 6.38 ... 138.147
x @ v => float32[3] -7.1222 -5.967 -3.2109
v @ x.t() => float32[3] -7.1222 -5.967 -3.2109
v @ z.mT => float32[2,3] 3.4328 6.0793 7.1584 6.3457 3.9038 0.4139
z @ v => float32[2,3] 3.4328 6.0793 7.1584 6.3457 3.9038 0.4139
v @ v => float32[] 7.1397
z[:, None] @ z.mT => float32[2,2,3,3] 7.8949 6.38 ... 140.472
torch.mm(x.t(), y) => float32[4,4] 5.7914 -8.8808 ... -3.43882
torch.bmm(z.mT, z) => float32[2,4,4] 3.0449 2.3399 ... -9.37078
v.outer(v) => float32[4,4] 2.2801 1.661 ... -1.6997
x.inner(z) => float32[3,2,3] -2.365 -5.4779 ... -75.8963
torch.addmm(v, x.t(), y, beta=2, alpha=0.5) => float32[4,4] -0.1243 -6.6404 ... -5.18941
torch.baddbmm(v, z.mT, z) => float32[2,4,4] 1.5349 1.2399 ... -9.83828
torch.kron(x, y[:2]) => float32[6,16] 3.0576 -1.7808 ... 5.79505
x.cross(y, dim=0) => float32[3,4] -1.6543 -1.6712 ... 3.32005
torch.cdist(x, y) => float32[3,3] 2.66507 3.70872 ... 23.1973
i.sum() => int64[] 25
i.int().sum(0) => int64[4] 1 1 7 16
i.char().sum(dtype=torch.int8) => int8[] 25
h.sum(1) => float16[3] 0.269287 0.540039 0.669922
h.mean() => float16[] 0.123291
h.var() => float16[] 2.21289
h.softmax(0) => float16[3,4] 0.286133 0.663574 ... 4.58031
h @ h.t() => float16[3,3] 7.28516 6.72266 ... 66.5762
i @ i.t() => int64[3,3] 83 37 ... 240
i.int() @ i.t().int() => int32[3,3] 83 37 ... 240
i.cumsum(1) => int64[3,4] 3 -4 ... 47.25
m.cumsum(0) => int64[3,4] 1 0 ... 13.75
m.any(0) => bool[4] 1 0 1 1
m.all() => bool[] 0
i.all(1) => bool[3] 0 1 1
m.max() => bool[] 1
i.count_nonzero() => int64[] 11
i.argmax() => int64[] 7
i.argmin(1) => int64[3] 1 2 0
z.argmax(0, True) => int64[1,3,4] 0 1 ... 7.25
i.max(1) => int64[3] 5 9 8 | int64[3] 3 3 2
i.sort(stable=True) => int64[3,4] -7 0 ... 34.75 | int64[3,4] 1 2 ... 19.5
i.argsort(dim=0, descending=True, stable=True) => int64[3,4] 0 2 ... 13.75
i.cummax(1) => int64[3,4] 3 3 ... 53 | int64[3,4] 0 0 ... 15.5
i.mode().values => int64[3] -7 2 -4
i.unique() => int64[10] -7 -4 ... 28.75
i.unique(return_inverse=True, return_counts=True) => int64[10] -7 -4 ... 28.75 | int64[3,4] 5 0 ... 58.25 | int64[10] 1 1 ... 14
k.t().unique(dim=0) => int64[4,2] 0 1 ... 10.75
k.unique_consecutive(return_counts=True) => int64[7] 2 0 ... 7 | int64[7] 1 1 ... 9.75
k[0].bincount(minlength=5) => int64[5] 1 2 1 0 0
k[0].bincount(v) => float32[3] -1.1 2.44 -1.51
x.histc(4, -2, 2) => float32[4] 4 2 2 4
torch.searchsorted(v.sort().values, x) => int64[3,4] 3 3 ... 26.25
torch.bucketize(i, torch.tensor([0, 2, 5]), right=True) => int64[3,4] 2 0 ... 23.5
x.aminmax(dim=0) => float32[4] 1.68 -1.12 -1.96 -0.36 | float32[4] 2 0.85 -1.5 1.5
n.max() => float32[] nan
n.argmax() => int64[] 1
a = torch.randn(3, 900); a[1, 700] = torch.nan; a.argmax(1), a.half().argmin(1), a.topk(3).indices => int64[3] 544 700 490 | int64[3] 638 700 876 | int64[3,3] 544 229 ... 3309.5
(torch.arange(999) == 800).max(0), torch.randint(-99, 99, (999,)).sort(stable=True)[1] => bool[] 1 | int64[] 800 | int64[999] 42 206 ... 625573
n.argmin() => int64[] 1
n.sort() => float32[6] -inf -2.5 0 1.5 inf nan | int64[6] 2 5 3 0 4 1
n.topk(2) => float32[2] nan inf | int64[2] 1 4
n.median() => float32[] nan
n.cummax(0) => float32[6] 1.5 nan nan nan nan nan | int64[6] 0 1 1 1 1 1
n[2:4].logsumexp(0) => float32[] 0
n[2:3].logsumexp(0) => float32[] -inf
n[2:4].softmax(0) => float32[2] 0 1
n[:2].nanmean() => float32[] 1.5
x[:0].sum(0) => float32[4] 0 0 0 0
x[:0].mean() => float32[] nan
x[:0].prod() => float32[] 1
x[:0].all() => bool[] 1
x[:0].amax(1) => float32[0]
x[:, :0] @ x.t()[:0] => float32[3,3] 0 0 ... 0
v[0].max(0) => float32[] -1.51 | int64[] 0
v[0].cumsum(0) => float32[] -1.51
v[:1].var() => float32[] nan
x.sum((0, 0)) => RuntimeError: dim 0 appears multiple times in the list of dims
i.mean() => RuntimeError: mean(): could not infer output dtype. Input dtype must b
x.topk(5) => RuntimeError: selected index k out of range
x @ y => RuntimeError: mat1 and mat2 shapes cannot be multiplied (3x4 and 3x4)
x.sum(2) => IndexError: Dimension out of range (expected to be in range of [-2, 1]
torch.ones(70000, dtype=torch.half).mean() => float16[] 1
torch.full((1000003,), 0.1).sum() => float32[] 100000
torch.arange(600000).view(3, 500, 400).sum(1) => int64[3,400] 4.99e+07 4.99005e+07 ... 2.24825e+11
torch.arange(600000).view(2000, 300).int().amax(0) => int32[300] 599700 599701 ... 2.24494e+08
a = (torch.arange(16000).view(800, 20) % 7).half(); (a @ a.t())[::50].long() => int64[16,800] 237 180 ... 2.86555e+06
[n[2:].quantile(q, interpolation=way).item() for way in ("lower", "higher", "nearest") for q in (0.1, 0.9)] => [-inf, 0.0, -2.5, inf, -inf, inf]
i.quantile(0.5) => RuntimeError
m.argmax() => RuntimeError
torch.searchsorted(v.sort().values, v, side="rigth") => RuntimeError
torch.searchsorted(v.sort().values, v, side="left", right=True) => RuntimeError
a = torch.tensor([1.1, 2], dtype=torch.float64); torch.searchsorted(a, 1.1), torch.isin(a, 1.1), torch.isin(1.1, a) => int64[] 0 | bool[2] 1 0 | bool[] 1
torch.bincount(k[0], v[:1]) => RuntimeError
torch.einsum("ij->i", m), torch.einsum("ij->", i.int()), torch.einsum("ij->ji", m) => int64[3] 2 2 3 | int64[] 25 | bool[4,3]@[1,4] 1 1 ... 6.75
torch.addmm(h[:, :3], h, x.T) => RuntimeError
torch.addmm(x[:, :3], h, h.T) => RuntimeError
torch.addmm(v, x, x.T, beta=0) => RuntimeError
torch.addmv(h[:, 0], h, v) => RuntimeError
torch.baddbmm(h[:, :3], h[None], x.T[None]) => RuntimeError
torch.addbmm(h[:, :3], h[None], x.T[None]) => RuntimeError
torch.addr(i, x[:, 0], v) => float32[3,4] 0.4632 -8.848 ... 30.4233
torch._int_mm(i, i.T) => RuntimeError
torch.cdist(x, y.double()) => RuntimeError
torch.linalg.inv(h[:, :3]) => RuntimeError
f = torch.autocast("cpu"); [f(g)(h[:, :3]).dtype for g in (torch.linalg.inv, lambda a: a.quantile(0.5))], f(torch.linalg.solve)(h[:, :3], y).dtype => ([torch.float32, torch.float32], torch.float32)
torch.linalg.solve(x[:, :3], y.double()) => RuntimeError
""")
