#include "modules/torch/nested_data.h"

#include "modules/torch/arguments.h"
#include "python/numbers.h"
#include "support/interrupt.h"
#include "tensor/dtype.h"

namespace kp::modules {

using namespace py;
using tensor::Scalar;
using tensor::Tensor;

namespace {

bool is_sequence(const Value& value) {
  if (sequence_items(value)) return true;
  if (value.as<Str>() != nullptr || value.as<Dict>() != nullptr) return false;
  Type& type = type_of(value);
  return type.lookup("__len__"_n) != nullptr && type.lookup("__getitem__"_n) != nullptr;
}

/// Collects the numbers of a nested sequence. Its first branch sets the shape.
class Flattener {
 public:
  void add(const Value& data, int depth) {
    const Value value = unwrap_array(data);
    if (const auto number = as_scalar(value)) {
      return add_number(*number, is_float(number->type) ? tensor::default_float() : number->type,
                        depth);
    }
    if (const auto* object = value.as<TensorObject>()) {
      const Tensor& inner = object->tensor;
      // PyTorch takes any tensor of one element as a number, but an array keeps its dimensions.
      if (inner.rank() == 0 || (inner.numel() == 1 && value.is(data))) {
        return add_number(tensor::item(inner), inner.type, depth);
      }
    } else if (!is_sequence(value)) {
      throw error(value.as<Str>() != nullptr ? "TypeError" : "RuntimeError",
                  "Could not infer dtype of {}", type_name(value))
          .help("a tensor is made from numbers, or from nested lists of them");
    }
    throw_if_interrupted();
    const std::vector<Value> items = to_vector(value);
    enter_sequence(static_cast<int64_t>(items.size()), depth);
    for (const Value& item : items) add(item, depth + 1);
  }

  Tensor finish(std::optional<ScalarType> requested, tensor::Device device) const {
    const ScalarType type = requested.value_or(type_.value_or(tensor::default_float()));
    Tensor out = Tensor::allocate(shape_, type, device);
    std::byte* element = out.data();
    for (const Scalar& number : numbers_) {
      (is_float(type) ? number.cast(type) : number.checked_cast(type)).store(element);
      element += out.element_bytes();
    }
    return out;
  }

 private:
  void enter_sequence(int64_t length, int depth) {
    if (depth == shape_.size() && !shape_is_known_) shape_.push_back(length);
    if (depth >= shape_.size()) throw Error("TypeError", "must be real number, not a sequence");
    if (length != shape_[depth]) {
      throw error("ValueError", "expected sequence of length {} at dim {} (got {})", shape_[depth],
                  depth, length);
    }
    shape_is_known_ = shape_is_known_ || length == 0;
  }

  void add_number(Scalar number, ScalarType type, int depth) {
    if (depth != shape_.size()) throw Error("TypeError", "not a sequence");
    if (number.type == ScalarType::U64 && type_ != type) type = ScalarType::I64;
    shape_is_known_ = true;
    type_ = tensor::promote_types(type_.value_or(type), type);
    check_size(static_cast<int64_t>(numbers_.size()) + 1, sizeof(Scalar));
    numbers_.push_back(number);
  }

  tensor::Dims shape_;
  bool shape_is_known_ = false;
  std::optional<ScalarType> type_;
  std::vector<Scalar> numbers_;
};

Value nest(const Tensor& tensor, const std::byte* first, int dim) {
  if (dim == tensor.rank()) return scalar_value(Scalar::load(first, tensor.type));
  throw_if_interrupted();
  check_size(tensor.shape[dim], sizeof(Value));
  std::vector<Value> items(tensor.shape[dim]);
  for (Value& item : items) {
    item = nest(tensor, first, dim + 1);
    first += tensor.strides[dim] * tensor.element_bytes();
  }
  return make<List>(std::move(items));
}

}  // namespace

Tensor from_nested(const Value& data, std::optional<ScalarType> type, tensor::Device device) {
  Flattener flattener;
  flattener.add(data, 0);
  return flattener.finish(type, device);
}

Value to_nested(const Tensor& tensor) {
  check_size(tensor.numel(), sizeof(Value));
  return nest(tensor, tensor.data(), 0);
}

}  // namespace kp::modules
