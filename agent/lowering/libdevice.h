#pragma once

#include "dialect/tt.h"

namespace llvm {
class Module;
}

/// NVIDIA's library of math functions, which is embedded in the program.
namespace kp::agent::lowering {

/// Reports an error on the op unless libdevice has the function, with those types.
mlir::LogicalResult check_libdevice_call(tt::ExternElementwiseOp call);

/// Adds the functions that the module calls, marked for inlining. They keep subnormals.
void link_libdevice(llvm::Module& module, int architecture);

}  // namespace kp::agent::lowering
