#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/scalar_type.h"

/// TTIR to PTX. This header keeps MLIR out of its users.
namespace kp::agent {

struct Target {
  /// The compute capability times ten: 80, 86, 90, 100...
  int architecture = 90;
};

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

struct CompiledKernel {
  /// The name of the PTX entry.
  std::string name;
  std::string ptx;
  /// In each block; one block runs one program.
  int threads = 0;
  int dynamic_shared_bytes = 0;
  /// The entry takes one more after these: the address of a `LaunchContext` (see `abi.h`).
  std::vector<Parameter> parameters;
  std::vector<LogSite> log_sites;
  /// The kernel turns integers into pointers or back, so it needs the context's address table.
  bool translates_addresses = false;
};

/// Parses, verifies and compiles a module. Throws a `kp::Error` that names the cause and the place.
CompiledKernel compile(std::string_view ttir, const Target& target);

}  // namespace kp::agent
