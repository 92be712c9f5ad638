#include <mlir/Dialect/Math/IR/Math.h>

#include "tiles/analysis/dots.h"
#include "tiles/distribute/exchange.h"
#include "tiles/distribute/ops.h"

namespace kp::agent::tiles {
namespace {

using mlir::Value;

/// Both operands of a dot as it wants them. One that has another layout waits in shared memory, so
/// that only one step along k is in registers at a time.
class Operands {
 public:
  Operands(ThreadBuilder& builder, const Held& a, const Held& b, const OperandLayouts& wanted)
      : a_(a), b_(b), stages_a_(a.layout != wanted.a), stages_b_(b.layout != wanted.b) {
    llvm::SmallVector<Staging::Delivery, 2> deliveries;
    if (stages_a_) deliveries.push_back({a, wanted.a});
    if (stages_b_) deliveries.push_back({b, wanted.b});
    if (!deliveries.empty()) staging_.emplace(builder, deliveries);
  }

  Value a(Index index) { return stages_a_ ? staging_->read(0, index) : a_.at(index); }
  Value b(Index index) { return stages_b_ ? staging_->read(stages_a_, index) : b_.at(index); }

 private:
  const Held& a_;
  const Held& b_;
  bool stages_a_;
  bool stages_b_;
  std::optional<Staging> staging_;
};

void multiply_on_tensor_cores(ThreadBuilder& builder, const DotShape& shape, int bytes,
                              Operands& operands, Held& c) {
  // A thread's part of each fragment, as bits in the order of PTX. Where the tile is smaller than
  // the instruction, a bit is zero, and the same elements are used twice.
  const Index lower_rows = kMmaRows / 2 & (shape.m - 1);
  const Index second_word = mma_depth(bytes) / 2;
  const BitList c_bits{1 & (shape.n - 1), lower_rows * shape.n};
  BitList a_bits = bits_of(elements_per_word(bytes) - 1);
  BitList b_bits = a_bits;
  a_bits.append({lower_rows * shape.k, second_word});
  b_bits.push_back(second_word);
  for (Index& bit : b_bits) bit *= shape.n;

  const BitMap to_a = shape.c_to_a();
  const BitMap to_b = shape.c_to_b();
  for (Index k = 0; k < shape.k; k += mma_depth(bytes)) {
    for_each_vector(c.layout, c_bits, [&](llvm::ArrayRef<Index> indices) {
      const Values a = llvm::map_to_vector(vector_indices(to_a(indices.front()) | k, a_bits),
                                           [&](Index index) { return operands.a(index); });
      const Values b =
          llvm::map_to_vector(vector_indices(to_b(indices.front()) | k * shape.n, b_bits),
                              [&](Index index) { return operands.b(index); });
      auto mma = builder.create<simt::MmaOp>(a, b, values_at(c, indices));
      for (const auto [index, sum] : llvm::zip(indices, mma.getD())) {
        c.values[c.layout.register_of(index)] = sum;
      }
    });
  }
}

void multiply_by_elements(ThreadBuilder& builder, const DotShape& shape, Operands& operands,
                          Held& c) {
  const BitMap to_a = shape.c_to_a();
  const BitMap to_b = shape.c_to_b();
  for (Index k = 0; k < shape.k; ++k) {
    c = Held::of(c.layout, [&](Index index) -> Value {
      const Value a = operands.a(to_a(index) | k);
      const Value b = operands.b(to_b(index) | k * shape.n);
      if (!a.getType().isInteger()) return builder.create<mlir::math::FmaOp>(a, b, c.at(index));
      return builder.create<mlir::arith::AddIOp>(builder.create<mlir::arith::MulIOp>(a, b),
                                                 c.at(index));
    });
  }
}

}  // namespace

Held emit_dot(ThreadBuilder& builder, tt::DotOp op, const Held& a, const Held& b, Held c) {
  Operands operands(builder, a, b, operand_layouts(op, c.layout));
  if (uses_tensor_cores(op)) {
    multiply_on_tensor_cores(builder, shape_of(op), element_bytes(op.getA()), operands, c);
  } else {
    multiply_by_elements(builder, shape_of(op), operands, c);
  }
  return c;
}

}  // namespace kp::agent::tiles
