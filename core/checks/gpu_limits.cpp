#include "checks/gpu_limits.h"

#include <algorithm>

namespace kp::checks {
namespace {

using ir::OpKind;

/// Of sm_86, sm_89 and sm_120, which is the least among the GPUs that Triton supports.
constexpr int64_t kConsumerSharedBytes = 101'376;

struct SharedNeed {
  const ir::Op* dot = nullptr;
  int64_t bytes = 0;
  int stages = 1;
};

/// Finds the `dot` whose operands take the most shared memory.
class SharedMemoryEstimate {
 public:
  explicit SharedMemoryEstimate(const KernelFacts& facts) : facts_(facts), kernel_(facts.kernel()) {
    visit(kernel_.body, 1);
  }

  const SharedNeed& largest() const { return largest_; }

 private:
  void visit(const ir::Region& region, int stages) {
    for (const ir::Op& op : region.ops) {
      if (op.kind == OpKind::Dot) consider(op, region, stages);
      const int asked = op.kind == OpKind::For ? op.get<ir::LoopAttr>().num_stages : 1;
      for (const ir::Region& inner : op.regions)
        visit(inner, asked > 0 ? asked : kernel_.num_stages);
    }
  }

  void consider(const ir::Op& dot, const ir::Region& region, int stages) {
    const ir::Shape& result = kernel_.type(dot.results[0]).shape;
    // Only the instructions for four warps and 64 rows read every stage from shared memory.
    const bool holds_every_stage = kernel_.num_warps >= 4 && result[result.rank() - 2] >= 64;
    const int buffers = std::max(1, holds_every_stage ? stages : stages - 1);
    SharedNeed need{&dot};
    for (const ir::ValueId operand : {dot.operands[0], dot.operands[1]}) {
      const ir::Op* load = source_of(operand);
      if (load == nullptr || load->kind != OpKind::Load) continue;
      const ir::Type& type = kernel_.type(operand);
      const bool is_in_loop = load >= region.ops.data() && load < &dot;
      const bool is_pipelined = is_in_loop && buffers > 1 && may_be_copied_ahead(type);
      if (is_pipelined) need.stages = stages;
      need.bytes += type.shape.element_count() *
                    static_cast<int64_t>(byte_size(type.element.scalar)) *
                    (is_pipelined ? buffers : 1);
    }
    if (need.bytes > largest_.bytes) largest_ = need;
  }

  const ir::Op* source_of(ir::ValueId value) const {
    const ir::Op* op = facts_.definition(value);
    return op != nullptr && op->kind == OpKind::Transpose ? source_of(op->operands[0]) : op;
  }

  /// Copies ahead move at least four aligned bytes, which odd sizes or strides may rule out.
  bool may_be_copied_ahead(const ir::Type& tile) const {
    return byte_size(tile.element.scalar) >= 4 ||
           std::ranges::all_of(kernel_.body.arguments, [&](ir::ValueId parameter) {
             const ir::ValueInfo& info = kernel_.values[index_of(parameter)];
             return !info.divisibility.empty() ||
                    (is_float(info.type.element.scalar) && !info.type.element.is_pointer());
           });
  }

  const KernelFacts& facts_;
  const ir::Kernel& kernel_;
  SharedNeed largest_;
};

void check_shared_memory(const KernelFacts& facts, const DeviceProfile& device, FindingLog& log) {
  const SharedNeed need = SharedMemoryEstimate(facts).largest();
  const bool is_refused = need.bytes > device.max_shared_memory_per_block;
  if (!is_refused && need.bytes <= kConsumerSharedBytes) return;
  const Place place{facts.kernel().call_path(need.dot->location)};
  log.add(Topic::Launch, is_refused ? Verdict::Fault : Verdict::Advice, place, [&] {
    const std::string limit =
        is_refused ? kp::format("the {} allows {}", device.name, device.max_shared_memory_per_block)
                   : kp::format("GPUs such as the RTX 4090 allow {}", kConsumerSharedBytes);
    return Wording{
        kp::format("Triton needs at least {} bytes of shared memory for this dot{}, and {}",
                   need.bytes,
                   need.stages > 1 ? kp::format(" with num_stages={}", need.stages) : "", limit),
        "use smaller blocks, or fewer stages"};
  });
}

std::string_view limits_of(ScalarType format) {
  switch (format) {
    case ScalarType::F8E4NV: return "needs compute capability 8.9 or later, so an A100 refuses it";
    case ScalarType::F8E4B8:
    case ScalarType::F8E5B16: return "is a format of AMD's GPUs, which NVIDIA's refuse";
    default: return {};
  }
}

void check_formats(const KernelFacts& facts, FindingLog& log) {
  const ir::Kernel& kernel = facts.kernel();
  std::vector<ScalarType> seen;
  for (uint32_t value = 0; value < kernel.values.size(); ++value) {
    const ir::ElementType element = kernel.values[value].type.element;
    const ir::Op* op = facts.definition(static_cast<ir::ValueId>(value));
    if (op == nullptr || element.is_pointer() || limits_of(element.scalar).empty()) continue;
    if (std::ranges::count(seen, element.scalar) != 0) continue;
    seen.push_back(element.scalar);
    log.add(Topic::Launch, Verdict::Advice, {kernel.call_path(op->location)}, [&] {
      return Wording{kp::format("{} {}", name_of(element.scalar), limits_of(element.scalar)),
                     "`tl.float8e5` works on all of them"};
    });
  }
}

}  // namespace

int64_t shared_bytes_of_dots(const KernelFacts& facts) {
  return SharedMemoryEstimate(facts).largest().bytes;
}

bool fits_shared_memory(const KernelFacts& facts, const DeviceProfile& device) {
  return SharedMemoryEstimate(facts).largest().bytes <= device.max_shared_memory_per_block;
}

void check_gpu_limits(const KernelFacts& facts, const DeviceProfile& device, FindingLog& log) {
  check_shared_memory(facts, device, log);
  check_formats(facts, log);
}

}  // namespace kp::checks
