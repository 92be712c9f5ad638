#include <mlir/Dialect/Math/IR/Math.h>

#include <array>

#include "tiles/analysis/data_flow.h"
#include "tiles/analysis/dots.h"
#include "tiles/distribute/exchange.h"
#include "tiles/distribute/matrix_descriptors.h"
#include "tiles/distribute/ops.h"

namespace kp::agent::tiles {
namespace {

using mlir::Value;

/// Both operands of a dot as it wants them. One that has another layout waits in shared memory, as
/// a view does, so that only one step along k is in registers at a time.
class Operands {
 public:
  Operands(ThreadBuilder& builder, tt::DotOp op, const Held& a, const Held& b,
           const OperandLayouts& wanted)
      : held_{&a, &b} {
    llvm::SmallVector<Staging::Delivery, 2> deliveries;
    llvm::SmallVector<size_t, 2> staged;
    for (const auto [side, layout] : llvm::enumerate(std::array{wanted.a, wanted.b})) {
      if (const Value operand = op->getOperand(side); is_view(operand)) {
        shared_[side].emplace(builder, held_[side]->at(0), operand, layout);
      } else if (held_[side]->layout != layout) {
        deliveries.push_back({*held_[side], layout});
        staged.push_back(side);
      }
    }
    if (!deliveries.empty()) staging_.emplace(builder, deliveries);
    for (const auto [number, side] : llvm::enumerate(staged)) {
      shared_[side].emplace((*staging_)[number]);
    }
  }

  Value a(Index index) { return element(0, index); }
  Value b(Index index) { return element(1, index); }

 private:
  Value element(size_t side, Index index) {
    return shared_[side] ? shared_[side]->read(index) : held_[side]->at(index);
  }

  std::array<const Held*, 2> held_;
  std::array<std::optional<SharedTile>, 2> shared_;
  std::optional<Staging> staging_;
};

/// A thread's part of each fragment of one `mma.sync`, as bits in the order of PTX. Where the tile
/// is smaller than the instruction, a bit is zero, and the same elements are used twice.
struct FragmentBits {
  FragmentBits(const DotShape& shape, int bytes) : a(bits_of(elements_per_word(bytes) - 1)), b(a) {
    const Index lower_rows = kMmaRows / 2 & (shape.m - 1);
    const Index second_word = mma_depth(bytes) / 2;
    a.append({lower_rows * shape.k, second_word});
    b.push_back(second_word);
    for (Index& bit : b) bit *= shape.n;
    c = {1 & (shape.n - 1), lower_rows * shape.n};
  }

  BitList a;
  BitList b;
  BitList c;
};

void multiply_in_warps(ThreadBuilder& builder, const DotShape& shape, int bytes, Operands& operands,
                       Held& c) {
  const FragmentBits bits(shape, bytes);
  const BitMap to_a = shape.c_to_a();
  const BitMap to_b = shape.c_to_b();
  for (Index k = 0; k < shape.k; k += mma_depth(bytes)) {
    for_each_vector(c.layout, bits.c, [&](llvm::ArrayRef<Index> indices) {
      const Values a = llvm::map_to_vector(vector_indices(to_a(indices.front()) | k, bits.a),
                                           [&](Index index) { return operands.a(index); });
      const Values b =
          llvm::map_to_vector(vector_indices(to_b(indices.front()) | k * shape.n, bits.b),
                              [&](Index index) { return operands.b(index); });
      c.set(indices, builder.create<simt::MmaOp>(a, b, values_at(c, indices)).getD());
    });
  }
}

/// What each bit of a thread's id adds to the first element of its warpgroup's part of an operand.
BitList warpgroup_corners(const Layout& accumulator, const BitMap& to_operand) {
  BitList corners(to_operand.after(BitMap(accumulator.threads())).images());
  std::fill_n(corners.begin(), kWarpgroupBits, 0);
  return corners;
}

void multiply_in_warpgroups(ThreadBuilder& builder, tt::DotOp op, const Held& a, const Held& b,
                            Held& c) {
  const DotShape shape = shape_of(op);
  const int bytes = element_bytes(op.getA());
  const BitMap to_a = shape.c_to_a();
  const BitMap to_b = shape.c_to_b();
  std::optional<MatrixDescriptors> shared_a;
  if (is_view(op.getA())) {
    shared_a.emplace(builder, op.getA(), a.at(0), /*k_axis=*/1, warpgroup_corners(c.layout, to_a));
  }
  MatrixDescriptors shared_b(builder, op.getB(), b.at(0), /*k_axis=*/0,
                             warpgroup_corners(c.layout, to_b));

  // A block of the accumulator is the fragments of `mma.sync` side by side.
  FragmentBits bits(shape, bytes);
  const Index columns =
      std::min(most_warpgroup_columns(op), lowest_bit(union_of(c.layout.warps()) | shape.n));
  bits.c.append(bits_of(columns - kMmaColumns));
  Values a_parts;
  Values b_parts;
  llvm::SmallVector<Index> sums;
  for (Index k = 0; k < shape.k; k += mma_depth(bytes)) {
    for_each_vector(c.layout, bits.c, [&](llvm::ArrayRef<Index> block) {
      const Index in_a = to_a(block.front()) | k;
      a_parts.append(shared_a ? Values{shared_a->at(in_a)}
                              : values_at(a, vector_indices(in_a, bits.a)));
      b_parts.push_back(shared_b.at(to_b(block.front()) | k * shape.n));
      if (k == 0) llvm::append_range(sums, block);
    });
  }

  const llvm::SmallVector<mlir::Type> types(sums.size(), c.element_type());
  auto product = builder.create<simt::WarpgroupMmaOp>(
      types, a_parts, b_parts, is_zero(op.getC()) ? Values() : values_at(c, sums), columns,
      op.getA().getType().getElementType(), op.getB().getType().getElementType(),
      shared_a && shared_a->is_transposed(), shared_b.is_transposed());
  c.set(sums, builder.create<simt::AwaitMmaOp>(types, 0, product.getD()).getFinished());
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
  if (uses_warpgroups(op)) {
    multiply_in_warpgroups(builder, op, a, b, c);
    return c;
  }
  Operands operands(builder, op, a, b, operand_layouts(op, c.layout));
  if (uses_tensor_cores(op)) {
    multiply_in_warps(builder, shape_of(op), element_bytes(op.getA()), operands, c);
  } else {
    multiply_by_elements(builder, shape_of(op), operands, c);
  }
  return c;
}

}  // namespace kp::agent::tiles
