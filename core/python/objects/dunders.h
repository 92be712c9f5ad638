#pragma once

#include "python/object.h"

/// The names of operators' methods, and the methods that stand for the hooks of native classes.
namespace kp::py {

enum class OperatorForm : uint8_t { Forward, Reflected, Inplace };

Name method_name(BinaryOperator op, OperatorForm form);
Name method_name(UnaryOperator op);
Name method_name(CompareOperator op);

constexpr uint32_t hook_bit(Hook hook) { return uint32_t{1} << static_cast<int>(hook); }

inline constexpr uint32_t kHooksOfEveryObject =
    hook_bit(Hook::GetAttr) | hook_bit(Hook::SetAttr) | hook_bit(Hook::Compare) |
    hook_bit(Hook::Hash) | hook_bit(Hook::Repr) | hook_bit(Hook::Str) | hook_bit(Hook::Format);

void add_hook_wrappers(Type& type, uint32_t hooks);

/// Takes away the methods for all other binary operators, which the type's hooks decline.
void keep_operators(Namespace& type, std::initializer_list<BinaryOperator> kept);

}  // namespace kp::py
