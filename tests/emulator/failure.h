#pragma once

#include <cuda.h>

#include <stdexcept>
#include <string>

#include "support/format.h"

namespace kp::emulator {

/// What every part of the emulator throws. The driver's entry points return its code.
class Failure : public std::runtime_error {
 public:
  Failure(CUresult code, const std::string& message) : std::runtime_error(message), code_(code) {}

  CUresult code() const { return code_; }

 private:
  CUresult code_;
};

template <typename... Args>
[[nodiscard]] Failure failure(CUresult code, fmt::format_string<Args...> pattern,
                              Args&&... arguments) {
  return {code, format_packed(pattern.get(), fmt::make_format_args(arguments...))};
}

[[nodiscard]] inline Failure invalid_ptx(int line, std::string_view message) {
  return failure(CUDA_ERROR_INVALID_PTX, "PTX line {}: {}", line, message);
}

}  // namespace kp::emulator
