#include "lowering/core_types.h"

#include "dialect/tt.h"

namespace kp::agent::lowering {

using namespace mlir;

ir::ElementType core_type(Type scalar, bool is_signed) {
  using enum ScalarType;
  if (const auto pointer = dyn_cast<tt::PointerType>(scalar)) {
    return core_type(pointer.getPointee(), is_signed).pointer();
  }
  if (tt::is_fp8(scalar)) return {isa<Float8E5M2Type>(scalar) ? F8E5 : F8E4NV};
  if (scalar.isBF16()) return {BF16};
  const bool is_float = isa<FloatType>(scalar);
  switch (scalar.getIntOrFloatBitWidth()) {
    case 1: return {Bool};
    case 8: return {is_signed ? I8 : U8};
    case 16: return {is_float ? F16 : is_signed ? I16 : U16};
    case 32: return {is_float ? F32 : is_signed ? I32 : U32};
    default: return {is_float ? F64 : is_signed ? I64 : U64};
  }
}

std::vector<ir::ElementType> core_types_of_runs(TypeRange scalars, int pack) {
  std::vector<ir::ElementType> types;
  for (size_t i = 0; i < scalars.size(); i += pack) types.push_back(core_type(scalars[i]));
  return types;
}

}  // namespace kp::agent::lowering
