"""Result types, casts, and the layout of results."""

from recorded import check

check(r"""
h + x => float32[3,4] 3.35969 1.7001 ... -2.26571
h + 1.5 => float16[3,4] 3.17969 2.34961 ... 19.49
h + torch.tensor(1.5, dtype=torch.float64) => float16[3,4] 3.17969 2.34961 ... 19.49
h + x.bfloat16() => float32[3,4] 3.35938 1.70166 ... -2.26358
h + i => float16[3,4] 4.67969 -6.14844 ... 26.3638
i + 1.5 => float32[3,4] 4.5 -5.5 ... 48.125
i.int() + torch.tensor(5) => int32[3,4] 8 -2 ... 96.25
i.int() + torch.tensor(1.5, dtype=torch.float64) => float64[3,4] 4.5 -5.5 ... 48.125
i.char() + i.byte() => int16[3,4] 6 242 ... 951
i.short() * i.int() => int32[3,4] 9 49 ... 262
i.char() + 300 => int8[3,4] 47 37 ... 632.5
i.byte() > -1 => bool[3,4] 0 0 ... 0
m + i.char() => int8[3,4] 4 -7 ... 34.75
m + True => bool[3,4] 1 1 ... 13.75
torch.tensor(1) + 2.5 => float32[] 3.5
torch.tensor(1, dtype=torch.int8) + torch.tensor(1) => int64[] 2
(h * 0.1234).view(torch.int16) => int16[3,4] 12962 11959 ... -102360
(h + 0.1234).view(torch.int16) => int16[3,4] 16182 15306 ... -64911.5
(h / 0.1234).view(torch.int16) => int16[3,4] 19150 18148 ... -17315.5
(0.3 / x).view(torch.int32) % 1000 => int32[3,4] 510 132 ... 5965.5
h * 1e5 * 0 => float16[3,4] nan nan ... nan
(h / 100) * 1e5 => float16[3,4] 1680 850 ... -1130.5
torch.where(m, 1, 0) => int64[3,4] 1 0 ... 7.25
torch.where(m, 1, 0.5) => float32[3,4] 1 0.5 ... 10.5
torch.where(m, h, 0) => float16[3,4] 1.67969 0 ... 5.43219
i.clamp(0.5, 3) => float32[3,4] 3 0.5 ... 25.25
torch.result_type(i, 1.0) => torch.float32
torch.promote_types(torch.uint8, torch.int8) => torch.int16
torch.can_cast(torch.float, torch.int) => False
i.to(torch.uint32) + i.int() => RuntimeError: Promotion for uint16, uint32, uint64 types is not suppor
x.to(torch.float8_e5m2) + x => RuntimeError: Promotion for Float8 Types is not supported, attempted t
(x * 200).to(torch.int8) => int8[3,4] 80 -86 ... -162.5
(x * 200).to(torch.uint8) => uint8[3,4] 80 170 ... 1885.5
(x * 200).to(torch.uint32) => uint32[3,4] 336 170 ... 3.54335e+10
(x * 9).long() => int64[3,4] 15 7 ... -9
n.bool() => bool[6] 1 1 1 0 1 1
i.to(torch.uint16) => uint16[3,4] 3 65529 ... 229404
i.to(torch.uint64)[0] => uint64[4] 3 1.84467e+19 0 5
n.half() => float16[6] 1.5 nan -inf 0 inf -2.5
n.bfloat16() => bfloat16[6] 1.5 nan -inf 0 inf -2.5
x.to(h) => float16[3,4] 1.67969 0.850098 ... -1.13321
x.type(torch.int32) => int32[3,4] 1 0 ... 0.5
x.type() => 'torch.FloatTensor'
h.type(torch.FloatTensor) => float32[3,4] 1.67969 0.850098 ... -1.13321
x.type_as(i) => int64[3,4] 1 0 ... 0.5
x.to("cpu", torch.half) => float16[3,4] 1.67969 0.850098 ... -1.13321
x.to(float) => float64[3,4] 1.68 0.85 ... -1.1325
x.to(torch.float32) is x => True
x.to(copy=True) is x => False
torch.tensor([1e9, -1e9, 470, 247, 248, -1e-9]).to(torch.float8_e4m3fn).view(torch.uint8) => uint8[6] 126 254 126 119 120 128
torch.tensor([61439, 61440, 0.3, -0.0, -torch.inf, 0.002]).to(torch.float8_e4m3fn).view(torch.uint8) => uint8[6] 126 126 42 128 254 1
torch.tensor([1e9, -1e9, 470, 247, 248, -1e-9]).to(torch.float8_e5m2).view(torch.uint8) => uint8[6] 124 252 95 92 92 128
torch.tensor([61439, 61440, 0.3, -0.0, -torch.inf, 0.002]).to(torch.float8_e5m2).view(torch.uint8) => uint8[6] 123 124 53 128 252 24
torch.tensor([1e9, -1e9, 470, 247, 248, -1e-9]).to(torch.float8_e4m3fnuz).view(torch.uint8) => uint8[6] 128 128 128 127 128 0
torch.tensor([61439, 61440, 0.3, -0.0, -torch.inf, 0.002]).to(torch.float8_e4m3fnuz).view(torch.uint8) => uint8[6] 128 128 50 0 128 2
torch.tensor([1e9, -1e9, 470, 247, 248, -1e-9]).to(torch.float8_e5m2fnuz).view(torch.uint8) => uint8[6] 128 128 99 96 96 0
torch.tensor([61439, 61440, 0.3, -0.0, -torch.inf, 0.002]).to(torch.float8_e5m2fnuz).view(torch.uint8) => uint8[6] 127 128 57 0 128 28
x.to(torch.float8_e4m3fn).float() => float32[3,4] 1.625 0.875 ... -1.27344
x.t() + 1 => float32[4,3]@[1,4] 2.68 3 ... 13.555
x.t() + y.t().contiguous() => float32[4,3]@[1,4] 3.5 3.17 ... -2.1225
y.t().contiguous() + x.t() => float32[4,3] 3.5 3.17 ... -2.1225
z.permute(2, 0, 1).exp() => float32[4,2,3]@[1,12,4] 1.32313 0.481909 ... 62.3821
z.permute(2, 0, 1)[::2] * 2 => float32[2,2,3]@[1,6,2] 0.56 -1.46 ... -3.54
x.t().clone() => float32[4,3]@[1,4] 1.68 2 ... -0.195
x.t().half() => float16[4,3]@[1,4] 1.67969 2 ... -0.196228
x[:, ::2].clone() => float32[3,2] 1.68 -1.9 2 -1.96 1.79 -1.5
v.expand(3, 4).clone() => float32[3,4] -1.51 -1.1 ... 1.7275
v[:3] * x.t() => float32[4,3]@[1,4] -2.5368 -2.2 ... 3.90957
torch.empty_like(x.t()).stride() => (1, 4)
torch.zeros_like(x.t(), memory_format=torch.contiguous_format) => float32[4,3] 0 0 ... 0
z[None].contiguous(memory_format=torch.channels_last) => float32[1,2,3,4]@[1,8,2] 0.28 -2 ... -5.3975
x.t().sum(0) => float32[3] 0.27 0.54 0.67
z.permute(2, 0, 1).sum(1) => float32[4,3] -1.69 -2.61 ... -0.87
torch.finfo(torch.float16) => finfo(resolution=0.001, min=-65504, max=65504, eps=0.000976562, smallest_normal=6.10352e-05, tiny=6.10352e-05, dtype=float16)
torch.finfo(torch.bfloat16) => finfo(resolution=0.01, min=-3.38953e+38, max=3.38953e+38, eps=0.0078125, smallest_normal=1.17549e-38, tiny=1.17549e-38, dtype=bfloat16)
torch.finfo() => finfo(resolution=1e-06, min=-3.40282e+38, max=3.40282e+38, eps=1.19209e-07, smallest_normal=1.17549e-38, tiny=1.17549e-38, dtype=float32)
torch.finfo(torch.float8_e4m3fn) => finfo(resolution=1, min=-448, max=448, eps=0.125, smallest_normal=0.015625, tiny=0.015625, dtype=float8_e4m3fn)
torch.finfo(torch.float64).tiny => 2.2250738585072014e-308
torch.iinfo(torch.int8) => iinfo(min=-128, max=127, dtype=int8)
torch.iinfo(torch.int64).max => 9223372036854775807
torch.iinfo(torch.float32) => TypeError: torch.iinfo() requires an integer input type. Use torch.fin
torch.half.itemsize, torch.uint8.is_signed, torch.long => (2, False, torch.int64)
torch.device("cuda:0"), torch.device("cuda", 1).index, str(torch.device("cpu")) => (device(type='cuda', index=0), 1, 'cpu')
torch.device("cuda") == torch.device("cuda:0") => False
x.shape, x.shape[1:], x.shape + (2,), x.shape.numel(), x.shape == (3, 4) => (torch.Size([3, 4]), torch.Size([4]), torch.Size([3, 4, 2]), 12, True)
{x.shape: 1}[3, 4] => 1
isinstance(x, torch.FloatTensor), isinstance(i, torch.FloatTensor) => (True, False)
""")
