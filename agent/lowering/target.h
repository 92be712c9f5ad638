#pragma once

#include <mlir/IR/BuiltinOps.h>

#include <string>

#include "dialect/architectures.h"

/// Architectures and PTX versions are both written times ten: 90 is sm_90, and 81 is PTX 8.1.
namespace kp::agent::lowering {

/// The newest architecture that LLVM knows and whose code runs on `architecture`.
int nearest_known_architecture(int architecture);
/// The most that one block can have.
int shared_memory_bytes(int architecture);

/// Notes that the module that holds `op` uses something that later architectures lack.
void require_own_architecture(mlir::Operation* op);
/// Such as "sm_80", or "sm_90a" for a module that runs on no other.
std::string target_name(mlir::ModuleOp module, int architecture);

/// Notes that the module that holds `op` uses something that came with `version`.
void require_ptx_version(mlir::Operation* op, int version);
/// The lowest version that serves the module, on an architecture that LLVM knows.
int ptx_version(mlir::ModuleOp module, int architecture);

}  // namespace kp::agent::lowering
