#include "dialect/registry.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/GPU/IR/GPUDialect.h>
#include <mlir/Dialect/Math/IR/Math.h>
#include <mlir/Dialect/SCF/IR/SCF.h>

#include "dialect/simt.h"

namespace kp::agent {

void register_kernel_dialects(mlir::DialectRegistry& registry) {
  registry.insert<tt::TTDialect, simt::SimtDialect, mlir::arith::ArithDialect,
                  mlir::gpu::GPUDialect, mlir::math::MathDialect, mlir::scf::SCFDialect>();
}

}  // namespace kp::agent
