"""Seeded layers have PyTorch's weights, results and printed form."""

from recorded import check

check(r"""
f = nn.Linear(4, 5); f.weight, f.bias, f(z), repr(f) => float32[5,4] 0.330252 -0.373889 ... 0.94931 | float32[5] 0.169765 -0.238527 -0.459285 0.285036 0.475161 | float32[2,3,5] 1.72439 1.03019 ... -0.847005 | 'Linear(in_features=4, out_features=5, bias=True)'
f = nn.Linear(4, 8, False, dtype=torch.float16); f.weight, f.bias => float16[8,4] 0.330322 -0.373779 ... 0.667149 | None
f = nn.Embedding(5, 4, padding_idx=-1); f.weight, f(k), repr(f) => float32[5,4] 1.84233 0.518887 ... 3.32778 | float32[2,4,4] 2.61458 -0.434023 ... -4.64167 | 'Embedding(5, 4, padding_idx=4)'
f = nn.Conv2d(2, 4, (2, 3), padding=1, groups=2, padding_mode="reflect"); f(z), repr(f) => float32[4,4,4] -0.243665 0.433069 ... -4.23273 | 'Conv2d(2, 4, kernel_size=(2, 3), stride=(1, 1), padding=(1, 1), groups=2, padding_mode=reflect)'
f = nn.ConvTranspose1d(3, 2, 3, 2, output_padding=1, bias=False); f(z), repr(f) => float32[2,2,10] 0.820172 -0.430244 ... -1.91719 | 'ConvTranspose1d(3, 2, kernel_size=(3,), stride=(2,), output_padding=(1,), bias=False)'
f = nn.LayerNorm(4); f(z), repr(f), repr(nn.RMSNorm(4, 1e-6)), repr(nn.GroupNorm(2, 4)) => float32[2,3,4] 0.11961 -1.50851 ... -2.45731 | 'LayerNorm((4,), eps=1e-05, elementwise_affine=True, bias=True)' | 'RMSNorm((4,), eps=1e-06, elementwise_affine=True)' | 'GroupNorm(2, 4, eps=1e-05, affine=True, bias=True)'
f = nn.BatchNorm1d(3, momentum=None); [f(z), f(z * 2), f.eval()(z), *f.buffers(), repr(f)] => float32[2,3,4] 0.20277 -1.41231 ... -2.61157 | float32[2,3,4] 0.202771 -1.41231 ... -2.61157 | float32[2,3,4] 0.12127 -0.834225 ... -1.18647 | float32[3] -0.00937499 -0.095625 -0.16125 | float32[3] 5.69392 5.70328 5.68412 | int64[] 2 | 'BatchNorm1d(3, eps=1e-05, momentum=None, affine=True, bias=True, track_running_stats=True)'
f = nn.InstanceNorm1d(3, track_running_stats=True); f(z), f(x), f.running_var => float32[2,3,4] 0.11961 -1.50851 ... -2.45731 | float32[3,4] 1.19639 0.580574 ... -2.06781 | float32[3] 1.28966 1.3221 1.34321
f = nn.MultiheadAttention(4, 2, batch_first=True); [t.contiguous() for t in f(z, z, z, ~m[:2, :3], attn_mask=torch.eye(3) > 1)] => float32[2,3,4] -0.454498 -0.461386 ... 3.82667 | float32[2,3,3] 1 0 ... 7.25
f = nn.MultiheadAttention(4, 2); f(z, z, z, need_weights=False)[0].contiguous(), f(x, y, y)[1] => float32[2,3,4] -0.216712 -0.3594 ... 4.98898 | float32[3,3] 0.394135 0.357842 ... 3.33425
f = nn.Sequential(nn.Linear(4, 2), nn.GELU("tanh"), nn.Dropout(0.1), nn.LeakyReLU(inplace=True), nn.Flatten()).eval(); f(z), repr(f), repr(f[1:2][0]) => float32[2,6] 0.937228 1.69412 ... 3.56887 | "Sequential(\n  (0): Linear(in_features=4, out_features=2, bias=True)\n  (1): GELU(approximate='tanh')\n  (2): Dropout(p=0.1, inplace=False)\n  (3): LeakyReLU(negative_slope=0.01, inplace=True)\n  (4): Flatten(start_dim=1, end_dim=-1)\n)" | "GELU(approximate='tanh')"
repr(nn.ModuleList([nn.ReLU(), nn.ReLU(), nn.Sequential(nn.Softmax(1))])) => 'ModuleList(\n  (0-1): 2 x ReLU()\n  (2): Sequential(\n    (0): Softmax(dim=1)\n  )\n)'
f = nn.MaxPool2d(2); f(z), repr(f), nn.AdaptiveAvgPool1d(2)(z), nn.Upsample(scale_factor=2)(z), nn.Unflatten(1, (2, 2))(x), nn.PReLU()(x) => float32[2,1,2] 0.28 1.94 0.93 1.99 | 'MaxPool2d(kernel_size=2, stride=2, padding=0, dilation=1, ceil_mode=False)' | float32[2,3,2] -0.86 1.085 ... -1.4725 | float32[2,3,8] 0.28 0.28 ... -15.555 | float32[3,2,2] 1.68 0.85 ... -1.1325 | float32[3,4] 1.68 0.85 ... 6.01312
nn.CrossEntropyLoss(p[0], ignore_index=1)(x, k[0, :3]), nn.KLDivLoss(reduction="batchmean")(x, p), nn.MSELoss()(x, target=y) => float32[] 2.2896 | float32[] -1.32265 | float32[] 1.68675
nn.init.xavier_uniform_(x), nn.init.kaiming_normal_(z, mode="fan_out", nonlinearity="relu"), nn.init.xavier_normal_(y, 2.0) => float32[3,4] 0.611508 -0.692308 ... 0.876086 | float32[2,3,4] -0.0936464 -0.0528508 ... -1.02044 | float32[3,4] 0.255444 0.502332 ... -5.02854
nn.init.trunc_normal_(z, 0.5, 2.0, -1, 1), nn.init.trunc_normal_(y, 0, 1, 1, 2), nn.init.eye_(x) => float32[2,3,4] -0.491865 -0.826554 ... -0.318489 | float32[3,4] 1.59247 1.40037 ... 19.3661 | float32[3,4] 1 0 ... 3.5
f = nn.ZeroPad2d((0, 0, 1, -1)); f(z), repr(f), nn.ConstantPad1d(1, 2.5)(x), nn.ReflectionPad2d(1)(z) => float32[2,3,4] 0 0 ... -3.5725 | 'ZeroPad2d((0, 0, 1, -1))' | float32[3,6] 2.5 1.68 ... 24.205 | float32[2,5,6] -1.75 -0.73 ... 4.9225
repr(nn.Parameter(v)) => 'Parameter containing:\ntensor([-1.5100, -1.1000,  1.8000,  0.6400], requires_grad=True)'
nn.Softmax(axis=1) => TypeError
f = nn.Sequential(nn.ReLU(), nn.Linear(4, 2)); list(f[1:].state_dict()), len(f[1:] + f) => (['1.weight', '1.bias'], 3)
f = nn.BatchNorm1d(4); f.track_running_stats = False; f(x), f.running_mean => float32[3,4] -1.07943 1.2309 ... 0.697207 | float32[4] 0 0 0 0
f = nn.MultiheadAttention(4, 2); f(x, x, x, attn_mask=y[:, :3], is_causal=True) => float32[3,4] -1.10177 -0.796845 ... -0.980943 | float32[3,3] 0.832987 0.0822971 ... 3.11237
nn.MultiheadAttention(4, 2)(x, x, x, is_causal=True) => RuntimeError
a = x.requires_grad_(); [(b.requires_grad, torch.is_grad_enabled()) for b in torch.no_grad()(lambda: (yield a * 2))()] => [(False, True)]
""")
