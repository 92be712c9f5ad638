#include "simd/by_element.h"

#include "simd/element.h"

namespace kp::simd {

void run_by_element(const MapBlock& block, int arity, ScalarType in_type, ScalarType out_type,
                    FunctionRef<Bits(const Bits*)> compute) {
  const auto in_bytes = static_cast<ptrdiff_t>(byte_size(in_type));
  const auto out_bytes = static_cast<ptrdiff_t>(byte_size(out_type));
  for (ptrdiff_t row = 0; row < static_cast<ptrdiff_t>(block.rows); ++row) {
    for (ptrdiff_t column = 0; column < static_cast<ptrdiff_t>(block.columns); ++column) {
      Bits operands[3];
      for (int i = 0; i < arity; ++i) {
        const MapInput& in = block.in[i];
        const ptrdiff_t offset = row * in.row_bytes + (in.repeats ? 0 : column * in_bytes);
        operands[i] = load_element(offset_by(in.data, offset), in_bytes);
      }
      store_element(offset_by(block.out, row * block.out_row_bytes + column * out_bytes),
                    compute(operands), out_bytes);
    }
  }
}

}  // namespace kp::simd
