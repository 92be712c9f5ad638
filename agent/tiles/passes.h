#pragma once

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Math/IR/Math.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassManager.h>

#include "dialect/simt.h"
#include "dialect/tma.h"
#include "tiles/tile.h"

/// From a function of tiles to what one thread of its block does. `passes.td` lists the steps.
namespace kp::agent::tiles {

#define GEN_PASS_DECL
#include "tiles/passes.h.inc"

void register_dialect(mlir::DialectRegistry& registry);
void register_passes();

struct Settings {
  int architecture = 0;
  /// The bytes that the stages of one loop may take.
  int stage_budget = 0;
  ChooseTensorCopiesOptions tensor_copies;
};

/// `passes` runs on a module.
void add_passes(mlir::OpPassManager& passes, const Settings& settings);

}  // namespace kp::agent::tiles
