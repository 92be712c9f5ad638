#pragma once

#include "python/native.h"

/// Gives each operation its public forms. An operation is a top-level function in a file of
/// torch/_ops, which is loaded on the first call:
///
/// - one whose first parameter is `input` is both `torch.f` and `Tensor.f`;
/// - one whose first parameter is `self` is only `Tensor.f`, and any other only `torch.f`;
/// - those of pointwise.py also get `Tensor.f_`, and those of properties.py are properties;
/// - a line `g = f` is a second name.
///
/// The element-wise operations of the tensor layer are there too, unless Python redefines them. All
/// take `out=`, and NumPy's `axis=` and `keepdims=`.
namespace kp::modules {

void add_operation_functions(py::Namespace& torch);
void add_operation_methods(py::Namespace& tensor_type);

/// None, or what autocast has called instead of each operation that is not in place, as
/// `hook(name, function, *arguments)`.
py::Value& operation_hook();

/// `torch._C.add` and so on: the tensor layer's element-wise operations, without any keywords.
void add_pointwise_primitives(py::Namespace& module);

}  // namespace kp::modules
