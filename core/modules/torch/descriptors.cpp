#include "modules/torch/descriptors.h"

#include <array>
#include <charconv>

#include "modules/torch/arguments.h"
#include "python/interpreter.h"
#include "python/numbers.h"
#include "tensor/dtype.h"

namespace kp::modules {

using namespace py;
using tensor::Device;
using tensor::Dims;

namespace {

/// A named constant: a `torch.memory_format` or a `torch.layout`.
class Symbol final : public Object {
 public:
  static Type py_type;
  static Type layout_type;
  static constexpr bool kIsLeaf = true;

  Symbol(Type& type, std::string_view name, MemoryFormat meaning = {})
      : Object(type), name(name), meaning(meaning) {}
  std::string repr() override { return kp::format("torch.{}", name); }

  const std::string_view name;
  const MemoryFormat meaning;
};

Type Symbol::py_type = Type::native<Symbol>("torch.memory_format");
Type Symbol::layout_type = Type::native<Symbol>("torch.layout");

struct Singletons {
  std::array<Value, kScalarTypeCount> dtypes;
  Value cpu = make<DeviceObject>("cpu", std::nullopt);
  Value cuda = make<DeviceObject>("cuda", 0);
};

Singletons& singletons() { return Interpreter::current().state<Singletons>(); }

void define_dtype(Namespace& type) {
  type.property("is_floating_point", [](DTypeObject& self) { return is_float(self.scalar_type); });
  type.property("is_signed",
                [](DTypeObject& self) { return !is_unsigned_integer(self.scalar_type); });
  type.property("is_complex", [](Arg) { return false; });
  type.property("itemsize", [](DTypeObject& self) { return byte_size(self.scalar_type); });
  type.def("__deepcopy__(self, memo)", [](Arg self, Arg) { return self; });
  type.def("__copy__(self)", [](Arg self) { return self; });
}

Ref<DeviceObject> parse_device(std::string_view text) {
  constexpr std::string_view kKinds[] = {"cpu", "cuda", "meta", "xpu", "mps", "hip", "hpu", "xla"};
  const std::string_view kind = text.substr(0, text.find(':'));
  if (std::find(std::begin(kKinds), std::end(kKinds), kind) == std::end(kKinds)) {
    throw error("RuntimeError", "Expected one of {} device type at start of device string: {}",
                join(kKinds), text);
  }
  if (kind.size() == text.size()) return make<DeviceObject>(std::string(kind), std::nullopt);
  int64_t index = -1;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + kind.size() + 1, end, index).ptr != end || index < 0) {
    throw error("RuntimeError", "Invalid device string: '{}'", text);
  }
  return make<DeviceObject>(std::string(kind), index);
}

Ref<DeviceObject> describe_device(const Value& value) {
  if (auto* device = value.as<DeviceObject>()) return device;
  if (auto* text = value.as<Str>()) return parse_device(text->text());
  if (value.is_small_int()) return make<DeviceObject>("cuda", value.int_value());
  throw error("TypeError", "a device must be a torch.device, a string or a number, not {}",
              type_name(value));
}

void define_device(Namespace& type) {
  type.constructor("device(type, index=None)", [](Arg kind, std::optional<int64_t> index) {
    const Ref<DeviceObject> device = describe_device(kind);
    return make<DeviceObject>(device->kind, index ? index : device->index);
  });
  type.property("type", [](DeviceObject& self) { return self.kind; });
  type.property("index", [](DeviceObject& self) { return self.index ? Value(*self.index) : None; });
  type.def("__deepcopy__(self, memo)", [](Arg self, Arg) { return self; });
  type.def("__enter__(self)", [](Arg self) {
    Interpreter::current().state<DefaultDevices>().stack.push_back(to_device(self));
    return self;
  });
  type.def("__exit__(self, *exception)", [](Arg, Arg) {
    std::vector<Device>& stack = Interpreter::current().state<DefaultDevices>().stack;
    if (stack.size() > 1) stack.pop_back();
  });
}

void define_size(Namespace& type);

Type size_type = Type::native<Tuple>("torch.Size", define_size, {.base = &Tuple::py_type});

Value as_size(const Value& value) {
  auto* items = value.as<Tuple>();
  if (items == nullptr) return value ? value : NotImplemented;
  return as_instance_of(size_type, Tuple::of(items->items()));
}

void define_size(Namespace& type) {
  type.constructor("Size(sizes=())", [](Arg sizes) {
    std::vector<Value> items = to_vector(sizes);
    for (Value& item : items) item = to_index(item);
    return as_size(Tuple::of(items));
  });
  type.def("numel(self)", [](Dims sizes) { return sizes.product(); });
  type.def("__repr__(self)", [](Tuple& self) {
    return kp::format("torch.Size({})", repr(make<List>(to_vector(&self))));
  });
  type.def("__getitem__(self, key)",
           [](Tuple& self, Arg key) { return as_size(self.get_item(key)); });
  type.def("__add__(self, other)", [](Tuple& self, Arg other) {
    return as_size(self.binary(BinaryOperator::Add, other, false));
  });
}

void define_dtypes(Namespace& torch) {
  for (int i = 0; i < kScalarTypeCount; ++i) {
    const auto type = static_cast<ScalarType>(i);
    if (!tensor::dtype_name(type).empty()) torch.set(tensor::dtype_name(type), dtype_value(type));
  }
  torch.alias("short", "int16");
  torch.alias("int", "int32");
  torch.alias("long", "int64");
  torch.alias("half", "float16");
  torch.alias("float", "float32");
  torch.alias("double", "float64");
}

}  // namespace

Type DTypeObject::py_type = Type::native<DTypeObject>("torch.dtype", define_dtype);
Type DeviceObject::py_type = Type::native<DeviceObject>("torch.device", define_device);

std::string DTypeObject::repr() { return kp::format("torch.{}", tensor::dtype_name(scalar_type)); }

Value DeviceObject::compare(CompareOperator op, const Value& other) {
  const auto* device = other.as<DeviceObject>();
  if (device == nullptr || (op != CompareOperator::Eq && op != CompareOperator::Ne)) return {};
  return (kind == device->kind && index == device->index) == (op == CompareOperator::Eq);
}

int64_t DeviceObject::hash() { return py::hash(str()); }

std::string DeviceObject::repr() {
  return kp::format("device(type='{}'{})", kind, index ? kp::format(", index={}", *index) : "");
}

std::string DeviceObject::str() { return index ? kp::format("{}:{}", kind, *index) : kind; }

Value dtype_value(ScalarType type) {
  Value& dtype = singletons().dtypes[static_cast<int>(type)];
  if (!dtype) dtype = make<DTypeObject>(type);
  return dtype;
}

Value device_value(Device device) {
  return device == Device::Cpu ? singletons().cpu : singletons().cuda;
}

Value size_value(const Dims& shape) { return as_instance_of(size_type, tuple_value(shape)); }

Value tuple_value(const Dims& dims) {
  Ref<Tuple> tuple = Tuple::with_size(dims.size());
  std::copy(dims.begin(), dims.end(), tuple->items().begin());
  return tuple;
}

std::optional<ScalarType> as_dtype(const Value& value) {
  if (const auto* dtype = value.as<DTypeObject>()) return dtype->scalar_type;
  const Type* type = value.as<Type>();
  if (type == &bool_type) return ScalarType::Bool;
  if (type == &int_type) return ScalarType::I64;
  if (type == &float_type) return ScalarType::F64;
  return std::nullopt;
}

Device to_device(const Value& value) {
  const Ref<DeviceObject> device = describe_device(value);
  if (device->kind == "cpu") return Device::Cpu;
  if (device->kind != "cuda") throw unsupported(kp::format("the device \"{}\"", device->kind));
  if (device->index.value_or(0) != 0) {
    throw error("RuntimeError", "CUDA error: invalid device ordinal {}", *device->index)
        .help("there is one GPU here: use \"cuda\" or \"cuda:0\"");
  }
  return Device::Cuda;
}

MemoryFormat to_memory_format(const Value& value, MemoryFormat fallback) {
  if (value.is_none()) return fallback;
  if (is_instance(value, Symbol::py_type)) return value.as<Symbol>()->meaning;
  throw error("TypeError", "argument 'memory_format' must be torch.memory_format, not {}",
              type_name(value));
}

Dims strides_in(MemoryFormat format, const tensor::Tensor& model) {
  if (format == MemoryFormat::Preserve) return model.preserved_strides();
  if (format == MemoryFormat::Contiguous) return tensor::contiguous_strides(model.shape);
  if (model.rank() != 4) {
    throw Error("RuntimeError", "required rank 4 tensor to use channels_last format");
  }
  return tensor::dense_strides(model.shape, {0, 2, 3, 1});
}

void define_descriptors(Namespace& torch) {
  for (Type* type : {&DTypeObject::py_type, &DeviceObject::py_type, &size_type, &Symbol::py_type,
                     &Symbol::layout_type}) {
    torch.add(*type);
  }
  define_dtypes(torch);
  const auto add_format = [&](std::string_view name, MemoryFormat meaning) {
    torch.set(name, make<Symbol>(Symbol::py_type, name, meaning));
  };
  add_format("preserve_format", MemoryFormat::Preserve);
  add_format("contiguous_format", MemoryFormat::Contiguous);
  add_format("channels_last", MemoryFormat::ChannelsLast);
  torch.set("strided", make<Symbol>(Symbol::layout_type, "strided"));
}

}  // namespace kp::modules
