#pragma once

#include "python/evaluator/frame.h"

/// The slow paths of reading and writing variables.
namespace kp::py {

/// A name that is not among the globals.
const Value& load_builtin(Frame& frame, Name name, int32_t& hint);
/// For `Op::LoadName`.
Value load_name(Frame& frame, Name name, int32_t cell_slot);
/// For `Op::StoreName`.
void store_name(Frame& frame, Name name, const Value& value);
[[noreturn]] void throw_unbound(const Frame& frame, int32_t slot);

}  // namespace kp::py
