"""Recurrent layers, and the orthogonal weights that they often start with."""

from recorded import check

check(r"""
out, (hidden, cell) = nn.LSTM(4, 3)(z); out, hidden, cell => float32[2,3,3] 0.441505 -0.240315 ... 0.497561 | float32[1,3,3] -0.0235097 -0.0101356 ... 0.81483 | float32[1,3,3] -0.131178 -0.106481 ... -0.106143
out, (hidden, cell) = nn.LSTM(4, 2, 2, batch_first=True, bidirectional=True)(z); out, hidden, cell => float32[2,3,4]@[4,8,1] -0.0229418 -0.105277 ... -2.58848 | float32[4,2,2] -0.37493 -0.0212758 ... -2.18752 | float32[4,2,2] -1.34752 -0.0599444 ... -6.72046
out, (hidden, cell) = nn.LSTM(4, 4, bias=False)(x, (v[None], y[:1])); out, hidden, cell => float32[3,4] 0.68725 -0.243791 ... 1.25027 | float32[1,4] 0.150172 0.382243 0.0360304 0.0517171 | float32[1,4] 0.314245 1.2243 0.040978 0.119652
nn.GRU(4, 4, 2)(z, z.flip(0)) => float32[2,3,4] 0.0483747 -1.50141 ... -5.74023 | float32[2,3,4] 0.593752 -0.74253 ... -6.53807
nn.GRU(4, 2, 2, dropout=0.5, bidirectional=True).eval()(x) => float32[3,4] -0.296881 -0.220837 ... -0.428272 | float32[4,2] 0.985661 0.952559 ... -1.16771
nn.LSTMCell(4, 4)(x, (y, p)) => float32[3,4] 0.0883938 0.0545661 ... 3.64121 | float32[3,4] 0.531137 0.623629 ... 9.35346
nn.GRUCell(4, 2)(x), nn.GRUCell(4, 4)(v, v) => float32[3,2] 0.588128 0.439144 0.768675 0.602066 0.830579 0.579374 | float32[4] -1.21977 -1.03564 1.21137 -0.385365
layer = nn.LSTM(4, 3, 2); layer(z)[0].sum().backward(); layer.weight_hh_l0.grad, layer.bias_ih_l1.grad => float32[12,3] 0.00102818 -0.000703745 ... -0.0200862 | float32[12] -0.123163 -0.119413 ... 3.76214
list(nn.GRU(4, 2, bidirectional=True).state_dict()) => ['weight_ih_l0', 'weight_hh_l0', 'bias_ih_l0', 'bias_hh_l0', 'weight_ih_l0_reverse', 'weight_hh_l0_reverse', 'bias_ih_l0_reverse', 'bias_hh_l0_reverse']
nn.GRU(4, 4)(z, z) => RuntimeError: Expected hidden size (1, 3, 4), got [2, 3, 4]
torch.linalg.qr(x) => float32[3,3]@[1,3] -0.53056 0.71895 ... -2.5406 | float32[3,4]@[1,3] -3.16646 0.276902 ... 1.44911
torch.linalg.qr(z.mT) => float32[2,4,3]@[12,1,4] -0.0996517 -0.687536 ... -5.06915 | float32[2,3,3]@[9,1,3] -2.80979 -2.27064 ... 6.93594
torch.linalg.qr(x.T, "complete") => float32[4,4]@[1,4] -0.622457 0.311545 ... 2.70139 | float32[4,3]@[1,4] -2.69898 -2.49075 ... 1.73916
torch.linalg.qr(x.triu()).R, torch.linalg.qr(x * 0).Q => float32[3,4]@[1,3] 1.68 0.85 ... -4.355 | float32[3,3]@[1,3] 1 0 ... 2.75
x.requires_grad_(); (torch.linalg.qr(x.T + torch.eye(4, 3)).Q * y.T).sum().backward(); x.grad => float32[3,4] 0.0337178 -0.242516 ... 1.05151
nn.init.orthogonal_(x, 2), nn.init.orthogonal_(z.view(6, 2, 2)) => float32[3,4] -0.835247 -1.03607 ... -1.7552 | float32[6,2,2] 0.744923 -0.154137 ... 2.55634
""")
