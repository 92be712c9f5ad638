#pragma once

#include <string_view>
#include <utility>

namespace kp::py {

/// The statement that usually binds `name`, if that is not just `import name`; or nothing.
constexpr std::string_view customary_import(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> kImports[] = {
      {"tl", "import triton.language as tl"},
      {"np", "import numpy as np"},
      {"F", "import torch.nn.functional as F"},
      {"nn", "from torch import nn"},
      {"plt", "import matplotlib.pyplot as plt"},
      {"libdevice", "from triton.language.extra import libdevice"}};
  for (const auto& [bound, statement] : kImports) {
    if (name == bound) return statement;
  }
  return {};
}

}  // namespace kp::py
