#pragma once

#include <cudaTypedefs.h>

#include <string>
#include <string_view>

#include "support/diagnostic.h"

/// The CUDA driver API, loaded at run time, so that the agent starts where there is none.
namespace kp::agent {

/// CUDA 12.0. Every function is asked for as that version has it, whatever the driver's own.
inline constexpr int kApiVersion = 12000;

class Driver {
 public:
  /// Loads and initialises the library for the life of the process. Throws an error that says what
  /// is missing.
  explicit Driver(const std::string& library);

  /// The newest CUDA version that the driver serves, such as "12.4".
  std::string version_name() const;
  /// The same as CUDA numbers it, such as 12040.
  int version() const { return version_; }
  /// The name of a result, and the driver's words for it.
  std::string describe(CUresult result) const;
  /// Throws "cannot ACTION: ..." unless `result` is success.
  void check(CUresult result, std::string_view action) const;

#define KP_CUDA_FUNCTION(name, version) PFN_##name##_v##version name = nullptr;
#include "driver/functions.def"
#undef KP_CUDA_FUNCTION

 private:
  void find_functions(void* library);
  void initialise() const;

  int version_ = 0;
};

}  // namespace kp::agent
