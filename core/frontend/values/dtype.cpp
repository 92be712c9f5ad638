#include "frontend/values/dtype.h"

#include <array>

#include "frontend/frontend.h"
#include "frontend/values/arguments.h"
#include "python/module.h"

namespace kp::frontend {
namespace {

using enum ScalarType;
using py::Value;

constexpr int kDeepestPointer = 8;

/// The numbers, then void.
struct BasicTypes {
  std::array<py::Ref<DType>, kScalarTypeCount + 1> types;
};

py::Ref<DType> basic_type(std::optional<ScalarType> number) {
  const int index = number ? static_cast<int>(*number) : kScalarTypeCount;
  py::Ref<DType>& type = py::Interpreter::current().state<BasicTypes>().types[index];
  if (!type) {
    type = py::make<DType>(DType::py_type);
    type->number = number;
  }
  return type;
}

/// What `str` gives: "fp32", "bf16", "int8".
std::string short_name(ScalarType type) {
  const std::string_view name = name_of(type);
  if (type == BF16) return "bf16";
  return is_float(type) ? kp::format("fp{}", name.substr(std::string_view("float").size()))
                        : std::string(name);
}

struct FloatLayout {
  int mantissa_bits;
  int exponent_bias;
};

FloatLayout float_layout(ScalarType type) {
  constexpr FloatLayout kLayouts[] = {{2, 15},  {3, 7},   {2, 16},   {3, 8},    {3, 15},
                                      {10, 15}, {7, 127}, {23, 127}, {52, 1023}};
  return kLayouts[static_cast<int>(type) - static_cast<int>(F8E5)];
}

using NumberTest = bool (*)(ScalarType);

bool is_any(ScalarType /*type*/) { return true; }
bool is_standard_float(ScalarType type) { return is_float(type) && !is_fp8(type); }

ScalarType number_of(DType& self, std::string_view attribute, NumberTest has_it) {
  if (self.number && has_it(*self.number)) return *self.number;
  throw error("AttributeError", "the type {} has no `{}`", self.str(), attribute)
      .help(self.element ? kp::format("ask its elements: `.element_ty.{}`", attribute) : "");
}

void define_predicates(py::Namespace& type) {
  const auto define = [&](std::string_view name, NumberTest test) {
    type.def(kp::format("is_{}(self)", name),
             [test](DType& self) { return self.number && test(*self.number); });
  };
  define("fp8", is_fp8);
  define("floating", is_float);
  define("standard_floating", is_standard_float);
  define("int", is_integer);
  define("int_signed", is_signed_integer);
  define("int_unsigned", is_unsigned_integer);
  for (int index = 0; index < kScalarTypeCount; ++index) {
    const auto number = static_cast<ScalarType>(index);
    type.def(kp::format("is_{}(self)", short_name(number)),
             [number](DType& self) { return self.number == number; });
  }
  type.alias("is_bool", "is_int1");
  type.def("is_ptr(self)", [](DType& self) { return self.is_pointer(); });
  type.def("is_block(self)", [](DType& self) { return self.is_block(); });
  type.def("is_const(self)", [](DType& self) { return self.is_const; });
}

void define_measures(py::Namespace& type) {
  using Measure = int (*)(ScalarType);
  const auto define = [&](const char* name, NumberTest has_it, Measure measure) {
    type.property(name, [=](DType& self) { return measure(number_of(self, name, has_it)); });
  };
  define("primitive_bitwidth", is_any, bit_width);
  define("int_bitwidth", is_integer, bit_width);
  define("itemsize", is_any, [](ScalarType number) { return bit_width(number) / 8; });
  define("fp_mantissa_width", is_float,
         [](ScalarType number) { return float_layout(number).mantissa_bits; });
  define("exponent_bias", is_float,
         [](ScalarType number) { return float_layout(number).exponent_bias; });
  type.def("get_int_max_value(self)", [](DType& self) {
    return largest_value(number_of(self, "get_int_max_value", is_integer));
  });
  type.def("get_int_min_value(self)", [](DType& self) {
    return smallest_value(number_of(self, "get_int_min_value", is_integer));
  });
}

void define_families(py::Namespace& type) {
  const auto define = [&](std::string_view name, NumberTest is_member) {
    const auto members = py::make<py::List>();
    for (int index = 0; index < kScalarTypeCount; ++index) {
      const auto number = static_cast<ScalarType>(index);
      if (is_member(number)) members->append(short_name(number));
    }
    type.set(name, members);
  };
  define("SINT_TYPES", is_signed_integer);
  define("UINT_TYPES", is_unsigned_integer);
  define("FP_TYPES", is_float);
  define("STANDARD_FP_TYPES", is_standard_float);
}

void define_dtype(py::Namespace& type) {
  type.constructor("dtype(name)", [](std::string_view name) {
    const std::optional<ScalarType> number = scalar_type_named(name);
    if (!number && name != "void") throw error("ValueError", "there is no dtype '{}'", name);
    // Not the shared one, since a subclass makes the result its own.
    const auto made = py::make<DType>(DType::py_type);
    made->number = number;
    return made;
  });
  type.static_method("is_dtype(name)", [](std::string_view name) {
    return name == "void" || scalar_type_named(name).has_value();
  });
  type.property("name", [](DType& self) { return self.str(); });
  type.def("codegen_name(self)", [](DType& self) {
    return self.number ? std::string(name_of(*self.number)) : self.str();
  });
  type.property("scalar", [](DType& self) { return self.is_block() ? self.element.get() : &self; });
  type.property("element_ty", [](DType& self) {
    if (self.element) return self.element;
    throw error("AttributeError", "the type {} has no `element_ty`", self.str())
        .help("only a pointer's type has one: for a loaded value, `.dtype` is the element type");
  });
  type.def("with_element_ty(self, element_ty)",
           [](DType& self, ir::ElementType element) { return DType::of({element, self.shape}); });
  define_predicates(type);
  define_measures(type);
  define_families(type);
}

void define_pointer_type(py::Namespace& type) {
  type.constructor("pointer_type(element_ty, address_space=1, const=False)",
                   [](py::Arg pointee, int64_t address_space, bool is_const) {
                     auto* element = without_constexpr(pointee).as<DType>();
                     if (element == nullptr) {
                       throw error("TypeError", "tl.pointer_type needs a tl.dtype, but got {}",
                                   py::repr(pointee));
                     }
                     if (address_space != 1) throw unsupported("an address space other than 1");
                     return DType::pointer_to(element, is_const);
                   });
  type.property("address_space", [](DType& /*self*/) { return 1; });
  type.property("const", [](DType& self) { return self.is_const; });
}

void define_block_type(py::Namespace& type) {
  type.constructor("block_type(element_ty, shape)", [](ir::ElementType element, ir::Shape shape) {
    if (shape.rank() == 0) throw error("TypeError", "tl.block_type needs at least one axis");
    return DType::of({element, shape});
  });
  type.property("shape", [](DType& self) { return shape_value(self.shape); });
  type.property("layout", [](DType& self) {
    if (self.layout) return self.layout;
    return py::call(py::import_from("triton.experimental.gluon.language", py::Name("AutoLayout")));
  });
  type.def("get_block_shapes(self)", [](DType& self) { return shape_value(self.shape); });
  type.property("numel", [](DType& self) { return self.shape.element_count(); });
  type.property("nbytes", [](DType& self) {
    DType& element = self.is_block() ? *self.element : self;
    return self.shape.element_count() * (bit_width(number_of(element, "nbytes", is_any)) / 8);
  });
}

}  // namespace

py::Type DType::py_type = py::Type::native<DType>("triton.language.core.dtype", define_dtype);
py::Type DType::pointer_type = py::Type::native<DType>("triton.language.core.pointer_type",
                                                       define_pointer_type, {.base = &py_type});
py::Type DType::block_type = py::Type::native<DType>("triton.language.core.block_type",
                                                     define_block_type, {.base = &py_type});

py::Ref<DType> DType::of(const ir::Type& type, bool is_const) {
  if (!type.is_scalar()) {
    auto block = py::make<DType>(block_type);
    block->element = of({type.element}, is_const);
    block->shape = type.shape;
    return block;
  }
  if (type.element.is_pointer()) return pointer_to(of({type.element.pointee()}), is_const);
  return basic_type(type.element.scalar);
}

py::Ref<DType> DType::of_void() { return basic_type(std::nullopt); }

py::Ref<DType> DType::pointer_to(py::Ref<DType> pointee, bool is_const) {
  int depth = 0;
  for (const DType* inner = pointee.get(); inner != nullptr; inner = inner->element.get()) ++depth;
  if (depth > kDeepestPointer) {
    throw unsupported(kp::format("a pointer type nested more than {} deep", kDeepestPointer));
  }
  auto pointer = py::make<DType>(pointer_type);
  pointer->element = std::move(pointee);
  pointer->is_const = is_const;
  return pointer;
}

std::optional<ir::ElementType> DType::element_type() const {
  if (number) return ir::ElementType{*number};
  const auto pointee = is_pointer() ? element->element_type() : std::nullopt;
  return pointee ? std::optional(pointee->pointer()) : std::nullopt;
}

Value DType::compare(py::CompareOperator op, const Value& other) {
  auto* that = without_constexpr(other).as<DType>();
  if (that == nullptr || (op != py::CompareOperator::Eq && op != py::CompareOperator::Ne))
    return {};
  return (str() == that->str()) == (op == py::CompareOperator::Eq);
}

int64_t DType::hash() { return number ? static_cast<int>(*number) : py::hash(str()); }

std::string DType::repr() {
  return element ? str() : kp::format("triton.language.{}", number ? name_of(*number) : "void");
}

std::string DType::str() {
  if (is_pointer()) return kp::format("{}pointer<{}>", is_const ? "const_" : "", element->str());
  if (is_block()) return kp::format("<{}, {}>", to_string(shape), element->str());
  return number ? short_name(*number) : "void";
}

std::optional<ScalarType> scalar_type_named(std::string_view name) {
  if (name == "bool" || name == "i1") return Bool;
  for (int index = 0; index < kScalarTypeCount; ++index) {
    const auto type = static_cast<ScalarType>(index);
    if (name == name_of(type) || name == short_name(type)) return type;
    const char sign = is_signed_integer(type) ? 'i' : 'u';
    if (is_integer(type) && name == kp::format("{}{}", sign, bit_width(type))) return type;
  }
  return std::nullopt;
}

Value shape_value(const ir::Shape& shape) {
  return py::Tuple::of(std::vector<Value>(shape.begin(), shape.end()));
}

Value dtype_value(ir::ElementType element) { return DType::of({element}); }

std::optional<ir::ElementType> element_type_of(const Value& dtype) {
  const auto* type = without_constexpr(dtype).as<DType>();
  return type != nullptr ? type->element_type() : std::nullopt;
}

}  // namespace kp::frontend
