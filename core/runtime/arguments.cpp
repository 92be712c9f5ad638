#include "runtime/arguments.h"

#include <algorithm>

#include "frontend/target.h"
#include "python/numbers.h"
#include "python/operations.h"
#include "runtime/context.h"
#include "simd/scalar.h"
#include "support/interrupt.h"

namespace kp::runtime {
namespace {

using namespace py::literals;
using frontend::Argument;
using Kind = Argument::Kind;

constexpr Bits kAlignment = 16;
/// In one argument, with those of nested tuples.
constexpr size_t kMostItems = 100'000;

bool fits(const py::Value& integer, ScalarType type) {
  if (!py::is_big_int(integer)) {
    const int64_t number = integer.int_value();
    return integer_value(wrap_bits(number, type), type) == number &&
           (number >= 0 || is_signed_integer(type));
  }
  return type == ScalarType::U64 && py::integer_sign(integer) > 0 && py::bit_length(integer) <= 64;
}

/// The class of a named tuple; empty for a plain one.
py::Value named_tuple_class(const py::Value& tuple) {
  py::Type& type = py::type_of(tuple);
  return !type.is_native() && type.lookup("_fields"_n) != nullptr ? &type : nullptr;
}

/// Types one parameter's value, and appends the bits that the kernel is to receive.
class Typer {
 public:
  Typer(const frontend::JitFunction::Parameter& parameter, ParameterPolicy& policy,
        std::vector<Bits>& bits)
      : parameter_(parameter), policy_(policy), bits_(bits) {}

  Argument type(const py::Value& value) {
    if (parameter_.is_constexpr || value.is_none()) return constant(value);
    const py::Value& plain = py::unboxed(value);
    if (!plain.is_object() || py::is_big_int(plain)) {
      if (!py::is_number(plain)) reject(value);
      return parameter_.type ? annotated_number(plain, *parameter_.type) : number(plain);
    }
    if (const std::optional<Pointer> pointer = find_pointer(value)) return typed_pointer(*pointer);
    if (value.as<py::Tuple>() != nullptr) return tuple(value);
    if (py::find_attr(value, "block_shape"_n)) return descriptor(value);
    if (value.as<frontend::JitFunction>() != nullptr ||
        !frontend::without_constexpr(value).is(value) ||
        py::find_attr(value, "__triton_builtin__"_n)) {
      return constant(value);
    }
    if (value.as<py::Str>() == nullptr && !frontend::element_type_of(value)) reject(value);
    warn(kp::format("argument '{}' is a {}, which Triton takes only for a constexpr parameter",
                    parameter_.name, py::type_name(value)),
         declare_constant());
    return constant(value);
  }

 private:
  struct Pointer {
    ir::ElementType pointee;
    Address address;
  };

  Argument constant(const py::Value& value) {
    py::Value held = frozen(value);
    if (held.as<py::Dict>() != nullptr || held.as<py::Set>() != nullptr) {
      throw error("TypeError", "constexpr argument '{}' cannot be a {}", parameter_.name,
                  py::type_name(held))
          .help("pass its entries one by one, or in a tuple");
    }
    return {.kind = Kind::Constant, .value = std::move(held)};
  }

  Argument scalar(ir::ElementType element, Bits bits) {
    bits_.push_back(wrap_bits(bits, element.storage()));
    const bool has_alignment =
        is_integer(element.storage()) && element.storage() != ScalarType::Bool;
    return {.kind = Kind::Scalar,
            .element = element,
            .is_multiple_of_16 = has_alignment && policy_.specializes_on_value &&
                                 policy_.specializes_on_alignment && bits % kAlignment == 0};
  }

  Argument number(const py::Value& value) {
    if (value.is_bool()) return scalar({ScalarType::Bool}, value.int_value());
    if (value.is_float()) return annotated_number(value, {ScalarType::F32});
    if (value.is(1) && policy_.specializes_on_value) return {.kind = Kind::One};
    for (const ScalarType type : {ScalarType::I32, ScalarType::I64, ScalarType::U64}) {
      if (fits(value, type)) return scalar({type}, py::low_bits(value));
    }
    throw error("OverflowError", "argument '{}' does not fit in 64 bits: {}", parameter_.name,
                py::repr(value));
  }

  Argument annotated_number(const py::Value& value, ir::ElementType element) {
    const ScalarType type = element.storage();
    if (is_float(type))
      return scalar(element, simd::scalar::from_double(type, py::as_double(value)));
    if (type == ScalarType::Bool) return scalar(element, py::truthy(value));
    if (value.is_float()) reject_for_annotation("a float");
    if (!fits(value, type)) {
      throw error("OverflowError", "argument '{}' is declared as {}, which cannot hold {}",
                  parameter_.name, to_string(element), py::repr(value))
          .help("declare a wider type, or remove the annotation");
    }
    return scalar(element, py::low_bits(value));
  }

  /// A tensor, or anything with `dtype` and `data_ptr()`, such as `triton.reinterpret` gives.
  std::optional<Pointer> find_pointer(const py::Value& value) {
    const Context& context = Context::current();
    if (const tensor::Tensor* tensor = context.tensor_of(value)) {
      const bool is_on_cpu = tensor->device() == tensor::Device::Cpu;
      frontend::Target::current().is_cpu = is_on_cpu;
      if (is_on_cpu && tensor->numel() > 0) {
        warn(kp::format("argument '{}' is a CPU tensor, which a kernel on a GPU cannot reach",
                        parameter_.name),
             R"(create it with device="cuda", or move it with .cuda())");
      }
      return Pointer{{tensor->type}, tensor->address()};
    }
    const py::Value data_ptr = py::find_attr(value, "data_ptr"_n);
    const py::Value dtype = data_ptr ? py::find_attr(value, "dtype"_n) : py::Value();
    if (!dtype) return {};
    const std::optional<ScalarType> scalar_type = context.scalar_type_of(dtype);
    const std::optional<ir::ElementType> pointee =
        scalar_type ? ir::ElementType{*scalar_type} : frontend::element_type_of(dtype);
    if (!pointee) {
      throw error("TypeError", "the dtype of argument '{}' is {}, which is no torch or tl dtype",
                  parameter_.name, py::repr(dtype));
    }
    return Pointer{*pointee, py::low_bits(py::to_index(py::call(data_ptr)))};
  }

  Argument typed_pointer(const Pointer& pointer) {
    if (parameter_.type && !parameter_.type->is_pointer()) reject_for_annotation("a tensor");
    return scalar(parameter_.type.value_or(pointer.pointee.pointer()), pointer.address);
  }

  void count_items(size_t count) {
    if ((item_count_ += count) <= kMostItems) return;
    throw error("ValueError", "argument '{}' holds more than {} items", parameter_.name, kMostItems)
        .help("pass the data in a tensor");
  }

  /// A constant is kept as part of a cache key, so its lists become tuples, which cannot change.
  py::Value frozen(const py::Value& wrapped) {
    const py::Value& value = frontend::without_constexpr(wrapped);
    if (!py::sequence_items(value) || named_tuple_class(value)) return value;
    const py::RecursionGuard guard;
    std::vector<py::Value> items = py::to_vector(value);
    count_items(items.size());
    for (py::Value& item : items) item = frozen(item);
    return py::Tuple::of(items);
  }

  Argument tuple(const py::Value& value) {
    const py::RecursionGuard guard;
    count_items(value.as<py::Tuple>()->size());
    Argument result{.kind = Kind::Tuple, .value = named_tuple_class(value)};
    for (const py::Value& item : value.as<py::Tuple>()->items())
      result.members.push_back(type(item));
    return result;
  }

  Argument descriptor(const py::Value& value) {
    const std::optional<Pointer> base = find_pointer(py::get_attr(value, "base"_n));
    if (!base)
      throw error("TypeError", "the base of descriptor '{}' is no tensor", parameter_.name);
    Argument result{.kind = Kind::Descriptor,
                    .element = base->pointee.pointer(),
                    .is_multiple_of_16 = base->address % kAlignment == 0,
                    .pads_with_nan = py::equals(py::get_attr(value, "padding"_n), "nan")};
    for (const py::Value& size : py::to_vector(py::get_attr(value, "block_shape"_n))) {
      result.block_shape.push_back(py::as_int(size));
    }
    bits_.push_back(base->address);
    add_per_axis(value, "shape"_n, ScalarType::I32, result);
    add_per_axis(value, "strides"_n, ScalarType::I64, result);
    return result;
  }

  /// As members, because a GPU needs their alignment for wide accesses.
  void add_per_axis(const py::Value& descriptor, py::Name field, ScalarType type,
                    Argument& result) {
    const size_t rank = result.block_shape.size();
    const py::Value entries = py::get_attr(descriptor, field);
    if (py::len(entries) != static_cast<int64_t>(rank)) {
      throw error("ValueError", "descriptor '{}' has a block of rank {}, but {} {}",
                  parameter_.name, rank, field, py::repr(entries));
    }
    for (const py::Value& entry : py::unpack(entries, rank)) {
      result.members.push_back(annotated_number(py::to_index(entry), {type}));
    }
  }

  void warn(std::string message, std::string help) {
    // Triton's own interpreter takes all that is warned about here.
    if (std::exchange(policy_.has_warned, true) || is_switched_on("TRITON_INTERPRET")) return;
    py::Interpreter::current().warn("RuntimeWarning", std::move(message), std::move(help));
  }

  std::string declare_constant() const {
    return kp::format("declare it as `{}: tl.constexpr`", parameter_.name);
  }

  std::string advice_for(const py::Value& value) const {
    if (value.as<py::List>() != nullptr) return "pass a tuple, or make a tensor of it";
    if (Context::current().scalar_type_of(value)) {
      return "pass a tl dtype such as tl.float16, and " + declare_constant();
    }
    if (py::type_of(value).module_name().starts_with("numpy")) {
      return "convert an array with torch.from_numpy(x).cuda(), and a number with x.item()";
    }
    return "kernels take tensors, numbers, None and tuples of them; for anything else, " +
           declare_constant();
  }

  [[noreturn]] void reject(const py::Value& value) const {
    throw error("TypeError", "argument '{}' has type {}, which cannot be passed to a kernel",
                parameter_.name, py::type_name(value))
        .help(advice_for(value));
  }

  [[noreturn]] void reject_for_annotation(std::string_view given) const {
    throw error("TypeError", "argument '{}' is declared as {}, but is given {}", parameter_.name,
                to_string(*parameter_.type), given)
        .help("check the order of the arguments, or change the annotation");
  }

  const frontend::JitFunction::Parameter& parameter_;
  ParameterPolicy& policy_;
  std::vector<Bits>& bits_;
  size_t item_count_ = 0;
};

/// Stricter than `==`, for which 1, 1.0 and True are one value, and a NaN is not itself.
bool is_same_constant(const py::Value& a, const py::Value& b) {
  if (a.is(b)) return true;
  if (!a.is_object() || !b.is_object() || &py::type_of(a) != &py::type_of(b)) return false;
  auto* tuple = a.as<py::Tuple>();
  if (tuple == nullptr) return py::equals(a, b);
  throw_if_interrupted();
  const py::RecursionGuard guard;
  const std::span<py::Value> others = b.as<py::Tuple>()->items();
  return std::equal(tuple->items().begin(), tuple->items().end(), others.begin(), others.end(),
                    is_same_constant);
}

bool is_same_argument(const Argument& a, const Argument& b) {
  return a.kind == b.kind && a.element == b.element && a.is_multiple_of_16 == b.is_multiple_of_16 &&
         a.block_shape == b.block_shape && a.pads_with_nan == b.pads_with_nan &&
         is_same_constant(a.value, b.value) && are_equal(a.members, b.members);
}

}  // namespace

void TypedArguments::add(const frontend::JitFunction::Parameter& parameter, ParameterPolicy& policy,
                         const py::Value& value) {
  types.push_back(Typer(parameter, policy, bits).type(value));
}

bool are_equal(std::span<const Argument> a, std::span<const Argument> b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), is_same_argument);
}

uint64_t hash_of(std::span<const Argument> arguments) {
  constexpr uint64_t kMultiplier = 1'000'003;
  uint64_t hash = 0;
  for (const Argument& argument : arguments) {
    const uint64_t traits[] = {static_cast<uint64_t>(argument.kind),
                               static_cast<uint64_t>(argument.element.scalar),
                               argument.is_multiple_of_16,
                               argument.value ? static_cast<uint64_t>(py::hash(argument.value)) : 0,
                               hash_of(argument.members)};
    for (const uint64_t trait : traits) hash = hash * kMultiplier + trait;
  }
  return hash;
}

void visit_references(std::span<Argument> arguments, py::Visitor& visit) {
  for (Argument& argument : arguments) {
    visit(argument.value);
    visit_references(argument.members, visit);
  }
}

}  // namespace kp::runtime
