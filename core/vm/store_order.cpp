#include "vm/store_order.h"

#include <algorithm>

#include "ir/queries.h"
#include "vm/element_loops.h"
#include "vm/lifetimes.h"

namespace kp::vm {

void delay_stored_values(ir::Region& region) {
  for (auto store = region.ops.begin(); store != region.ops.end(); ++store) {
    for (ir::Region& inner : store->regions) delay_stored_values(inner);
    if (store->kind != ir::OpKind::Store) continue;
    const ir::ValueId value = store->operands[1];
    bool may_fault_between = false;
    for (auto op = store; op != region.ops.begin();) {
      --op;
      const bool may_move = is_elementwise(op->kind) || (op->kind == ir::OpKind::Load &&
                                                         !may_fault_between && !synchronises(*op));
      may_fault_between |= effect_of(op->kind) != ir::Effect::Pure || may_fault(*op);
      if (may_move && op->results[0] == value) {
        std::rotate(op, op + 1, store);
        break;
      }
      if (synchronises(*op) || !op->regions.empty() ||
          std::ranges::count(op->operands, value) != 0) {
        break;
      }
    }
  }
}

}  // namespace kp::vm
