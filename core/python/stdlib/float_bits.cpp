// The bit patterns of floats of 2, 4 and 8 bytes, for `struct`.

#include <bit>

#include "python/numbers.h"
#include "python/stdlib/modules.h"
#include "support/number_formats.h"

namespace kp::py {
namespace {

FloatFormat narrow_format(int64_t size) {
  return float_format(size == 2 ? ScalarType::F16 : ScalarType::F32);
}

uint64_t to_bits(double number, int64_t size) {
  return size == 8 ? std::bit_cast<uint64_t>(number) : encode_float(narrow_format(size), number);
}

double from_bits(Arg integer, int64_t size) {
  const uint64_t bits = low_bits(to_index(integer));
  return size == 8 ? std::bit_cast<double>(bits)
                   : decode_float(narrow_format(size), static_cast<uint32_t>(bits));
}

}  // namespace

void define_float_bits(Namespace& module) {
  module.def("to_bits(number, size)", to_bits);
  module.def("from_bits(bits, size)", from_bits);
}

}  // namespace kp::py
