#include "runner/tensor_map.h"

#include <vector>

namespace kp::agent {
namespace {

/// PTX numbers three of the types differently.
CUtensorMapDataType data_type(int element) {
  switch (element) {
    case 8: return CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ;
    case 9: return CU_TENSOR_MAP_DATA_TYPE_FLOAT64;
    case 10: return CU_TENSOR_MAP_DATA_TYPE_BFLOAT16;
    default: return static_cast<CUtensorMapDataType>(element);
  }
}

/// From sm_100 on, drivers up to 13.1 set a bit that is wrong for a small tensor. CUTLASS clears
/// it.
void mend_for_small_tensor(const Gpu& gpu, uint64_t span_bytes, CUtensorMap& map) {
  constexpr uint64_t kSmallBytes = 128 << 10;
  constexpr uint64_t kWrongBit = uint64_t{1} << 21;
  const bool is_affected =
      gpu.architecture() >= 100 && gpu.driver().version() <= 13010 && !gpu.is_emulated();
  if (is_affected && span_bytes < kSmallBytes) map.opaque[1] &= ~kWrongBit;
}

}  // namespace

std::optional<CUtensorMap> encode_map(const Gpu& gpu, const HostDescriptor& descriptor,
                                      std::span<const uint64_t> arguments) {
  const MapFormat& format = *descriptor.map;
  const size_t rank = descriptor.rank;
  const uint64_t base = arguments[descriptor.parameter];
  const auto given = arguments.subspan(descriptor.parameter + 1, 2 * rank);
  if (base == 0 || format.box.size() != rank) return {};

  // The driver has the innermost axis first, and no stride for it.
  std::vector<cuuint64_t> sizes;
  std::vector<cuuint64_t> strides(rank);
  for (size_t axis = rank; axis-- > 0;) {
    if (static_cast<int32_t>(given[axis]) <= 0) return {};
    sizes.push_back(static_cast<uint32_t>(given[axis]));
    if (axis > 0) strides[rank - 1 - axis] = given[rank + axis - 1] * descriptor.element_bytes;
  }
  const std::vector<cuuint32_t> box(format.box.rbegin(), format.box.rend());
  const std::vector<cuuint32_t> steps(rank, 1);
  CUtensorMap map{};
  const CUresult result = gpu.driver().cuTensorMapEncodeTiled(
      &map, data_type(format.element), rank, reinterpret_cast<void*>(base), sizes.data(),
      strides.data(), box.data(), steps.data(), CU_TENSOR_MAP_INTERLEAVE_NONE,
      static_cast<CUtensorMapSwizzle>(format.swizzle), CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
      descriptor.pads_with_nan ? CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA
                               : CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (result == CUDA_ERROR_INVALID_VALUE) return {};
  gpu.check(result, "make a tensor map");
  uint64_t span_bytes = sizes[0] * descriptor.element_bytes;
  for (size_t axis = 1; axis < rank; ++axis) span_bytes += (sizes[axis] - 1) * strides[axis - 1];
  mend_for_small_tensor(gpu, span_bytes, map);
  return map;
}

}  // namespace kp::agent
