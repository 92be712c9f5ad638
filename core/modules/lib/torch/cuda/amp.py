"""The older spellings of `torch.amp`."""

from functools import partial

from torch import amp

custom_fwd = partial(amp.custom_fwd, device_type="cuda")
custom_bwd = partial(amp.custom_bwd, device_type="cuda")
GradScaler = partial(amp.GradScaler, "cuda")


class autocast(amp.autocast):
    def __init__(
        self, enabled: bool = True, dtype: object = None, cache_enabled: bool = True
    ) -> None:
        super().__init__("cuda", dtype, enabled, cache_enabled)
