#include "runtime/rounding.h"

#include <algorithm>
#include <cmath>

#include "simd/element.h"
#include "simd/scalar.h"
#include "support/interrupt.h"

namespace kp::runtime {
namespace {

constexpr size_t kElementsBetweenPolls = 1 << 16;
/// An omission has at least this many elements, and one of every so many that are written.
constexpr size_t kFewestOmitted = 4;
constexpr size_t kWrittenForEachOmitted = 32;
/// As a share of the largest value: what fp32 may leave of a difference that should be zero.
constexpr double kNoise = 0x1p-22;

class Results {
 public:
  Results(ScalarType type, std::span<const std::byte> before, std::span<const std::byte> own,
          std::span<const std::byte> other)
      : type_(type), size_(byte_size(type)), before_(before), own_(own), other_(other) {}

  std::optional<Omission> find_own_omission() const {
    size_t written = 0;
    size_t suspects = 0;
    for_each_index([&](size_t i) {
      if (is_blank(other_, i)) return;
      ++written;
      suspects += is_blank(own_, i);
    });
    const size_t fewest = std::max(kFewestOmitted, written / kWrittenForEachOmitted);
    if (suspects < fewest) return {};

    const double noise = kNoise * largest_value();
    Omission omission;
    for_each_index([&](size_t i) {
      if (is_blank(other_, i) || !is_blank(own_, i)) return;
      const double left = value(own_, i);
      const double given = value(other_, i);
      // The tensor may have held the right results already.
      const double near = std::max({noise, std::abs(left) / 2, std::abs(given) / 2});
      if (std::abs(left - given) > near && omission.count++ == 0) omission.first = i;
    });
    return omission.count >= fewest ? std::optional(omission) : std::nullopt;
  }

 private:
  template <typename Visit>
  void for_each_index(Visit visit) const {
    for (size_t i = 0; i < before_.size() / size_; ++i) {
      if (i % kElementsBetweenPolls == 0) throw_if_interrupted();
      visit(i);
    }
  }

  Bits bits(std::span<const std::byte> elements, size_t i) const {
    return simd::load_element(&elements[i * size_], size_);
  }
  double value(std::span<const std::byte> elements, size_t i) const {
    return simd::scalar::to_double(type_, bits(elements, i));
  }
  bool is_blank(std::span<const std::byte> elements, size_t i) const {
    return bits(elements, i) == 0 || bits(elements, i) == bits(before_, i);
  }

  /// Of those that were written.
  double largest_value() const {
    double largest = 0;
    for_each_index([&](size_t i) {
      const double magnitude = is_blank(other_, i) ? 0 : std::abs(value(other_, i));
      if (std::isfinite(magnitude)) largest = std::max(largest, magnitude);
    });
    return largest;
  }

  ScalarType type_;
  size_t size_;
  std::span<const std::byte> before_, own_, other_;
};

}  // namespace

std::optional<Omission> find_omission(ScalarType type, std::span<const std::byte> before,
                                      std::span<const std::byte> one,
                                      std::span<const std::byte> other) {
  if (const auto omission = Results(type, before, one, other).find_own_omission()) return omission;
  return Results(type, before, other, one).find_own_omission();
}

}  // namespace kp::runtime
