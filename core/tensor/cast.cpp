#include "tensor/cast.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace kp::tensor {
namespace {

constexpr size_t kChunk = 512;

bool overflows_in_torch(ScalarType type) { return is_fp8(type) && type != ScalarType::F8E4NV; }

std::optional<ScalarType> stepping_stone(ScalarType from, ScalarType to) {
  using enum ScalarType;
  if (from == to || to == Bool) return std::nullopt;
  if (is_integer(to)) {
    if (is_integer(from)) return std::nullopt;
    if (byte_size(to) < 4) return I32;
    return to == U32 ? std::optional(I64) : std::nullopt;
  }
  const bool rounds_twice = byte_size(to) < 4 && byte_size(from) >= 4 && from != F32;
  return rounds_twice || overflows_in_torch(to) ? std::optional(F32) : std::nullopt;
}

/// Replaces saturated results with infinity, or with NaN in a type that has none.
void mark_overflows(ScalarType type, const float* values, uint8_t* out, size_t count) {
  const float first_too_large = type == ScalarType::F8E4B8 ? 248.0F : 61440.0F;
  for (size_t i = 0; i < count; ++i) {
    const uint8_t overflow = type != ScalarType::F8E5 ? 0x80 : values[i] < 0 ? 0xFC : 0x7C;
    if (std::fabs(values[i]) >= first_too_large) out[i] = overflow;
  }
}

}  // namespace

Cast::Cast(ScalarType from, ScalarType to) : from_(from), to_(to) {
  if (from == ScalarType::Bool) {
    // A kernel or a view may have left any byte there, and all but 0 are true.
    first_ = simd::convert_loop(ScalarType::U8, from);
    if (to != from) second_ = simd::convert_loop(from, to);
    return;
  }
  const std::optional<ScalarType> middle = stepping_stone(from, to);
  first_ = simd::convert_loop(from, middle.value_or(to));
  if (middle) second_ = simd::convert_loop(*middle, to);
}

void Cast::operator()(const simd::MapBlock& block) const {
  if (second_ == nullptr) return first_(block);
  const simd::MapInput& in = block.in[0];
  for (size_t row = 0; row < block.rows; ++row) {
    const auto* source = static_cast<const std::byte*>(in.data) + row * in.row_bytes;
    auto* target = static_cast<std::byte*>(block.out) + row * block.out_row_bytes;
    for (size_t done = 0; done < block.columns; done += kChunk) {
      convert_in_two_steps(target + done * byte_size(to_),
                           {source + (in.repeats ? 0 : done * byte_size(from_)), 0, in.repeats},
                           std::min(kChunk, block.columns - done));
    }
  }
}

void Cast::convert_in_two_steps(std::byte* out, const simd::MapInput& in, size_t count) const {
  alignas(64) float middle[2 * kChunk];
  first_({.out = middle, .rows = 1, .columns = count, .in = {in}});
  second_({.out = out, .rows = 1, .columns = count, .in = {{middle, 0, false}}});
  if (from_ != ScalarType::Bool && overflows_in_torch(to_))
    mark_overflows(to_, middle, reinterpret_cast<uint8_t*>(out), count);
}

}  // namespace kp::tensor
