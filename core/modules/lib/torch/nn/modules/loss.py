"""Loss layers."""

from __future__ import annotations

from torch.nn.modules._wrapper import Wrapper, layer


class _Loss(Wrapper):
    _defaults = {"reduction": "mean"}
    _shown = []


def _loss(name: str, function: str, **defaults: object) -> type[Wrapper]:
    return layer(name, function, "", _Loss, **(defaults | _Loss._defaults))


BCELoss = _loss("BCELoss", "binary_cross_entropy", weight=None)
BCEWithLogitsLoss = _loss(
    "BCEWithLogitsLoss", "binary_cross_entropy_with_logits", weight=None, pos_weight=None
)
CosineEmbeddingLoss = _loss("CosineEmbeddingLoss", "cosine_embedding_loss", margin=0.0)
CrossEntropyLoss = _loss(
    "CrossEntropyLoss", "cross_entropy", weight=None, ignore_index=-100, label_smoothing=0.0
)
HuberLoss = _loss("HuberLoss", "huber_loss", reduction="mean", delta=1.0)
KLDivLoss = _loss("KLDivLoss", "kl_div", reduction="mean", log_target=False)
L1Loss = _loss("L1Loss", "l1_loss")
MSELoss = _loss("MSELoss", "mse_loss")
MarginRankingLoss = _loss("MarginRankingLoss", "margin_ranking_loss", margin=0.0)
NLLLoss = _loss("NLLLoss", "nll_loss", weight=None, ignore_index=-100)
SmoothL1Loss = _loss("SmoothL1Loss", "smooth_l1_loss", reduction="mean", beta=1.0)
TripletMarginLoss = _loss(
    "TripletMarginLoss", "triplet_margin_loss", margin=1.0, p=2.0, eps=1e-6, swap=False
)
