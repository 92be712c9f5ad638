"""The functions of einops."""

from recorded import check

check(r"""
from einops import rearrange; rearrange(z, "b t (h d) -> b h t d", h=2), rearrange(z, "... d -> d (...) 1"), rearrange([x, y], "n a b -> (a n) b") => float32[2,2,3,2]@[12,2,4,1] 0.28 -2 ... -1.01 | float32[4,6,1]@[1,4] 0.28 -0.73 ... -0.2275 | float32[6,4] 1.68 0.85 ... -0.52
from einops import rearrange; rearrange(z[:1], "1 a b -> () (b a)"), rearrange(x.numpy(), "a b -> b a").shape => float32[1,12] 0.28 -0.73 ... -1.8825 | (4, 3)
from einops import repeat; repeat(x, "a b -> a (b g)", g=2), repeat(v, "d -> 2 d") => float32[3,8] 1.68 1.68 ... -7.25 | float32[2,4]@[0,1] -1.51 -1.1 ... 0.75
from einops import reduce; reduce(z, "b t (d 2) -> t d", "max"), reduce(z, "b ... -> b", "prod"), reduce(z, "... d -> ... 1", "mean") => float32[3,2] 0.28 1.99 0.93 1.64 1.68 1.83 | float32[2] -0.924299 -1.67309 | float32[2,3,1] 0.1125 0.0375 -0.05 -0.125 -0.165 -0.165
from einops import einsum; einsum(z, x, "... row col, other col -> ... row other") => float32[2,3,3] -2.365 1.6702 ... -97.9313
from einops import rearrange; rearrange(z, "b t d -> b t") => EinopsError
from einops import rearrange; rearrange(z, "b t (h d) -> b t h d", h=3) => EinopsError
from einops import rearrange; rearrange(z, "b (t d -> b t d") => EinopsError
from einops import repeat; repeat(x, "a b -> a b c") => EinopsError
""")
