#pragma once

#include <string_view>

#include "support/diagnostic.h"

namespace kp {

/// Where a run's output goes. It is called only on the thread that started the run.
class Console {
 public:
  enum class Stream : uint8_t { Out, Err };

  virtual ~Console() = default;
  virtual void write(Stream stream, std::string_view text) = 0;
  /// Warnings while the script runs, and the error that ends it.
  virtual void report(const Diagnostic& diagnostic) = 0;
};

}  // namespace kp
