"""Activations, norms, losses and attention."""

from recorded import check

check(r"""
F.relu(x), F.relu6(x * 4), F.hardtanh(x), F.threshold(x, 0.5, 7) => float32[3,4] 1.68 0.85 ... 8.395 | float32[3,4] 6 3.4 ... 29.35 | float32[3,4] 1 0.85 ... -0.75 | float32[3,4] 1.68 0.85 ... 66.145
F.hardsigmoid(x * 2), F.hardswish(x * 2), F.leaky_relu(x, 0.2), F.prelu(x, v) => float32[3,4] 1 0.783333 ... 6.585 | float32[3,4] 3.36 1.33167 ... 15.4676 | float32[3,4] 1.68 0.85 ... 6.4895 | float32[3,4] 1.68 0.85 ... -4.22325
F.elu(x, 0.5), F.celu(x, 0.5), F.selu(x * 60), F.silu(x * 1, inplace=True) => float32[3,4] 1.68 0.85 ... 5.97741 | float32[3,4] 1.68 0.85 ... 5.33781 | float32[3,4] 105.911 53.5858 ... 514.734 | float32[3,4] 1.41608 0.595482 ... 5.3454
F.gelu(x), F.gelu(x, approximate="tanh"), F.glu(x), F.mish(x) => float32[3,4] 1.60192 0.681987 ... 7.176 | float32[3,4] 1.60177 0.681887 ... 7.17526 | float32[3,2] 0.218582 0.349316 0.246934 -0.0985516 0.326542 -0.915683 | float32[3,4] 1.59908 0.71012 ... 6.07786
F.softplus(x * 60, 2), F.logsigmoid(x * 60), F.softsign(x), F.tanhshrink(x) => float32[3,4] 100.8 51 ... 503.7 | float32[3,4] -1.68156e-44 -7.09547e-23 ... -571.65 | float32[3,4] 0.626866 0.459459 ... -0.580762 | float32[3,4] 0.747138 0.158931 ... -0.406665
F.hardshrink(x), F.softshrink(x), F.softmin(x, 0), F.log_softmax(z, 1) => float32[3,4] 1.68 0.85 ... -0.42 | float32[3,4] 1.18 0.35 ... -0.545 | float32[3,4] 0.381391 0.0918361 ... 4.57249 | float32[2,3,4] -0.420706 -1.58836 ... -37.3571
F.linear(z, y, v[:3]), F.linear(v, x) => float32[2,3,3] 3.5955 6.3456 ... -47.4159 | float32[3] -7.1222 -5.967 -3.2109
F.embedding(k, x, padding_idx=1) => float32[2,4,4] 1.79 -1.12 ... 5.4675
F.layer_norm(z, (4,), v, v * 2), F.layer_norm(z, [3, 4], eps=0.1) => float32[2,3,4] -3.20061 -0.540635 ... 20.1159 | float32[2,3,4] 0.17679 -1.45732 ... -2.3936
F.rms_norm(z, (3, 4), x), F.group_norm(z.mT, 2, v, v) => float32[2,3,4] 0.346046 -1.25059 ... -26.9734 | float32[2,4,3] -4.31129 -2.30943 ... 8.51614
F.batch_norm(z.mT, None, None, v, v, True), F.batch_norm(x, v.detach(), p[0].detach()) => float32[2,4,3] -4.3773 -2.40948 ... 3.77685 | float32[3,4] 3.63061 2.9397 ... -1.15047
F.instance_norm(z, weight=v[:3]), F.normalize(x), F.cosine_similarity(x, y), F.pairwise_distance(x, y, 1) => float32[2,3,4] -0.180611 2.27786 ... 1.09113 | float32[3,4] 0.622457 0.314934 ... -0.421526 | float32[3] 0.566093 0.619678 0.604815 | float32[3] 4.22 4.97 4.67
F.mse_loss(x, y), F.l1_loss(x, y, reduction="sum"), F.huber_loss(x, y, "none", 0.5), F.smooth_l1_loss(x, y, beta=0.5) => float32[] 1.68675 | float32[] 13.86 | float32[3,4] 0.00980002 0.83 ... 6.45595 | float32[] 0.918208
F.kl_div(x, p, reduction="batchmean"), F.kl_div(x, y, reduction="sum", log_target=True) => float32[] -1.32265 | float32[] 17.9617
F.binary_cross_entropy(p, m.float(), y.detach()), F.binary_cross_entropy_with_logits(x, p, pos_weight=p[0].detach()) => float32[] -0.13632 | float32[] 0.750275
F.cross_entropy(x, k[0, :3]), F.cross_entropy(x, k[0, :3], p[0].detach(), ignore_index=0, label_smoothing=0.1) => float32[] 2.63291 | float32[] 3.68535
F.cross_entropy(z, k, reduction="none"), F.cross_entropy(x, p, label_smoothing=0.2), F.cross_entropy(v, k[0, 0]) => float32[2,4] 2.26071 1.58836 ... 13.1368 | float32[] 4.67521 | float32[] 0.340056
F.nll_loss(z, k, ignore_index=1, reduction="sum") => float32[] 5.13
s = m[:, 0] * 2 - 1; F.margin_ranking_loss(x[:, 0], y[:, 0], s, 0.5), F.cosine_embedding_loss(x, y, s), F.triplet_margin_loss(x, y, p, swap=True) => float32[] 0.213333 | float32[] 0.403138 | float32[] 0.636389
F.scaled_dot_product_attention(z, z * 0.5, z.flip(1), is_causal=True) => float32[2,3,4] -1.56 -1.04 ... -2.28971
F.scaled_dot_product_attention(x, y, p, m[:, :3] & m[:, :1], scale=0.3), F.scaled_dot_product_attention(x, y, p, y[:, :3]) => float32[3,4] 0.772 0.44 ... 8.25916 | float32[3,4] 0.773316 0.437314 ... 8.18985
F.scaled_dot_product_attention(torch.cat([z, -z]), z, z, enable_gqa=True) => float32[4,3,4] -0.133839 -1.86716 ... -5.41785
F.silu(h), F.gelu(h), F.layer_norm(h, (4,), h[0], h[1]), F.rms_norm(h, (4,)), F.linear(h, h, h[0, :3]), F.softmax(h, 1, dtype=torch.float32) => float16[3,4] 1.41602 0.595703 ... 5.34615 | float16[3,4] 1.60156 0.682129 ... 7.17508 | float16[3,4] 4.00781 0.34375 ... 14.3432 | float16[3,4] 1.24414 0.629883 ... -0.842896 | float16[3,3] 8.96875 7.57422 ... 68.5479 | float32[3,4] 0.627291 0.273642 ... 3.05272
F.silu(h, inplace=True), h => float16[3,4] 1.41602 0.595703 ... 5.34615 | float16[3,4] 1.41602 0.595703 ... 5.34615
F.one_hot(k), F.one_hot(k[0], 5), F.embedding(k, x, max_norm=2.0), x => int64[2,4,3] 0 0 ... 9.25 | int64[4,5] 0 0 ... 5.25 | float32[2,4,4] 1.19609 -0.748394 ... 3.68928 | float32[3,4] 1.24491 0.629867 ... -0.843052
F.cross_entropy(x, torch.full((3,), -100)) => float32[] nan
F.batch_norm(z.mT, v, p[0], training=True), v, p[0] => float32[2,4,3] 1.89887 0.595683 ... -4.23943 | float32[4] -1.47817 -1.0275 1.74867 0.580333 | float32[4] 0.766878 0.615851 0.818667 0.455895
F.cross_entropy(x, k[0, :3] + 2) => IndexError
F.cross_entropy(x, k[0]) => ValueError
F.embedding(k - 1, x) => IndexError
F.one_hot(k, 2) => RuntimeError
F.linear(h, x) => RuntimeError
F.layer_norm(x, (3,)) => RuntimeError
F.dropout(x, 1.5) => ValueError
F.dropout(x, 0.5, False), F.dropout(x, 1.0), F.dropout(torch.ones(99), 0.75).unique() => float32[3,4] 1.68 0.85 ... -1.1325 | float32[3,4] 0 0 ... 0 | float32[2] 0 4
F.binary_cross_entropy(torch.tensor([1e-44, 1e-9, 1, 0]), torch.tensor([1, 0, 0.5, 0.5]), reduction="none").log() => float32[4] 4.60517 -20.7233 3.91202 3.91202
F.binary_cross_entropy(p, y) => RuntimeError
F.binary_cross_entropy(p, m.long()) => RuntimeError
F.binary_cross_entropy_with_logits(x, m.long()) => RuntimeError
F.binary_cross_entropy_with_logits(h, p), F.binary_cross_entropy_with_logits(x, p.half()), F.cross_entropy(h, p) => float32[] 0.894225 | float16[] 0.894531 | float32[] 5.30183
F.cross_entropy(h, k[0, :3], v) => RuntimeError
F.nll_loss(h, k[0, :3], v) => RuntimeError
F.huber_loss(i, i + 1) => NotImplementedError
F.layer_norm(h, (4,), v.bfloat16()) => RuntimeError
F.layer_norm(x, (4,), v.half()) => RuntimeError
F.group_norm(x, 2, bias=v.half(), weight=v.half()) => RuntimeError
F.batch_norm(x, h[0], h[0].abs()) => RuntimeError
F.batch_norm(h, v, v.abs(), v, v), F.rms_norm(x, (4,), v.half()) => float16[3,4] -5.42969 -3.14453 ... -33.5509 | float32[3,4] -1.87953 -0.692608 ... -13.7342
F.prelu(h, v) => RuntimeError
F.threshold(i, 1, 0.5), F.dropout(x.T) => int64[3,4] 3 0 ... 37.75 | float32[4,3]@[1,4] 0 4 ... -4.865
F.pad(v, (1, 1), "reflect") => NotImplementedError
""")
