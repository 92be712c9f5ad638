#include "vm/print.h"

#include "simd/scalar.h"
#include "vm/strided.h"

namespace kp::vm {
namespace {

std::string element_text(ir::ElementType element, Bits bits, bool hex) {
  const ScalarType type = element.storage();
  if (element.is_pointer()) return kp::format("0x{:x}", bits);
  if (hex) return kp::format("0x{:0{}x}", bits, std::max(1, bit_width(type) / 4));
  if (is_float(type)) return kp::format("{:f}", simd::scalar::to_double(type, bits));
  if (is_signed_integer(type)) return kp::format("{}", integer_value(bits, type));
  return kp::format("{}", bits);
}

/// Each index is padded to the digits of its dimension.
std::string index_text(const Index& index, const ir::Shape& shape) {
  std::vector<std::string> parts;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    parts.push_back(kp::format("{:{}}", index[axis], std::to_string(shape[axis]).size()));
  }
  return join(parts);
}

}  // namespace

std::string printed_lines(const ir::Kernel& kernel, const ir::Op& op, const ProgramId& program,
                          std::span<const std::byte* const> operands) {
  const auto& attribute = op.get<ir::PrintAttr>();
  const std::string pid = kp::format("pid ({})", join(program.along));
  if (operands.empty()) return pid + attribute.prefix + "\n";
  std::string text;
  for (size_t i = 0; i < operands.size(); ++i) {
    const ir::Type& type = kernel.type(op.operands[i]);
    const size_t size = byte_size(type.element.storage());
    const std::string label = operands.size() > 1 ? kp::format("(operand {}) ", i) : "";
    const std::byte* element = operands[i];
    Index index{};
    do {
      text +=
          kp::format("{} idx ({}){}{}{}\n", pid, index_text(index, type.shape), attribute.prefix,
                     label, element_text(type.element, load_element(element, size), attribute.hex));
      element += size;
    } while (advance(index, type.shape, type.shape.rank()));
  }
  return text;
}

}  // namespace kp::vm
