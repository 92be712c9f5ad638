#pragma once

#include <memory>
#include <span>
#include <string>

#include "driver/gpu.h"
#include "support/device_profile.h"

namespace kp::agent {

/// One entry of a module, ready to run on its GPU.
class Function {
 public:
  /// `image` is PTX, which the driver compiles, or a cubin.
  Function(const Gpu& gpu, const std::string& image, const std::string& entry);

  int attribute(CUfunction_attribute which) const;
  /// Needed before a launch with more than 48 KiB, for which it also shrinks L1, as Triton does.
  void allow_dynamic_shared_memory(int bytes);
  /// Queues a launch. It is given the place of each argument.
  void launch(const Grid& grid, int threads, int dynamic_shared_bytes,
              std::span<void*> arguments) const;

 private:
  const Gpu& gpu_;
  std::unique_ptr<CUmod_st, PFN_cuModuleUnload_v2000> module_;
  CUfunction function_ = nullptr;
};

}  // namespace kp::agent
