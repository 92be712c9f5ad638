#pragma once

#include <mlir/IR/BuiltinOps.h>

#include <string>

namespace kp::agent::lowering {

struct Ptx {
  std::string entry;
  std::string text;
};

/// Translates a module of the LLVM and NVVM dialects, links libdevice, optimises, and writes PTX
/// for an architecture that LLVM knows. Throws a `kp::Error`.
Ptx emit_ptx(mlir::ModuleOp module, int architecture);

}  // namespace kp::agent::lowering
