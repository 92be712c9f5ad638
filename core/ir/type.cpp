#include "ir/type.h"

#include "support/format.h"

namespace kp::ir {

Shape without_axis(const Shape& shape, int axis) {
  Shape result;
  for (int i = 0; i < shape.rank(); ++i) {
    if (i != axis) result.push_back(shape[i]);
  }
  return result;
}

std::string to_string(const Shape& shape) { return kp::format("[{}]", join(shape)); }

std::string to_string(ElementType element) {
  return element.is_pointer() ? kp::format("pointer<{}>", to_string(element.pointee()))
                              : std::string(name_of(element.scalar));
}

std::string to_string(const Type& type) {
  return to_string(type.element) + (type.is_scalar() ? "" : to_string(type.shape));
}

}  // namespace kp::ir
