#pragma once

#include <optional>

#include "ir/ir.h"
#include "support/function_ref.h"

/// What the interpreter, its observers and the passes all ask of ops.
namespace kp::ir {

/// Whether each element of the op's result depends only on the same element of its operands.
constexpr bool is_elementwise(OpKind kind) {
  return kind >= OpKind::Unary && kind <= OpKind::Extern;
}

inline bool is_loop(const Op& op) { return op.kind == OpKind::For || op.kind == OpKind::While; }

/// A pure op that checks its operands, so that it matters where it runs.
inline bool may_fault(const Op& pure) { return pure.kind == OpKind::Gather; }

/// Whether it is a load, a store or an atomic.
bool is_access(const Op& op);

/// "load", "store" or "atomic".
std::string_view access_noun(OpKind access);

/// Which operand of an access is its mask, if it has one.
inline std::optional<size_t> mask_index(const Op& access) {
  if (access.kind == OpKind::AtomicCompareSwap) return std::nullopt;
  const size_t index = access.kind == OpKind::Load ? 1 : 2;
  return index < access.operands.size() ? std::optional(index) : std::nullopt;
}

/// Which operand a store or an atomic writes.
inline size_t value_index(const Op& access) {
  return access.kind == OpKind::AtomicCompareSwap ? 2 : 1;
}

/// Visits every op in order, each before those in its regions.
void for_each_op(const Region& region, FunctionRef<void(const Op&)> visit);

/// Visits, in order, the ops that a program runs one by one: those of the body, its branches and
/// its loops, but not those of a combine function.
void for_each_program_op(const Region& body, FunctionRef<void(const Op&)> visit);

/// Calls `visit(from, to)` for each way in which a branch or a loop passes a value on. A loop's
/// value goes to its result, and from there to the arguments of its regions.
void for_each_handover(const Op& control, FunctionRef<void(ValueId, ValueId)> visit);

}  // namespace kp::ir
