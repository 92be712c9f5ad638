#pragma once

#include <memory>
#include <span>
#include <string>

#include "driver/gpu.h"
#include "support/device_profile.h"

namespace kp::agent {

/// One entry of a PTX module, which the driver has compiled for its GPU.
class Function {
 public:
  Function(const Gpu& gpu, const std::string& ptx, const std::string& entry);

  int attribute(CUfunction_attribute which) const;
  /// Needed before a launch with more than 48 KiB.
  void allow_dynamic_shared_memory(int bytes);
  /// Queues a launch. Each argument lies in the low bytes of its number.
  void launch(const Grid& grid, int threads, int dynamic_shared_bytes,
              std::span<const uint64_t> arguments) const;

 private:
  const Gpu& gpu_;
  std::unique_ptr<CUmod_st, PFN_cuModuleUnload_v2000> module_;
  CUfunction function_ = nullptr;
};

}  // namespace kp::agent
