#include "lowering/target.h"

#include <mlir/IR/Builders.h>

#include "dialect/tt.h"

namespace kp::agent::lowering {
namespace {

constexpr llvm::StringLiteral kVersionAttribute = "kernelpad.ptx_version";

struct KnownArchitecture {
  int architecture;
  int ptx_version;
};

/// Newest first. Every driver that the agent can load takes PTX 8.0, so nothing asks for less.
constexpr KnownArchitecture kKnown[] = {{121, 88}, {120, 87}, {103, 88}, {100, 86}, {90, 80},
                                        {89, 80},  {87, 80},  {86, 80},  {80, 80}};

const KnownArchitecture& nearest_known(int architecture) {
  assert(architecture >= kOldestArchitecture);
  return *llvm::find_if(kKnown,
                        [&](const auto& known) { return known.architecture <= architecture; });
}

}  // namespace

int nearest_known_architecture(int architecture) {
  return nearest_known(architecture).architecture;
}

void require_ptx_version(mlir::Operation* op, int version) {
  if (tt::module_setting(op, kVersionAttribute, 0) >= version) return;
  op->getParentOfType<mlir::ModuleOp>()->setAttr(kVersionAttribute,
                                                 mlir::Builder(op).getI32IntegerAttr(version));
}

int ptx_version(mlir::ModuleOp module, int architecture) {
  return std::max<int>(nearest_known(architecture).ptx_version,
                       tt::module_setting(module, kVersionAttribute, 0));
}

}  // namespace kp::agent::lowering
