#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace kp::fuzz {

/// libFuzzer changes only inputs that it has seen do something new, and the release objects show it
/// nothing. There an input's hash stands in for coverage, so that nearly every seed is changed.
static inline void stand_in_for_coverage([[maybe_unused]] std::string_view input) {
#if !__has_feature(address_sanitizer)
  [[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(
      8) static uint8_t counters[4096];
  counters[std::hash<std::string_view>()(input) % sizeof counters] = 1;
#endif
}

}  // namespace kp::fuzz
