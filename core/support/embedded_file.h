#pragma once

#include <span>
#include <string_view>

namespace kp {

/// A Python file built into the program by `kernelpad_embed` in CMake.
struct EmbeddedFile {
  std::string_view path;  ///< Such as "torch/nn/functional.py".
  const char* text;
};

}  // namespace kp
