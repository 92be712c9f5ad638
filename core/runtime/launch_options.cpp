#include "runtime/launch_options.h"

#include <algorithm>
#include <bit>

#include "python/module.h"
#include "python/operations.h"
#include "runtime/resources.h"

namespace kp::runtime {
namespace {

using namespace py::literals;

constexpr std::string_view kNames[] = {"num_warps",
                                       "num_stages",
                                       "num_ctas",
                                       "debug",
                                       "maxnreg",
                                       "num_cpu_threads",
                                       "enable_fp_fusion",
                                       "enable_reflect_ftz",
                                       "launch_cooperative_grid",
                                       "launch_pdl",
                                       "extern_libs",
                                       "ptx_version",
                                       "ptx_options",
                                       "sanitize_overflow",
                                       "warp_size"};

int parse_count(py::Name keyword, const py::Value& value, int least) {
  if (!py::has_index(value)) {
    throw error("TypeError", "{} must be an int, not {}", keyword, py::type_name(value));
  }
  const int64_t count = py::as_int(value);
  if (count < least || count > INT16_MAX) {
    throw error("ValueError", "{} must be from {} to {}, not {}", keyword, least, INT16_MAX, count);
  }
  return static_cast<int>(count);
}

int parse_power_of_two(py::Name keyword, const py::Value& value) {
  const auto count = static_cast<unsigned>(parse_count(keyword, value, 1));
  if (!std::has_single_bit(count)) {
    throw error("ValueError", "{} must be a power of 2, not {}", keyword, count)
        .help(kp::format("use {} or {}", std::bit_floor(count), std::bit_ceil(count)));
  }
  return static_cast<int>(count);
}

}  // namespace

bool LaunchOptions::set(py::Name keyword, const py::Value& value) {
  if (std::find(std::begin(kNames), std::end(kNames), keyword.text()) == std::end(kNames)) {
    return false;
  }
  if (value.is_none()) return true;
  if (keyword == "num_warps"_n) num_warps = parse_power_of_two(keyword, value);
  if (keyword == "num_ctas"_n) num_ctas = parse_power_of_two(keyword, value);
  if (keyword == "num_stages"_n) num_stages = parse_count(keyword, value, 0);
  if (keyword == "maxnreg"_n) maxnreg = parse_count(keyword, value, 0);
  if (keyword == "enable_fp_fusion"_n) enable_fp_fusion = py::truthy(value);
  if (keyword == "debug"_n) debug = py::truthy(value);
  return true;
}

void LaunchOptions::check(const DeviceProfile& profile) const {
  const int threads = num_warps * profile.warp_size;
  if (threads <= profile.max_threads_per_block) return;
  raise_out_of_resources(
      "threads", threads, profile.max_threads_per_block,
      kp::format("num_warps can be {} at most", profile.max_threads_per_block / profile.warp_size));
}

std::span<const std::string_view> launch_option_names() { return kNames; }

}  // namespace kp::runtime
