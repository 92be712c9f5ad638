#include "modules/torch/arguments.h"

#include "modules/torch/nested_data.h"
#include "python/interpreter.h"
#include "python/numbers.h"

namespace kp::modules {

using namespace py;
using tensor::Scalar;

namespace {

int64_t slice_bound(const Value& bound, int64_t omitted) {
  if (bound.is_none()) return omitted;
  if (!has_index(bound)) {
    throw Error("TypeError", "slice indices must be integers or None or have an __index__ method");
  }
  const Value index = to_index(bound);
  constexpr int64_t kFar = std::numeric_limits<int64_t>::max();
  return index.is_small_int() ? index.int_value() : integer_sign(index) * kFar;
}

tensor::Index to_one_index(const Value& item) {
  if (item.is_small_int()) return item.int_value();
  if (item.is_none()) return tensor::NewAxis{};
  if (item.is_ellipsis()) return tensor::Ellipsis{};
  if (const auto* slice = item.as<Slice>()) {
    const tensor::Slice whole;
    return tensor::Slice{slice_bound(slice->start, whole.start),
                         slice_bound(slice->stop, whole.stop),
                         slice_bound(slice->step, whole.step)};
  }
  if (const Value array = unwrap_array(item); array.as<TensorObject>() != nullptr) {
    return array.as<TensorObject>()->tensor;
  }
  if (item.is_bool() || sequence_items(item) || item.as<Range>() != nullptr) {
    const bool is_empty = !item.is_bool() && len(item) == 0;
    return from_nested(item, is_empty ? std::optional(ScalarType::I64) : std::nullopt,
                       tensor::Device::Cpu);
  }
  if (has_index(item)) return as_int(item);
  throw error("IndexError",
              "only integers, slices (`:`), ellipsis (`...`), None and long or byte Variables are "
              "valid indices (got {})",
              type_name(item));
}

/// PyTorch reads a list such as `[slice(2), None]` or `[[0, 1], [2, 3]]` as if it were a tuple.
bool holds_several_indices(const Value& key) {
  const auto* list = key.as<List>();
  if (list == nullptr) return key.as<Tuple>() != nullptr;
  return list->items.size() < 32 && !std::all_of(list->items.begin(), list->items.end(), is_number);
}

}  // namespace

std::optional<Scalar> as_scalar(const Value& value) {
  const Value& number = unboxed(value);
  if (number.is_float()) return Scalar::of_double(number.float_value());
  if (number.is_small_int()) return Scalar::of_int(number.int_value());
  if (number.is_bool()) return Scalar::of_bool(number.bool_value());
  if (!is_big_int(number)) return std::nullopt;
  if (integer_sign(number) < 0 || bit_length(number) > 64) {
    throw Error("OverflowError", "int too big to convert");
  }
  return Scalar{ScalarType::U64, low_bits(number)};
}

Value scalar_value(Scalar scalar) {
  if (is_float(scalar.type)) return scalar.to_double();
  if (scalar.type == ScalarType::Bool) return scalar.bits != 0;
  if (scalar.type == ScalarType::U64) return scalar.bits;
  return scalar.to_int();
}

std::optional<tensor::Operand> as_operand(const Value& value) {
  if (const auto* object = value.as<TensorObject>()) return object->tensor;
  return as_scalar(value);
}

Value unwrap_array(const Value& value) {
  if (!value.is_object() || value.object()->type().is_native()) return value;
  const Value converted = call_special(value, "_as_tensor"_n);
  return converted ? converted : value;
}

tensor::Dims to_sizes(std::span<const Value> arguments, std::string_view function) {
  const auto items = arguments.size() == 1 ? sequence_items(arguments[0]) : std::nullopt;
  tensor::Dims sizes;
  // By index, since `__index__` may change a list.
  for (size_t i = 0; i < (items ? sequence_items(arguments[0])->size() : arguments.size()); ++i) {
    const Value size = items ? (*sequence_items(arguments[0]))[i] : arguments[i];
    if (!size.is_small_int() && !has_index(size)) {
      throw error("TypeError",
                  "{}(): argument 'size' must be tuple of ints, but found element of type {} at "
                  "pos {}",
                  function, type_name(size), i + 1)
          .help(size.is_float() ? "divide with `//`, or convert with `int(...)`" : "");
    }
    sizes.push_back(as_int(size));
  }
  return sizes;
}

std::vector<tensor::Index> to_indices(const Value& key) {
  if (!holds_several_indices(key)) return {to_one_index(key)};
  std::vector<tensor::Index> indices;
  indices.reserve(len(key));
  iterate(key, [&](const Value& item) { indices.push_back(to_one_index(item)); });
  return indices;
}

tensor::Device device_or_default(const Value& value) {
  if (!value.is_none()) return to_device(value);
  return Interpreter::current().state<DefaultDevices>().stack.back();
}

}  // namespace kp::modules

namespace kp::py {

ScalarType Convert<ScalarType>::from(const Value& value, ArgumentSite site) {
  const std::optional<ScalarType> type = modules::as_dtype(value);
  if (!type) site.reject("torch.dtype", value);
  return *type;
}

tensor::Dims Convert<tensor::Dims>::from(const Value& value, ArgumentSite site) {
  return modules::to_sizes({&value, 1}, site.function.name());
}

tensor::Scalar Convert<tensor::Scalar>::from(const Value& value, ArgumentSite site) {
  const Value plain = modules::unwrap_array(value);
  const std::optional<tensor::Operand> operand = modules::as_operand(plain);
  if (!operand) site.reject("Number", value);
  return operand->tensor != nullptr ? tensor::item(*operand->tensor) : operand->scalar;
}

}  // namespace kp::py
