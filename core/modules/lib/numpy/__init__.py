"""The everyday part of NumPy 2, on top of torch's CPU tensors. Each topic loads on first use."""

from _interpreter import lazy_exports

__version__ = "2.3.0"

e = 2.718281828459045
pi = 3.141592653589793
inf = float("inf")
nan = float("nan")
newaxis = None

__getattr__ = lazy_exports(
    globals(),
    {
        "numpy._array": "_from_tensor bool_ float16 float32 float64 floating generic inexact "
        "int16 int32 int64 int8 integer ndarray number signedinteger uint16 uint32 uint64 uint8 "
        "unsignedinteger",
        "numpy._bits": "packbits unpackbits",
        "numpy._creation": "arange array asanyarray asarray ascontiguousarray asfortranarray copy "
        "copyto empty empty_like eye frombuffer fromfunction fromiter full full_like identity "
        "indices linspace logspace meshgrid ones ones_like shares_memory tri zeros zeros_like",
        "numpy._dtypes": "can_cast dtype finfo iinfo issubdtype promote_types result_type",
        "numpy._printing": "array2string array_repr get_printoptions printoptions set_printoptions",
        "numpy._products": "convolve corrcoef correlate cross dot einsum inner kron matmul outer "
        "tensordot vdot",
        "numpy._reductions": "all amax amin any argmax argmin average bincount count_nonzero "
        "cumprod cumsum diff histogram max mean median min nanmax nanmean nanmin nansum "
        "percentile prod ptp quantile std sum trace var",
        "numpy._scalars": "False_ True_ bool byte double half int_ intc intp long longlong short "
        "single ubyte uint uintc uintp ulong ulonglong ushort",
        "numpy._searching": "argsort argwhere flatnonzero isin ix_ nonzero put_along_axis "
        "searchsorted sort take take_along_axis tril_indices triu_indices unique unravel_index "
        "where",
        "numpy._shapes": "append array_split atleast_1d atleast_2d broadcast_arrays "
        "broadcast_shapes broadcast_to column_stack concat concatenate delete diag diagonal "
        "dstack expand_dims fill_diagonal flip fliplr flipud hstack isscalar moveaxis ndenumerate "
        "ndim ndindex pad permute_dims ravel repeat reshape roll shape size split squeeze stack "
        "swapaxes tile transpose tril triu vstack",
        "numpy._ufuncs": "abs absolute acos add allclose arccos arccosh arcsin arcsinh arctan "
        "arctan2 arctanh around array_equal asin atan atan2 bitwise_and bitwise_not bitwise_or "
        "bitwise_xor cbrt ceil clip copysign cos cosh deg2rad degrees divide divmod equal "
        "errstate exp exp2 expm1 fabs float_power floor floor_divide fmax fmin fmod frexp gcd "
        "greater greater_equal heaviside hypot invert isclose isfinite isinf isnan isneginf "
        "isposinf lcm ldexp left_shift less less_equal log log10 log1p log2 logaddexp logaddexp2 "
        "logical_and logical_not logical_or logical_xor maximum minimum mod multiply nan_to_num "
        "negative nextafter not_equal positive pow power rad2deg radians reciprocal remainder "
        "right_shift rint round seterr sign signbit sin sinh sqrt square subtract tan tanh "
        "true_divide trunc ufunc",
    },
)
