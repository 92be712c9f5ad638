#pragma once

#include "analysis/index.h"

/// Which member of a library a dotted name in the script stands for. See `Libraries` for paths.
namespace kp::analysis {

using DottedName = std::span<const std::string_view>;

/// Through imports, builtins and plain second names, and only where there is no doubt; else empty.
std::string imported_path(DottedName names, const Scope& scope);

/// The same, but also through variables whose class can be told from how they are assigned: for
/// `x = torch.rand(3)`, `x` gives "torch.Tensor" and `x.sum` gives "torch.Tensor.sum".
std::string inferred_path(DottedName names, const Scope& scope, uint32_t offset);

}  // namespace kp::analysis
