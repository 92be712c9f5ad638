#include "runtime/resources.h"

#include <algorithm>

#include "ir/queries.h"
#include "python/exceptions.h"
#include "python/module.h"
#include "python/operations.h"

namespace kp::runtime {
namespace {

constexpr int64_t kRegisterBytes = 4;
constexpr int64_t kRegistersForScalars = 24;
constexpr int64_t kMostRegisters = 255;

struct Footprint {
  int64_t largest_tile_bytes = 0;
  int64_t shared_bytes = 0;
};

int64_t bytes_of(const ir::Type& type) {
  return type.shape.element_count() * static_cast<int64_t>(byte_size(type.element.storage()));
}

/// A `dot` keeps its inputs there for each stage, and warps meet there to reduce.
int64_t shared_bytes_of(const ir::Kernel& kernel, const ir::Op& op) {
  const auto operand = [&](size_t index) { return kernel.type(op.operands[index]); };
  switch (op.kind) {
    case ir::OpKind::Dot:
      return (bytes_of(operand(0)) + bytes_of(operand(1))) * std::max(kernel.num_stages, 1);
    case ir::OpKind::Reduce:
    case ir::OpKind::Scan: return kernel.num_warps * bytes_of({operand(0).element});
    default: return 0;
  }
}

void measure(const ir::Kernel& kernel, const ir::Op& op, Footprint& footprint) {
  footprint.shared_bytes = std::max(footprint.shared_bytes, shared_bytes_of(kernel, op));
  if (op.kind != ir::OpKind::Load && op.kind != ir::OpKind::Dot) return;
  footprint.largest_tile_bytes =
      std::max(footprint.largest_tile_bytes, bytes_of(kernel.type(op.results[0])));
}

}  // namespace

Resources estimate_resources(const ir::Kernel& kernel, const DeviceProfile& profile) {
  Footprint footprint;
  for_each_op(kernel.body, [&](const ir::Op& op) { measure(kernel, op, footprint); });
  const int64_t threads = int64_t{kernel.num_warps} * profile.warp_size;
  const int64_t for_tiles = footprint.largest_tile_bytes / (threads * kRegisterBytes);
  return {.registers = std::min({kRegistersForScalars + for_tiles, kMostRegisters,
                                 profile.registers_per_multiprocessor / threads}),
          .shared_bytes =
              std::min<int64_t>(footprint.shared_bytes, profile.max_shared_memory_per_block)};
}

void raise_out_of_resources(const std::string& resource, int64_t required, int64_t limit,
                            std::string help) {
  const py::Value type = py::import_from("triton.runtime.errors", py::Name("OutOfResources"));
  const py::Value problem = py::call(type, {required, limit, resource});
  problem.as<py::Exception>()->details.help = std::move(help);
  py::raise(problem);
}

}  // namespace kp::runtime
