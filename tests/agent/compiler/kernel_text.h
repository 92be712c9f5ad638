#pragma once

#include <string>
#include <string_view>

#include "support/format.h"

namespace kp::agent {

/// A module of one kernel, whose body starts on line 3.
inline std::string kernel_text(std::string_view parameters, std::string_view body,
                               std::string_view attributes = "") {
  return kp::format(
      "module attributes {{{}}} {{\ntt.func public @example({}) {{\n{}\ntt.return }} }}",
      attributes, parameters, body);
}

}  // namespace kp::agent
