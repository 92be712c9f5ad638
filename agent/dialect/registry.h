#pragma once

#include <mlir/IR/DialectRegistry.h>

namespace kp::agent {

/// `tt`, `simt`, and the dialects of MLIR that TTIR draws on.
void register_kernel_dialects(mlir::DialectRegistry& registry);

}  // namespace kp::agent
