"""Layers and their parameters."""

from _interpreter import lazy_exports

__getattr__ = lazy_exports(
    globals(),
    {
        "torch.nn.parameter": "Parameter",
        "torch.nn.modules.module": "Module",
        "torch.nn.modules.container": "ModuleDict ModuleList ParameterDict ParameterList "
        "Sequential",
        "torch.nn.modules.linear": "Embedding Identity Linear",
        "torch.nn.modules.normalization": "BatchNorm1d BatchNorm2d BatchNorm3d GroupNorm "
        "InstanceNorm1d InstanceNorm2d InstanceNorm3d LayerNorm RMSNorm",
        "torch.nn.modules.conv": "Conv1d Conv2d Conv3d ConvTranspose1d ConvTranspose2d "
        "ConvTranspose3d",
        "torch.nn.modules.attention": "MultiheadAttention",
        "torch.nn.modules.rnn": "GRU GRUCell LSTM LSTMCell",
        "torch.nn.modules.activation": "CELU ELU GELU GLU Hardshrink Hardsigmoid Hardswish "
        "Hardtanh LeakyReLU LogSigmoid LogSoftmax Mish PReLU ReLU ReLU6 SELU SiLU Sigmoid Softmax "
        "Softmin Softplus Softshrink Softsign Tanh Tanhshrink Threshold",
        "torch.nn.modules.loss": "BCELoss BCEWithLogitsLoss CosineEmbeddingLoss CrossEntropyLoss "
        "HuberLoss KLDivLoss L1Loss MSELoss MarginRankingLoss NLLLoss SmoothL1Loss "
        "TripletMarginLoss",
        "torch.nn.modules.padding": "ConstantPad1d ConstantPad2d ConstantPad3d ReflectionPad1d "
        "ReflectionPad2d ReflectionPad3d ReplicationPad1d ReplicationPad2d ReplicationPad3d "
        "ZeroPad1d ZeroPad2d ZeroPad3d",
        "torch.nn.modules.spatial": "AdaptiveAvgPool1d AdaptiveAvgPool2d AdaptiveAvgPool3d "
        "AdaptiveMaxPool1d AdaptiveMaxPool2d AdaptiveMaxPool3d AvgPool1d AvgPool2d AvgPool3d "
        "CosineSimilarity Dropout Dropout1d Dropout2d Dropout3d Flatten Fold MaxPool1d MaxPool2d "
        "MaxPool3d PixelShuffle PixelUnshuffle Unflatten Unfold Upsample",
    },
)
