#pragma once

#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/OwningOpRef.h>

#include <string_view>

namespace kp::agent {

/// Parses and verifies text from outside. On failure, reports to the context and gives null.
mlir::OwningOpRef<mlir::ModuleOp> parse_ttir(std::string_view text, mlir::MLIRContext& context);

}  // namespace kp::agent
