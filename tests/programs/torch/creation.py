"""New tensors, and seeded random ones."""

from recorded import check

check(r"""
torch.tensor([1, 2.5]) => float32[2] 1 2.5
torch.tensor([True, 2]) => int64[2] 1 2
torch.tensor([[], []]) => float32[2,0]
torch.tensor(3) => int64[] 3
torch.tensor(range(4)) => int64[4] 0 1 2 3
torch.tensor([v[0], v[1]]) => float32[2] -1.51 -1.1
torch.tensor([[1], [1, 2]]) => ValueError: expected sequence of length 1 at dim 1 (got 2)
torch.tensor([1.7, -1.7], dtype=torch.int8) => int8[2] 1 -1
torch.tensor([2**63], dtype=torch.uint64) => uint64[1] 9.22337e+18
torch.tensor([300], dtype=torch.int8).dtype => RuntimeError: value cannot be converted to type int8 without overflow
torch.tensor(x.shape) => int64[2] 3 4
torch.as_tensor(x) is x => True
torch.tensor(None) => RuntimeError: Could not infer dtype of NoneType
i.tolist() => [[3, -7, 0, 5], [2, 2, -1, 9], [-4, 6, 8, 2]]
m[0].tolist() => [True, False, False, True]
v[0].item(), int(v[0]), float(i[0, 0]), bool(v[0]), f"{v[0]:.2f}", [4, 5, 6][k[0, 0]] => (-1.5099999904632568, -1, 3.0, True, '-1.51', 6)
v.item() => RuntimeError: a Tensor with 4 elements cannot be converted to Scalar
bool(v) => RuntimeError: Boolean value of Tensor with more than one value is ambi
torch.zeros(2, 3) => float32[2,3] 0 0 0 0 0 0
torch.ones((2,), dtype=torch.int8) => int8[2] 1 1
torch.ones(size=(2,)) => float32[2] 1 1
torch.zeros(()) => float32[] 0
torch.full((2,), 3) => int64[2] 3 3
torch.full((2,), 3.0) => float32[2] 3 3
torch.full([2], True) => bool[2] 1 1
torch.full_like(i, 2.7) => int64[3,4] 2 2 ... 27.5
torch.ones_like(h) => float16[3,4] 1 1 ... 13.75
torch.eye(2, 3) => float32[2,3] 1 0 0 0 1 0
torch.empty_strided((2, 3), (1, 4)).stride() => (1, 4)
x.new_ones(2) => float32[2] 1 1
i.new_full((2,), 4) => int64[2] 4 4
h.new_zeros((1, 2)) => float16[1,2] 0 0
h.new_tensor([1, 2]) => float16[2] 1 2
x.new(2).shape => torch.Size([2])
torch.FloatTensor([1, 2]) => float32[2] 1 2
torch.LongTensor(2, 3).shape => torch.Size([2, 3])
torch.Tensor([1, 2]) => float32[2] 1 2
torch.Tensor().shape => torch.Size([0])
torch.arange(5) => int64[5] 0 1 2 3 4
torch.arange(2, 11, 3) => int64[3] 2 5 8
torch.arange(5, 0, -2) => int64[3] 5 3 1
torch.arange(0, 1, 0.3) => float32[4] 0 0.3 0.6 0.9
torch.arange(3.0) => float32[3] 0 1 2
torch.arange(4, dtype=torch.half) => float16[4] 0 1 2 3
torch.arange(end=3) => int64[3] 0 1 2
torch.arange(0) => int64[0]
torch.arange(i[0, 0]) => int64[3] 0 1 2
torch.arange(0, 5, 0) => RuntimeError: step must be nonzero
torch.arange(300, dtype=torch.uint8) => uint8[300] 0 1 ... 41866.5
torch.linspace(-1, 2, 5) => float32[5] -1 -0.25 0.5 1.25 2
torch.linspace(0, 1, 1) => float32[1] 0
torch.linspace(0, 10, 4, dtype=torch.int32) => int32[4] 0 3 6 10
torch.logspace(0, 2, 3) => float32[3] 1 10 100
torch.tril_indices(3, 3, -1) => int64[2,3] 1 2 2 0 0 1
torch.triu_indices(2, 3) => int64[2,5] 0 0 ... 8.5
torch.rand(40, dtype=torch.float32), torch.rand(1) => float32[40] 0.830252 0.126111 ... 25.6187 | float32[1] 0.581875
torch.rand(40, dtype=torch.float64), torch.rand(1) => float64[40] 0.642015 0.259758 ... 23.7791 | float32[1] 0.328984
torch.rand(40, dtype=torch.float16), torch.rand(1) => float16[40] 0.830078 0.126099 ... 25.6173 | float32[1] 0.581875
torch.rand(40, dtype=torch.bfloat16), torch.rand(1) => bfloat16[40] 0.832031 0.125977 ... 25.627 | float32[1] 0.581875
torch.randn(5, dtype=torch.float32), torch.rand(1) => float32[5] -0.486781 -0.603822 -0.558096 0.667524 -0.197415 | float32[1] 0.0724122
torch.randn(5, dtype=torch.float64), torch.rand(1) => float64[5] -0.486781 -0.603822 -0.558096 0.667524 -0.197415 | float32[1] 0.0724122
torch.randn(5, dtype=torch.float16), torch.rand(1) => float16[5] -0.486816 -0.604004 -0.558105 0.66748 -0.197388 | float32[1] 0.0724122
torch.randn(5, dtype=torch.bfloat16), torch.rand(1) => bfloat16[5] -0.486328 -0.605469 -0.558594 0.667969 -0.197266 | float32[1] 0.0724122
torch.randn(16, dtype=torch.float32), torch.rand(1) => float32[16] 1.84233 0.518887 ... -3.45153 | float32[1] 0.980927
torch.randn(16, dtype=torch.float64), torch.rand(1) => float64[16] 0.823571 -0.742128 ... 6.86728 | float32[1] 0.0441664
torch.randn(16, dtype=torch.float16), torch.rand(1) => float16[16] 1.84277 0.519043 ... -3.45091 | float32[1] 0.980927
torch.randn(16, dtype=torch.bfloat16), torch.rand(1) => bfloat16[16] 1.84375 0.519531 ... -3.4574 | float32[1] 0.980927
torch.randn(41, dtype=torch.float32), torch.rand(1) => float32[41] 1.84233 0.518887 ... -9.77047 | float32[1] 0.180466
torch.randn(41, dtype=torch.float64), torch.rand(1) => float64[41] 0.823571 -0.742128 ... 12.2815 | float32[1] 0.732109
torch.randn(41, dtype=torch.float16), torch.rand(1) => float16[41] 1.84277 0.519043 ... -6.80885 | float32[1] 0.856369
torch.randn(41, dtype=torch.bfloat16), torch.rand(1) => bfloat16[41] 1.84375 0.519531 ... -6.81946 | float32[1] 0.856369
torch.randn(3), torch.randn(3) => float32[3] -0.486781 -0.603822 -0.558096 | float32[3] 0.667524 -0.197415 1.94278
torch.randn(300000) [-5:] => float32[5] 0.94791 -1.25788 -1.31552 -0.587054 1.30178
torch.rand(5000).view(torch.int32) % 64 => int32[5000] 35 56 ... 185201
torch.rand(9000, dtype=torch.bfloat16).view(torch.int16) % 64 => int16[9000] 21 1 ... 352803
torch.empty(999).uniform_(-2, 3.3).view(torch.int32) % 64 => int32[999] 23 4 ... 40533.5
torch.empty(64).normal_(1, 0.3) => float32[64] 1.5527 1.15567 ... 79.6537
torch.randn_like(z.permute(2, 0, 1)) => float32[4,2,3]@[1,12,4] -0.486781 -0.197415 ... -4.91946
torch.rand_like(x.t()) => float32[4,3]@[1,4] 0.830252 0.920103 ... 8.15204
z[:, :, ::2].uniform_(); z => float32[2,3,4] 0.830252 -2 ... 3.86065
torch.normal(2, 3, (20,)) => float32[20] 7.52699 3.55666 ... 47.6491
torch.normal(z, 2) => float32[2,3,4] 3.96466 -0.962226 ... -3.79299
torch.normal(x, p) => float32[3,4] 1.30421 0.584319 ... -4.00327
torch.randint(10, (6,)) => int64[6] 1 4 7 5 6 0
torch.randint(-128, 128, (6,), dtype=torch.int8) => int8[6] -29 78 111 61 102 -10
torch.randint(0, 2, (6,), dtype=torch.bool) => bool[6] 1 0 1 1 0 0
torch.randint(0, 2**28, (3,)) % 1000 => int64[3] 814 957 790
torch.randint(-2**31, 2**31, (3,), dtype=torch.int32) % 1000 => int32[3] 166 237 422
torch.randint(low=1, high=4, size=(3,), dtype=torch.half) => float16[3] 3 1 2
torch.randint(high=4, size=(3,)) => int64[3] 3 2 3
torch.randint(3, 3, (1,)) => RuntimeError: random_ expects 'from' to be less than 'to', but got fro
torch.randint_like(x, 5) => float32[3,4] 1 4 ... 23.75
torch.randint_like(i, 2, 5) => int64[3,4] 4 2 ... 39.5
i.random_(7) => int64[3,4] 1 5 ... 41
i.random_(-3, 3) => int64[3,4] 2 -3 ... -8.25
i.int().random_() % 1000 => int32[3,4] 411 814 ... 3827
i.random_() % 1000 => int64[3,4] 470 109 ... 7431.75
x.random_() % 1000 => float32[3,4] 259 776 ... 9765.5
torch.randperm(6), torch.rand(1) => int64[6] 5 0 1 3 4 2 | float32[1] 0.116645
torch.randperm(0) => int64[0]
torch.bernoulli(p) => float32[3,4] 0 1 ... 8
x.bernoulli_(0.3) => float32[3,4] 0 1 ... 2.25
x.exponential_(2) => float32[3,4] 0.513632 0.150389 ... 5.49391
torch.multinomial(p, 2) => int64[3,2] 2 1 0 2 3 2
torch.multinomial(p, 5, True) => int64[3,5] 2 0 ... 23.5
torch.multinomial(p[0], 1, True) => int64[1] 2
g = torch.Generator().manual_seed(9); torch.rand(2, generator=g), torch.rand(2) => float32[2] 0.655784 0.302023 | float32[2] 0.830252 0.126111
s = torch.get_rng_state(); a = torch.rand(2); torch.set_rng_state(s); a, torch.rand(2) => float32[2] 0.830252 0.126111 | float32[2] 0.830252 0.126111
torch.initial_seed() => 5
torch.manual_seed(-1); torch.rand(2) => float32[2] 0.993799 0.571306
""")
