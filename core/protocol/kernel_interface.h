#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/scalar_type.h"

/// What the agent's compiler tells a client about a kernel, and what a running kernel logs.
namespace kp::protocol {

struct Parameter {
  /// In the launch's argument list. An `i1` takes one byte.
  int bytes = 0;
  bool is_pointer = false;
  /// Whether a load, or a store or atomic, may reach the tensor through this parameter.
  bool may_read = false;
  bool may_write = false;
};

struct SourcePlace {
  std::string file;
  int line = 0;
  int column = 0;
};

/// A `tt.print` or `tt.assert`. Sites are numbered in the order of the TTIR text.
struct LogSite {
  enum class Kind : uint8_t { Print, Assert };

  Kind kind = Kind::Print;
  /// The print's prefix, or the assertion's message.
  std::string text;
  bool hex = false;
  /// Of the printed values or the asserted condition; empty for scalars.
  std::vector<int32_t> shape;
  /// One for each printed value. A pointer is printed as a `U64`.
  std::vector<ScalarType> types;
  /// Innermost first.
  std::vector<SourcePlace> path;
};

/// Starts each record in the log; the runner zeroes the log first. A print is followed by each
/// value's elements in row-major order, as 8 bytes each. A failed assertion is followed by the
/// row-major index of its first false element, as 8 bytes, and ends its program. One program's
/// records lie in the order in which it made them.
struct LogHeader {
  /// One more than the site's index.
  uint32_t site_number;
  uint32_t program_id[3];
};

}  // namespace kp::protocol
