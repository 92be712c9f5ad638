#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/kernel_interface.h"

/// TTIR to PTX. This header keeps MLIR out of its users.
namespace kp::agent {

struct Target {
  /// The compute capability times ten: 80, 86, 90, 100...
  int architecture = 90;
  /// Without pipelining and TMA. Such code is right whatever the launch's arguments are.
  bool is_plain = false;
  /// Whether the driver takes PTX 8.6, in which a kernel can make tensor maps.
  bool makes_maps = true;
};

/// How TMA moves a descriptor's blocks, in the numbers that `tensormap.replace` takes.
struct MapFormat {
  int element = 0;
  int swizzle = 0;
  /// The outermost axis first.
  std::vector<uint32_t> box;
};

/// A descriptor that is passed as its base, a size for each axis, and a stride for each axis.
struct HostDescriptor {
  /// The number of the base.
  size_t parameter = 0;
  size_t rank = 0;
  int element_bytes = 0;
  bool pads_with_nan = false;
  /// Set if the entry takes a tensor map for it.
  std::optional<MapFormat> map;
};

struct RequiredDivisor {
  size_t parameter = 0;
  uint64_t divisor = 1;
};

using protocol::LogSite;
using protocol::Parameter;
using protocol::SourcePlace;

struct CompiledKernel {
  /// The name of the PTX entry.
  std::string name;
  std::string ptx;
  /// In each block; one block runs one program.
  int threads = 0;
  int dynamic_shared_bytes = 0;
  /// After these the entry takes its descriptors' maps, the address of its scratch memory if it has
  /// any, and that of a `LaunchContext` (see `lowering/abi.h`).
  std::vector<Parameter> parameters;
  std::vector<HostDescriptor> descriptors;
  /// For each program.
  int scratch_bytes = 0;
  /// Only plain code is right for a launch that misses one of these.
  std::vector<RequiredDivisor> required_divisors;
  /// Or that gives a negative number for one of these parameters, which strides are made of.
  std::vector<size_t> not_negative;
  std::vector<LogSite> log_sites;
  /// The kernel turns integers into pointers or back, so it needs the context's address table.
  bool translates_addresses = false;
  /// It uses TMA, or a loop loads ahead of its stores. So no tensor may be written through one
  /// parameter and read through another.
  bool needs_distinct_tensors = false;
};

/// Parses, verifies and compiles a module. Throws a `kp::Error` that names the cause and the place.
CompiledKernel compile(std::string_view ttir, const Target& target);

}  // namespace kp::agent
