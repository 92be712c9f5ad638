#include "runtime/resources.h"

#include <algorithm>

#include "checks/gpu_limits.h"
#include "python/exceptions.h"
#include "python/module.h"
#include "python/operations.h"

namespace kp::runtime {
namespace {

constexpr int64_t kRegisterBytes = 4;
constexpr int64_t kRegistersForScalars = 24;
constexpr int64_t kMostRegisters = 255;

int64_t bytes_of(const ir::Type& type) {
  return type.shape.element_count() * static_cast<int64_t>(byte_size(type.element.storage()));
}

}  // namespace

Resources estimate_resources(const ir::Kernel& kernel, const DeviceProfile& profile) {
  const checks::KernelFacts facts(kernel);
  int64_t shared_bytes = checks::shared_bytes_of_dots(facts);
  int64_t largest_tile_bytes = 0;
  for (const ir::Op* op : facts.ops()) {
    if (op->kind == ir::OpKind::Load || op->kind == ir::OpKind::Dot) {
      largest_tile_bytes = std::max(largest_tile_bytes, bytes_of(kernel.type(op->results[0])));
    } else if (op->kind == ir::OpKind::Reduce || op->kind == ir::OpKind::Scan) {
      // The warps meet there.
      const int64_t each = bytes_of({kernel.type(op->operands[0]).element});
      shared_bytes = std::max(shared_bytes, kernel.num_warps * each);
    }
  }
  const int64_t threads = int64_t{kernel.num_warps} * profile.warp_size;
  const int64_t for_tiles = largest_tile_bytes / (threads * kRegisterBytes);
  return {.registers = std::min({kRegistersForScalars + for_tiles, kMostRegisters,
                                 profile.registers_per_multiprocessor / threads}),
          .shared_bytes = std::min<int64_t>(shared_bytes, profile.max_shared_memory_per_block)};
}

void raise_out_of_resources(const std::string& resource, int64_t required, int64_t limit,
                            std::string help) {
  const py::Value type = py::import_from("triton.runtime.errors", py::Name("OutOfResources"));
  const py::Value problem = py::call(type, {required, limit, resource});
  problem.as<py::Exception>()->details.help = std::move(help);
  py::raise(problem);
}

}  // namespace kp::runtime
