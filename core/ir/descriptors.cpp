#include "ir/descriptors.h"

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "ir/legalize.h"
#include "ir/passes.h"
#include "support/function_ref.h"

namespace kp::ir {
namespace {

/// TTIR holds pointers, and some kinds of fp8, as integers.
bool has_ttir_form(const Kernel& kernel, const Op& descriptor) {
  const ElementType element = kernel.type(descriptor.results[0]).element.pointee();
  return !element.is_pointer() &&
         (is_ttir_type(element.scalar) || !descriptor.get<DescriptorAttr>().pads_with_nan);
}

void use_blocks(const Kernel& kernel, Region& region, std::unordered_set<ValueId>& usable) {
  std::optional<ValueId> block;
  for (Op& op : region.ops) {
    for (Region& inner : op.regions) use_blocks(kernel, inner, usable);
    if (op.kind == OpKind::Descriptor && has_ttir_form(kernel, op)) usable.insert(op.results[0]);
    if (op.kind == OpKind::DescriptorBlock && usable.contains(op.operands[0])) {
      block = op.results[0];
    }
    const bool writes = op.kind == OpKind::Store || op.kind == OpKind::AtomicUpdate;
    if (!block || !(writes || op.kind == OpKind::Load)) continue;
    op.operands.resize(writes ? 2 : 1);
    op.operands[0] = *block;
    block.reset();
  }
}

void for_each_region(const Region& region, FunctionRef<void(const Region&)> visit) {
  visit(region);
  for (const Op& op : region.ops) {
    for (const Region& inner : op.regions) for_each_region(inner, visit);
  }
}

/// The last stride is the constant 1, though it has a parameter too.
bool is_made_of_parameters(const Kernel& kernel, const Op& descriptor) {
  const std::vector<ValueId>& parameters = kernel.body.arguments;
  const auto first = std::ranges::find(parameters, descriptor.operands[0]);
  return descriptor.get<DescriptorAttr>().is_from_host &&
         parameters.end() - first >= std::ssize(descriptor.operands) &&
         std::equal(descriptor.operands.begin(), descriptor.operands.end() - 1, first);
}

const Op* find_in(const std::unordered_map<ValueId, const Op*>& ops, ValueId value) {
  const auto found = ops.find(value);
  return found == ops.end() ? nullptr : found->second;
}

}  // namespace

Kernel optimized_for_gpu(Kernel kernel) {
  std::unordered_set<ValueId> usable;
  use_blocks(kernel, kernel.body, usable);
  return optimized(std::move(kernel));
}

Descriptors::Descriptors(const Kernel& kernel) {
  std::vector<int> uses(kernel.values.size());
  for_each_region(kernel.body, [&](const Region& region) {
    for (const ValueId yielded : region.yields) ++uses[index_of(yielded)];
    for (const Op& op : region.ops) {
      for (const ValueId operand : op.operands) ++uses[index_of(operand)];
      if (op.kind == OpKind::DescriptorBlock) blocks_[op.results[0]] = &op;
    }
  });
  for (const Op& op : kernel.body.ops) {
    if (op.kind != OpKind::Descriptor || uses[index_of(op.operands[0])] != 1) continue;
    if (is_made_of_parameters(kernel, op)) passed_[op.operands[0]] = &op;
  }
}

const Op* Descriptors::block_of(ValueId pointers) const { return find_in(blocks_, pointers); }

const Op* Descriptors::passed_for(ValueId parameter) const { return find_in(passed_, parameter); }

}  // namespace kp::ir
