#include "remote/comparison.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "simd/scalar.h"
#include "support/interrupt.h"
#include "vm/tile.h"

namespace kp::remote {
namespace {

constexpr size_t kElementsBetweenPolls = 1 << 16;

/// Two NaNs agree; a NaN and a number are as far apart as can be.
double distance(ScalarType type, Bits a, Bits b) {
  if (is_integer(type)) {
    const int64_t x = integer_value(a, type);
    const int64_t y = integer_value(b, type);
    const Bits gap = static_cast<Bits>(x) - static_cast<Bits>(y);
    return static_cast<double>((is_signed_integer(type) ? x < y : a < b) ? -gap : gap);
  }
  const double x = simd::scalar::to_double(type, a);
  const double y = simd::scalar::to_double(type, b);
  if (std::isnan(x) || std::isnan(y)) return std::isnan(x) == std::isnan(y) ? 0 : INFINITY;
  return x == y ? 0 : std::abs(x - y);
}

void measure(std::span<const std::byte> gpu, std::span<const std::byte> interpreter,
             Difference& difference) {
  const ScalarType type = difference.type;
  const size_t size = byte_size(type);
  const size_t count = gpu.size() / size;
  difference.launches += 1;
  difference.elements += count;
  for (size_t i = 0; i < count; ++i) {
    if (i % kElementsBetweenPolls == 0) throw_if_interrupted();
    const Bits actual = vm::read_bits(&gpu[i * size], size);
    const Bits expected = vm::read_bits(&interpreter[i * size], size);
    const double gap = actual == expected ? 0 : distance(type, actual, expected);
    if (gap > 0) difference.differing += 1;
    if (gap > difference.largest.distance) {
      difference.largest = {.distance = gap,
                            .index = i,
                            .on_gpu = simd::scalar::to_double(type, actual),
                            .on_interpreter = simd::scalar::to_double(type, expected)};
    }
  }
}

}  // namespace

Comparison::Comparison(const DeviceProfile& profile, const vm::Launch& settings)
    : console_(*settings.console), interpreter_(profile, silenced(settings)) {}

vm::Launch Comparison::silenced(vm::Launch settings) {
  settings.console = this;
  return settings;
}

Comparison::Expected Comparison::predict(runtime::LoadedKernel& kernel,
                                         const protocol::Launch& launch,
                                         std::span<const BufferUse> written) {
  Expected copies;
  for (const BufferUse& use : written) copies.emplace_back(use.bytes.begin(), use.bytes.end());
  printed_.clear();
  try {
    kernel.launch(launch.grid, launch.arguments);
  } catch (const Error&) {
    console_.write(Stream::Out, printed_);
    throw;
  }
  for (size_t i = 0; i < written.size(); ++i) std::ranges::swap_ranges(written[i].bytes, copies[i]);
  return copies;
}

void Comparison::check(const ir::Kernel& kernel, std::span<const BufferUse> written,
                       const Expected& expected) {
  for (size_t i = 0; i < written.size(); ++i) {
    measure(written[i].bytes, expected[i], entry_for(kernel, written[i]));
  }
}

Difference& Comparison::entry_for(const ir::Kernel& kernel, const BufferUse& use) {
  Difference fresh{.kernel = kernel.name, .tensor = "(reached by address)", .type = ScalarType::U8};
  if (use.parameter) {
    const ir::ValueInfo& value = kernel.values[index_of(kernel.body.arguments[*use.parameter])];
    fresh.tensor = value.name;
    fresh.type = value.type.element.pointee().storage();
  }
  const auto key = [](const Difference& it) { return std::tie(it.kernel, it.tensor, it.type); };
  const auto known = std::ranges::find(differences_, key(fresh), key);
  return known != differences_.end() ? *known : differences_.emplace_back(std::move(fresh));
}

}  // namespace kp::remote
