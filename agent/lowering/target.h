#pragma once

#include <mlir/IR/BuiltinOps.h>

/// Architectures and PTX versions are both written times ten: 90 is sm_90, and 81 is PTX 8.1.
namespace kp::agent::lowering {

inline constexpr int kOldestArchitecture = 80;
inline constexpr int kFirstWithFp8 = 89;
inline constexpr int kFirstWithBf16Atomics = 90;

/// The newest architecture that LLVM knows and whose code runs on `architecture`.
int nearest_known_architecture(int architecture);

/// Notes that the module that holds `op` uses something that came with `version`.
void require_ptx_version(mlir::Operation* op, int version);
/// The lowest version that serves the module, on an architecture that LLVM knows.
int ptx_version(mlir::ModuleOp module, int architecture);

}  // namespace kp::agent::lowering
