#pragma once

#include <span>
#include <string_view>

#include "python/value.h"
#include "runtime/device.h"

namespace kp::runtime {

/// The keywords of a launch that change how a kernel is compiled.
struct LaunchOptions {
  int num_warps = 4;
  int num_stages = 3;
  int num_ctas = 1;
  int maxnreg = 0;
  bool enable_fp_fusion = true;
  bool debug = false;

  /// Whether `keyword` is an option. Those that nothing here follows are taken and not kept.
  bool set(py::Name keyword, const py::Value& value);
  /// Throws what a GPU of that profile would refuse.
  void check(const DeviceProfile& profile) const;

  bool operator==(const LaunchOptions&) const = default;
};

std::span<const std::string_view> launch_option_names();

}  // namespace kp::runtime
