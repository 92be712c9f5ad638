#include "modules/torch/arguments.h"
#include "modules/torch/bindings.h"
#include "modules/torch/nested_data.h"
#include "modules/torch/operation.h"
#include "modules/torch/tracked.h"
#include "python/interpreter.h"
#include "python/module.h"
#include "tensor/copy.h"
#include "tensor/dtype.h"

/// The functions of `torch` that host code calls all the time, and its settings.
namespace kp::modules {

using namespace py;
using tensor::Tensor;

namespace {

using OptionalType = std::optional<ScalarType>;

Value new_leaf(Tensor tensor, bool requires_grad) {
  const Value leaf = wrap(std::move(tensor));
  return requires_grad ? call_method(leaf, "requires_grad_"_n) : leaf;
}

void check_layout(const Value& layout) {
  if (layout.is_none() || layout.is(import_from("torch", "strided"_n))) return;
  throw unsupported(kp::format("the layout {}", repr(layout)));
}

Value blank_like(const Tensor& model, OptionalType dtype, Arg layout, Arg device,
                 bool requires_grad, Arg /*pin_memory*/, Arg memory_format) {
  check_layout(layout);
  const MemoryFormat format = to_memory_format(memory_format, MemoryFormat::Preserve);
  return new_leaf(
      Tensor::allocate(model.shape, strides_in(format, model), dtype.value_or(model.type),
                       device.is_none() ? model.device() : to_device(device),
                       Allocation::Fill::Zero),
      requires_grad);
}

/// `empty` gives zeros too, so that runs repeat.
void define_blank(Namespace& torch, const char* name) {
  constexpr std::string_view kOptions =
      "dtype=None, layout=None, device=None, requires_grad=False, pin_memory=False, "
      "memory_format=None";
  torch.def(kp::format("{}_like(input, *, {})", name, kOptions), blank_like);
  torch.def(kp::format("{}(*sizes, size=?, out=None, {})", name, kOptions),
            [name](Tuple& sizes, Arg size, TensorObject* out, OptionalType dtype, Arg layout,
                   Arg device, bool requires_grad, Arg /*pin_memory*/, Arg memory_format) {
              check_layout(layout);
              if (!size && sizes.size() == 0) throw error("TypeError", "{}() needs a size", name);
              const Tensor model{.shape = to_sizes(size ? Inputs(&size, 1) : sizes.items(), name)};
              if (out != nullptr) {
                return call_method(call_method(out, "resize_"_n, {tuple_value(model.shape)}),
                                   "zero_"_n);
              }
              const bool is_channels_last =
                  to_memory_format(memory_format, {}) == MemoryFormat::ChannelsLast;
              const tensor::Dims strides = strides_in(
                  is_channels_last ? MemoryFormat::ChannelsLast : MemoryFormat::Contiguous, model);
              return new_leaf(
                  Tensor::allocate(model.shape, strides, dtype.value_or(tensor::default_float()),
                                   device_or_default(device), Allocation::Fill::Zero),
                  requires_grad);
            });
}

Value tensor_from_data(Arg data, OptionalType dtype, Arg device, bool requires_grad,
                       Arg /*pin_memory*/) {
  const Value source = unwrap_array(data);
  const auto* object = source.as<TensorObject>();
  if (object == nullptr)
    return new_leaf(from_nested(data, dtype, device_or_default(device)), requires_grad);
  const Tensor& model = object->tensor;
  const bool keeps_device = device.is_none() && source.is(data);
  return new_leaf(tensor::convert(model, dtype.value_or(model.type),
                                  keeps_device ? model.device() : device_or_default(device)),
                  requires_grad);
}

void define_settings(Namespace& torch) {
  tensor::set_default_float(ScalarType::F32);
  torch.def("get_default_dtype()", [] { return dtype_value(tensor::default_float()); });
  torch.def("set_default_dtype(d)", tensor::set_default_float);
  torch.def("get_default_device()", [] { return device_value(device_or_default(None)); });
  torch.def("set_default_device(device)", [](Arg device) {
    Interpreter::current().state<DefaultDevices>().stack.back() =
        device.is_none() ? tensor::Device::Cpu : to_device(device);
  });
  torch.def("is_grad_enabled()",
            [] { return Interpreter::current().state<GradMode>().is_enabled; });
}

}  // namespace

void define_torch(Namespace& torch) {
  add_operation_functions(torch);
  define_descriptors(torch);
  define_settings(torch);
  torch.add(TensorObject::py_type);
  define_blank(torch, "empty");
  define_blank(torch, "zeros");
  torch.def("tensor(data, *, dtype=None, device=None, requires_grad=False, pin_memory=False)",
            tensor_from_data);
  torch.def("is_tensor(obj)", [](Arg value) { return value.as<TensorObject>() != nullptr; });
  torch.def("promote_types(type1, type2)",
            [](ScalarType a, ScalarType b) { return dtype_value(tensor::promote_types(a, b)); });
  // These are the methods under another name.
  for (const char* name : {"clone", "detach", "numel", "permute", "reshape", "swapaxes", "swapdims",
                           "transpose", "unsqueeze"}) {
    torch.set(name, get_attr(&TensorObject::py_type, Name(name)));
  }
}

}  // namespace kp::modules
