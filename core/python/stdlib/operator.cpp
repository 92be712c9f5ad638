#include "python/stdlib/modules.h"

namespace kp::py {
namespace {

// In the order of the operators' enumerations.
constexpr std::string_view kBinaryNames[] = {"add",      "sub", "mul", "matmul", "truediv",
                                             "floordiv", "mod", "pow", "lshift", "rshift",
                                             "and_",     "or_", "xor"};
constexpr std::string_view kComparisonNames[] = {"eq", "ne", "lt",  "le",
                                                 "gt", "ge", "is_", "is_not"};
constexpr std::string_view kUnaryNames[] = {"pos", "neg", "invert", "not_"};

}  // namespace

void define_operator(Namespace& module) {
  for (const std::string_view& name : kBinaryNames) {
    const auto op = static_cast<BinaryOperator>(&name - kBinaryNames);
    module.def(kp::format("{}(a, b, /)", name), [op](Arg a, Arg b) { return binary_op(op, a, b); });
    module.def(kp::format("i{}(a, b, /)", name.substr(0, name.find('_'))),
               [op](Arg a, Arg b) { return inplace_op(op, a, b); });
  }
  for (const std::string_view& name : kComparisonNames) {
    const auto op = static_cast<CompareOperator>(&name - kComparisonNames);
    module.def(kp::format("{}(a, b, /)", name),
               [op](Arg a, Arg b) { return compare_op(op, a, b); });
  }
  for (const std::string_view& name : kUnaryNames) {
    const auto op = static_cast<UnaryOperator>(&name - kUnaryNames);
    module.def(kp::format("{}(a, /)", name), [op](Arg a) { return unary_op(op, a); });
  }
  module.alias("inv", "invert");
  module.alias("concat", "add");
  module.def("truth(a, /)", truthy);
  module.def("index(a, /)", to_index);
  module.def("contains(a, b, /)", contains);
  module.def("getitem(a, b, /)", get_item);
  module.def("setitem(a, b, c, /)", set_item);
  module.def("delitem(a, b, /)", del_item);
}

}  // namespace kp::py
