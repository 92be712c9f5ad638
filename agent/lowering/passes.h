#pragma once

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Dialect/Math/IR/Math.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Pass/Pass.h>

#include "dialect/simt.h"

namespace kp::agent::lowering {

#define GEN_PASS_DECL
#include "lowering/passes.h.inc"

/// From parsed TTIR to what the passes of agent/tiles take.
void add_entry_passes(mlir::OpPassManager& passes);
/// From one thread's scalars to what `emit_ptx` takes.
void add_thread_passes(mlir::OpPassManager& passes, int architecture);
/// Makes each pass known by name.
void register_passes();

}  // namespace kp::agent::lowering
