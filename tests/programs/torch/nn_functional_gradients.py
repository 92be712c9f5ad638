"""Gradients of activations, norms, losses and attention."""

from recorded import check

check(r"""
F.relu(x), F.relu6(x * 4), F.hardtanh(x), F.threshold(x, 0.5, 7) => float32[3,4] 1 5.25 ... 20.9375
F.hardsigmoid(x * 2), F.hardswish(x * 2), F.leaky_relu(x, 0.2), F.prelu(x, v) => float32[3,4] 2 3.35 ... 40.2379 | float32[4] 0 -1.3825 -7.695 -0.45
F.elu(x, 0.5), F.celu(x, 0.5), F.selu(x * 60), F.silu(x * 1, inplace=True) => float32[3,4] 33.0537 49.4407 ... 412.002
F.gelu(x), F.gelu(x, approximate="tanh"), F.glu(x), F.mish(x) => float32[3,4] 1.72478 2.62738 ... 27.259
F.softplus(x * 60, 2), F.logsigmoid(x * 60), F.softsign(x), F.tanhshrink(x) => float32[3,4] 30.5047 45.5773 ... 1115.71
F.hardshrink(x), F.softshrink(x), F.softmin(x, 0), F.log_softmax(z, 1) => float32[3,4] 1.1382 1.53804 ... 26.7699 | float32[2,3,4] -1.3056 0.0350901 ... 6.97014
F.linear(z, y, v[:3]), F.linear(v, x) => float32[3,4] -0.755 -0.55 ... 1.285 | float32[3,4] -10.12 -2.45 ... 9.22938 | float32[2,3,4] 2.0075 -3.85 ... 7.47375 | float32[4] 11.38 6.1925 2.83 1.8075
F.embedding(k, x, padding_idx=1) => float32[3,4] 3 3.75 ... 25.0625
F.layer_norm(z, (4,), v, v * 2), F.layer_norm(z, [3, 4], eps=0.1) => float32[2,3,4] -1.23954 -0.378796 ... 4.01701 | float32[4] 8.38349 11.9049 20.6444 13.6099
F.rms_norm(z, (3, 4), x), F.group_norm(z.mT, 2, v, v) => float32[3,4] -2.24915 -1.19898 ... 0.857657 | float32[2,3,4] 0.945583 0.115317 ... 2.68542 | float32[4] 2.95 8.14864 10.8227 3.83324
F.batch_norm(z.mT, None, None, v, v, True), F.batch_norm(x, v.detach(), p[0].detach()) => float32[3,4] 0.569061 1.13065 ... 25.7585 | float32[2,3,4] -0.513679 0.138756 ... -1.73609 | float32[4] 3.82373 6.64669 6.92788 6.86228
F.instance_norm(z, weight=v[:3]), F.normalize(x), F.cosine_similarity(x, y), F.pairwise_distance(x, y, 1) => float32[3,4] -0.192893 0.71701 ... 4.92507 | float32[3,4] 0.546487 -0.413976 ... 1.35266 | float32[2,3,4] 0.425104 -0.126923 ... -1.34459 | float32[4] -0.987742 -0.774088 -0.695477 0
F.mse_loss(x, y), F.l1_loss(x, y, reduction="sum"), F.huber_loss(x, y, "none", 0.5), F.smooth_l1_loss(x, y, beta=0.5) => float32[3,4] -0.593333 1.07583 ... -2.57562 | float32[3,4] 0.593333 -1.07583 ... 2.57562
F.kl_div(x, p, reduction="batchmean"), F.kl_div(x, y, reduction="sum", log_target=True) => float32[3,4] -3.2146 -0.246561 ... -17.182 | float32[3,4] 3.51796 -0.157637 ... 24.1348 | float32[3,4] -0.156462 -0.11183 ... 1.061
F.binary_cross_entropy(p, m.float(), y.detach()), F.binary_cross_entropy_with_logits(x, p, pos_weight=p[0].detach()) => float32[3,4] 0.00410649 0.0139311 ... -0.0297276 | float32[3,4] -0.169853 -0.122589 ... -2.25812
F.cross_entropy(x, k[0, :3]), F.cross_entropy(x, k[0, :3], p[0].detach(), ignore_index=0, label_smoothing=0.1) => float32[3,4] 0.297873 0.128893 ... -0.174817
F.cross_entropy(z, k, reduction="none"), F.cross_entropy(x, p, label_smoothing=0.2), F.cross_entropy(v, k[0, 0]) => float32[3,4] 0.103378 0.0265956 ... -0.147438 | float32[2,3,4] 0.328292 -0.596805 ... 0.0620216 | float32[4] 0.0129948 0.0195809 -0.144135 0.111559 | float32[3,4] 0.0621623 0.172829 ... 4.38086
F.nll_loss(z, k, ignore_index=1, reduction="sum") => float32[2,3,4] 0 -0.5 ... -2.375
s = m[:, 0] * 2 - 1; F.margin_ranking_loss(x[:, 0], y[:, 0], s, 0.5), F.cosine_embedding_loss(x, y, s), F.triplet_margin_loss(x, y, p, swap=True) => float32[3,4] -0.241702 0.129501 ... -0.0173054 | float32[3,4] 0.159926 -0.148121 ... 0.574728 | float32[3,4] 0.0505148 0.0228096 ... -0.549774
F.scaled_dot_product_attention(z, z * 0.5, z.flip(1), is_causal=True) => float32[2,3,4] 0.343905 0.400327 ... 35.5511
F.scaled_dot_product_attention(x, y, p, m[:, :3] & m[:, :1], scale=0.3), F.scaled_dot_product_attention(x, y, p, y[:, :3]) => float32[3,4] -0.000459333 -0.000305058 ... 0.0585999 | float32[3,4] -0.118695 0.0743859 ... 0.0494166 | float32[3,4] 5.14828 6.53537 ... 25.2348
F.scaled_dot_product_attention(torch.cat([z, -z]), z, z, enable_gqa=True) => float32[2,3,4] 0.959371 1.4177 ... 69.8385
F.binary_cross_entropy(v - v.detach() + torch.tensor([0, 1, 0, 1]), torch.tensor([1.0, 0, 0, 1])) => float32[4] -1.25e+11 1.25e+11 0 0
F.binary_cross_entropy(p, y.sigmoid(), v.detach()) => float32[3,4] 0.00920766 -0.00211229 ... -0.0612041 | float32[3,4] 0.0316579 -0.0339826 ... 0.8093
a = v - v.detach() + torch.tensor([-3, 0, 3, 20]); F.elu(a), F.softplus(a), F.hardswish(a), F.hardsigmoid(a), F.relu6(a), F.hardtanh(a, -3, 3) => float32[4] 0.0486065 2.375 3.95257 3.75
""", differentiate=True)
