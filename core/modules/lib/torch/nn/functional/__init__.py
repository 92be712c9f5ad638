"""The layers as functions. They are built from tensor operations, which gives their gradients."""

from _interpreter import lazy_exports

__getattr__ = lazy_exports(
    globals(),
    {
        "torch.nn.functional._activations": "celu elu gelu glu gumbel_softmax hardshrink "
        "hardsigmoid hardswish hardtanh leaky_relu log_softmax logsigmoid mish prelu relu relu6 "
        "relu_ selu sigmoid silu softmax softmin softplus softshrink softsign tanh tanhshrink "
        "threshold",
        "torch.nn.functional._layers": "dropout dropout1d dropout2d dropout3d embedding linear "
        "one_hot scaled_dot_product_attention",
        "torch.nn.functional._norms": "batch_norm cosine_similarity group_norm instance_norm "
        "layer_norm normalize pairwise_distance rms_norm",
        "torch.nn.functional._losses": "binary_cross_entropy binary_cross_entropy_with_logits "
        "cosine_embedding_loss cross_entropy huber_loss kl_div l1_loss margin_ranking_loss "
        "mse_loss nll_loss smooth_l1_loss triplet_margin_loss",
        "torch.nn.functional._convolution": "conv1d conv2d conv3d conv_transpose1d "
        "conv_transpose2d conv_transpose3d fold unfold",
        "torch.nn.functional._pooling": "adaptive_avg_pool1d adaptive_avg_pool2d "
        "adaptive_avg_pool3d adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d "
        "avg_pool1d avg_pool2d avg_pool3d max_pool1d max_pool2d max_pool3d",
        "torch.nn.functional._resizing": "interpolate pad pixel_shuffle pixel_unshuffle",
    },
)
