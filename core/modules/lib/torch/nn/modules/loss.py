"""Loss layers."""

from __future__ import annotations

from torch.nn.modules._wrapper import Wrapper, layer

# Callers who pass options by position count the two older ones.
_REDUCTION = {"size_average": None, "reduce": None, "reduction": "mean"}
_CLASS_OPTIONS = {"weight": None, "size_average": None, "ignore_index": -100, **_REDUCTION}


class _Loss(Wrapper):
    _defaults = _REDUCTION
    _shown = []

    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, **kwargs)
        averages, reduces = (vars(self).pop(name, None) for name in ("size_average", "reduce"))
        if (averages, reduces) != (None, None):
            self.reduction = "none" if reduces is False else "sum" if averages is False else "mean"

    def _options(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self._defaults if hasattr(self, name)}


def _loss(name: str, function: str, **defaults: object) -> type[Wrapper]:
    return layer(name, function, "", _Loss, **defaults)


BCELoss = _loss("BCELoss", "binary_cross_entropy", weight=None, **_REDUCTION)
BCEWithLogitsLoss = _loss(
    "BCEWithLogitsLoss",
    "binary_cross_entropy_with_logits",
    weight=None,
    **_REDUCTION,
    pos_weight=None,
)
CosineEmbeddingLoss = _loss(
    "CosineEmbeddingLoss", "cosine_embedding_loss", margin=0.0, **_REDUCTION
)
CrossEntropyLoss = _loss("CrossEntropyLoss", "cross_entropy", **_CLASS_OPTIONS, label_smoothing=0.0)
HuberLoss = _loss("HuberLoss", "huber_loss", reduction="mean", delta=1.0)
KLDivLoss = _loss("KLDivLoss", "kl_div", **_REDUCTION, log_target=False)
L1Loss = _loss("L1Loss", "l1_loss", **_REDUCTION)
MSELoss = _loss("MSELoss", "mse_loss", **_REDUCTION)
MarginRankingLoss = _loss("MarginRankingLoss", "margin_ranking_loss", margin=0.0, **_REDUCTION)
NLLLoss = _loss("NLLLoss", "nll_loss", **_CLASS_OPTIONS)
SmoothL1Loss = _loss("SmoothL1Loss", "smooth_l1_loss", **_REDUCTION, beta=1.0)
TripletMarginLoss = _loss(
    "TripletMarginLoss",
    "triplet_margin_loss",
    margin=1.0,
    p=2.0,
    eps=1e-6,
    swap=False,
    **_REDUCTION,
)
