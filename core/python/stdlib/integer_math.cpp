#include "python/builtins/arithmetic.h"
#include "python/stdlib/modules.h"
#include "support/interrupt.h"

namespace kp::py {
namespace {

Value natural(const Value& value, const char* function) {
  Value integer = to_index(value);
  if (integer_sign(integer) < 0)
    throw error("ValueError", "{}() not defined for negative values", function);
  return integer;
}

Value greatest_common_divisor(Value a, Value b) {
  while (integer_sign(b) != 0) {
    throw_if_interrupted();
    a = std::exchange(b, modulo(a, b));
  }
  return a;
}

Value least_common_multiple(Value a, Value b) {
  if (integer_sign(a) == 0) return a;
  return multiply(floor_divide(a, greatest_common_divisor(a, b)), b);
}

Value fold(Tuple& integers, Value result, Value (*combine)(Value, Value)) {
  for (const Value& integer : integers.items())
    result = combine(result, magnitude(to_index(integer)));
  return result;
}

/// n * (n - 1) * ..., with `count` factors.
Value falling_product(const Value& n, const Value& count) {
  if (less_than(n, count)) return 0;
  Value product = 1;
  for (int64_t i = as_int(count); i-- > 0;) {
    throw_if_interrupted();
    product = multiply(product, subtract(n, i));
  }
  return product;
}

Value factorial(const Value& n) { return falling_product(n, n); }

Value combinations(Arg total, Arg chosen) {
  const Value n = natural(total, "comb");
  Value k = natural(chosen, "comb");
  if (less_than(n, k)) return 0;
  if (Value left_out = subtract(n, k); less_than(left_out, k)) k = left_out;
  return floor_divide(falling_product(n, k), factorial(k));
}

/// Newton's method, from above.
Value integer_square_root(Arg value) {
  const Value n = natural(value, "isqrt");
  if (integer_sign(n) == 0) return 0;
  Value root = shift_left(1, (bit_length(n) + 1) / 2);
  while (true) {
    throw_if_interrupted();
    Value better = shift_right(add(root, floor_divide(n, root)), 1);
    if (!less_than(better, root)) return root;
    root = std::move(better);
  }
}

}  // namespace

void define_integer_math(Namespace& module) {
  module.def("gcd(*integers)",
             [](Tuple& integers) { return fold(integers, 0, greatest_common_divisor); });
  module.def("lcm(*integers)",
             [](Tuple& integers) { return fold(integers, 1, least_common_multiple); });
  module.def("factorial(n, /)", [](Arg n) { return factorial(natural(n, "factorial")); });
  module.def("perm(n, k=None, /)", [](Arg n, Arg k) {
    return falling_product(natural(n, "perm"), natural(k.is_none() ? n : k, "perm"));
  });
  module.def("comb(n, k, /)", combinations);
  module.def("isqrt(n, /)", integer_square_root);
}

}  // namespace kp::py
