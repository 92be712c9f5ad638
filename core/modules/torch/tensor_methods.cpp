#include "modules/torch/arguments.h"
#include "modules/torch/bindings.h"
#include "modules/torch/nested_data.h"
#include "modules/torch/operation.h"
#include "modules/torch/tracked.h"
#include "python/module.h"
#include "tensor/copy.h"
#include "tensor/dtype.h"
#include "tensor/overlap.h"
#include "tensor/views.h"

/// The members of `torch.Tensor` that host code calls all the time.
namespace kp::modules {

using namespace py;
using tensor::Device;
using tensor::Dims;
using tensor::Tensor;

namespace {

int64_t along(const Dims& dims, int64_t dim) {
  if (dims.empty()) {
    throw error("IndexError", "Dimension specified as {} but tensor has no dimensions", dim);
  }
  return dims[tensor::wrap_dim(dim, dims.size())];
}

bool is_laid_out(const Tensor& tensor, MemoryFormat format) {
  if (format != MemoryFormat::ChannelsLast) {
    return format == MemoryFormat::Preserve || tensor.is_contiguous();
  }
  return tensor.rank() == 4 && tensor::permute(tensor, {0, 2, 3, 1}).is_contiguous();
}

/// What `Tensor.to` is asked for.
struct Conversion {
  ScalarType type;
  Device device;
  MemoryFormat format = MemoryFormat::Preserve;
  bool always_copies = false;

  explicit Conversion(const Tensor& source) : type(source.type), device(source.device()) {}

  /// Takes a dtype, a device, or a tensor that has both.
  void aim_at(const Value& target) {
    if (target.is_none()) return;
    if (const auto* other = target.as<TensorObject>()) {
      type = other->tensor.type;
      device = other->tensor.device();
    } else if (const auto dtype = as_dtype(target)) {
      type = *dtype;
    } else {
      device = to_device(target);
    }
  }

  Value apply(TensorObject& self) const {
    const Tensor& source = self.tensor;
    const bool moves = type != source.type || device != source.device();
    if (!moves && !always_copies && is_laid_out(source, format)) return &self;
    Tensor result = Tensor::allocate(source.shape, strides_in(format, source), type, device);
    tensor::copy_into(result, source);
    return tracked(moves ? "to" : "clone", std::move(result), {&self});
  }
};

Value convert_to(TensorObject& self, Tuple& targets, Arg dtype, Arg device, Arg /*non_blocking*/,
                 bool copy, Arg memory_format) {
  Conversion conversion(self.tensor);
  int flags = 0;
  for (const Value& target : targets.items()) {
    // After the targets come `non_blocking` and then `copy`.
    if (!target.is_bool()) conversion.aim_at(target);
    if (target.is_bool() && ++flags == 2) copy = target.bool_value();
  }
  if (!dtype.is_none() && !as_dtype(dtype)) {
    throw error("TypeError", "to(): argument 'dtype' must be torch.dtype, not {}",
                type_name(dtype));
  }
  conversion.aim_at(dtype);
  conversion.aim_at(device);
  conversion.format = to_memory_format(memory_format, MemoryFormat::Preserve);
  conversion.always_copies = copy;
  return conversion.apply(self);
}

void define_conversions(Namespace& type) {
  type.def(
      "to(self, *targets, dtype=None, device=None, non_blocking=False, copy=False, "
      "memory_format=None)",
      convert_to);
  using enum ScalarType;
  constexpr std::pair<const char*, ScalarType> kCasts[] = {
      {"bool", Bool}, {"byte", U8},  {"char", I8},       {"short", I16}, {"int", I32},
      {"long", I64},  {"half", F16}, {"bfloat16", BF16}, {"float", F32}, {"double", F64}};
  for (const auto& [name, to] : kCasts) {
    type.def(kp::format("{}(self)", name), [to](TensorObject& self) {
      Conversion conversion(self.tensor);
      conversion.type = to;
      return conversion.apply(self);
    });
  }
  type.def("contiguous(self, memory_format=None)", [](TensorObject& self, Arg format) {
    Conversion conversion(self.tensor);
    conversion.format = to_memory_format(format, MemoryFormat::Contiguous);
    return conversion.apply(self);
  });
  type.def("clone(self, *, memory_format=None)", [](TensorObject& self, Arg format) {
    Conversion conversion(self.tensor);
    conversion.format = to_memory_format(format, MemoryFormat::Preserve);
    conversion.always_copies = true;
    return conversion.apply(self);
  });
  type.def("cuda(self, device=None, non_blocking=False)", [](TensorObject& self, Arg device, Arg) {
    Conversion conversion(self.tensor);
    conversion.device = device.is_none() ? Device::Cuda : to_device(device);
    return conversion.apply(self);
  });
  type.def("cpu(self)", [](TensorObject& self) {
    Conversion conversion(self.tensor);
    conversion.device = Device::Cpu;
    return conversion.apply(self);
  });
  type.def("item(self)", [](const Tensor& self) { return scalar_value(tensor::item(self)); });
  type.def("tolist(self)", to_nested);
}

void define_layout_queries(Namespace& type) {
  type.property("shape", [](const Tensor& self) { return size_value(self.shape); });
  type.property("dtype", [](const Tensor& self) { return dtype_value(self.type); });
  type.property("device", [](const Tensor& self) { return device_value(self.device()); });
  type.property("ndim", [](const Tensor& self) { return self.rank(); });
  type.property("is_cuda", [](const Tensor& self) { return self.device() == Device::Cuda; });
  type.def("size(self, dim=None)", [](const Tensor& self, std::optional<int64_t> dim) {
    return dim ? Value(along(self.shape, *dim)) : size_value(self.shape);
  });
  type.def("stride(self, dim=None)", [](const Tensor& self, std::optional<int64_t> dim) {
    return dim ? Value(along(self.strides, *dim)) : tuple_value(self.strides);
  });
  type.def("dim(self)", [](const Tensor& self) { return self.rank(); });
  type.alias("ndimension", "dim");
  type.def("numel(self)", [](const Tensor& self) { return self.numel(); });
  type.alias("nelement", "numel");
  type.def("element_size(self)", [](const Tensor& self) { return self.element_bytes(); });
  type.def("storage_offset(self)", [](const Tensor& self) { return self.offset; });
  type.def("data_ptr(self)", [](const Tensor& self) { return self.address(); });
  type.def("is_contiguous(self, memory_format=None)", [](const Tensor& self, Arg format) {
    return is_laid_out(self, to_memory_format(format, MemoryFormat::Contiguous));
  });
}

/// The integers of a call such as `view(2, 3)`, `view((2, 3))` or `view(size=(2, 3))`.
Dims sizes_of(Tuple& positional, const Value& keyword, std::string_view function) {
  return keyword ? to_sizes({&keyword, 1}, function) : to_sizes(positional.items(), function);
}

void define_views(Namespace& type) {
  type.def("view(self, *sizes, size=?, dtype=?)", [](TensorObject& self, Tuple& sizes, Arg size,
                                                     Arg dtype) {
    if (const auto to = as_dtype(sizes.size() == 1 ? sizes.at(0) : dtype)) {
      return tracked("view", tensor::reinterpret(self.tensor, *to), {&self});
    }
    return tracked("view", tensor::view(self.tensor, sizes_of(sizes, size, "view")), {&self});
  });
  type.def("reshape(self, *sizes, shape=?)", [](TensorObject& self, Tuple& sizes, Arg shape) {
    return tracked("view", tensor::reshape(self.tensor, sizes_of(sizes, shape, "reshape")),
                   {&self});
  });
  type.def("expand(self, *sizes, size=?)", [](TensorObject& self, Tuple& sizes, Arg size) {
    return tracked("expand", tensor::expand(self.tensor, sizes_of(sizes, size, "expand")), {&self});
  });
  type.def("permute(self, *order, dims=?)", [](TensorObject& self, Tuple& order, Arg dims) {
    const Dims chosen = sizes_of(order, dims, "permute");
    return tracked("permute", tensor::permute(self.tensor, chosen), {&self, tuple_value(chosen)});
  });
  type.def("transpose(self, dim0, dim1)", [](TensorObject& self, int64_t dim0, int64_t dim1) {
    return tracked("transpose", tensor::transpose(self.tensor, dim0, dim1), {&self, dim0, dim1});
  });
  type.def("unsqueeze(self, dim)", [](TensorObject& self, int64_t dim) {
    return tracked("unsqueeze", tensor::unsqueeze(self.tensor, dim), {&self});
  });
  type.def("detach(self)", [](const Tensor& self) { return wrap(self); });
}

void define_writes(Namespace& type) {
  type.def("copy_(self, src, non_blocking=False)", [](TensorObject& self, Arg source, Arg) {
    if (const auto* object = source.as<TensorObject>()) {
      tensor::check_no_partial_overlap(self.tensor, object->tensor);
    }
    return assign(self, source);
  });
  type.def("zero_(self)", [](TensorObject& self) { return assign(self, 0); });
  type.def("fill_(self, value)", [](TensorObject& self, Arg value) {
    if (const auto number = as_scalar(value)) number->checked_cast(self.tensor.type);
    return assign(self, unwrap_array(value));
  });
}

Value set_requires_grad(TensorObject& self, bool wanted) {
  if (wanted && !is_float(self.tensor.type)) {
    throw Error("RuntimeError", "only Tensors of floating point dtype can require gradients");
  }
  if (wanted == self.requires_grad()) return &self;
  if (!wanted && !get_attr(&self, "grad_fn"_n).is_none()) {
    throw Error("RuntimeError", "you can only change requires_grad flags of leaf variables.")
        .help("use `tensor.detach()` for a tensor that takes no part in differentiation");
  }
  self.wants_grad = wanted;
  // It is a leaf in its own right now, whatever it once was a view of.
  self.base = nullptr;
  self.is_untracked_view = false;
  return &self;
}

void set_grad(TensorObject& self, TensorObject* grad) {
  if (grad != nullptr &&
      (grad->tensor.shape != self.tensor.shape || grad->tensor.type != self.tensor.type)) {
    throw error("RuntimeError",
                "attempting to assign a gradient of size {} and dtype {} to a tensor of size {} "
                "and dtype {}",
                grad->tensor.shape.str(), tensor::dtype_name(grad->tensor.type),
                self.tensor.shape.str(), tensor::dtype_name(self.tensor.type));
  }
  self.grad = grad != nullptr ? Value(grad) : None;
}

void define_autograd_state(Namespace& type) {
  type.property(
      "requires_grad", [](TensorObject& self) { return self.requires_grad(); }, set_requires_grad);
  type.def("requires_grad_(self, requires_grad=True)", set_requires_grad);
  type.property("grad", [](TensorObject& self) { return self.grad; }, set_grad);
  type.property(
      "data", [](const Tensor& self) { return wrap(self); },
      [](TensorObject& self, const Tensor& data) { self.tensor = data; });
  type.property("_base", [](TensorObject& self) { return self.base ? Value(self.base) : None; });
  type.property("_version", [](const Tensor& self) { return self.storage->version; });
}

}  // namespace

void define_tensor(Namespace& type) {
  add_operation_methods(type);
  define_layout_queries(type);
  define_conversions(type);
  define_views(type);
  define_writes(type);
  define_autograd_state(type);
  type.alias("__abs__", "abs");
  type.alias("swapaxes", "transpose");
  type.alias("swapdims", "transpose");
  // Unlike any other method, it does not take the function's arguments in order.
  type.def("where(self, condition, other)", [](Arg self, Arg condition, Arg other) {
    return call(import_from("torch._C", "where"_n), {condition, self, other});
  });
  type.constructor("Tensor(*arguments)", [](const Args& args) {
    return call(import_from("torch._legacy", "construct_tensor"_n), args);
  });
  type.static_method("_make_subclass(cls, data, require_grad=False)",
                     [](Type& subclass, const Tensor& data, bool requires_grad) {
                       if (!subclass.is_subclass_of(TensorObject::py_type)) {
                         throw error("TypeError", "{} is not a subclass of Tensor",
                                     subclass.name());
                       }
                       const Value instance = as_instance_of(subclass, wrap(data));
                       return set_requires_grad(*instance.as<TensorObject>(), requires_grad);
                     });
}

}  // namespace kp::modules
