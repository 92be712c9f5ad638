#include "modules/torch/arguments.h"
#include "modules/torch/bindings.h"
#include "modules/torch/operation.h"
#include "modules/torch/tracked.h"
#include "python/interpreter.h"
#include "tensor/copy.h"
#include "tensor/device_memory.h"
#include "tensor/dtype.h"
#include "tensor/gather.h"
#include "tensor/order.h"
#include "tensor/overlap.h"
#include "tensor/reduce.h"
#include "tensor/views.h"

namespace kp::modules {

using namespace py;
using tensor::Dims;
using tensor::Scalar;
using tensor::Tensor;

namespace {

/// The names are those of the derivatives too.
BinaryOp combiner(std::string_view name) {
  constexpr std::pair<std::string_view, BinaryOp> kCombiners[] = {
      {"sum", BinaryOp::Add},
      {"prod", BinaryOp::Mul},
      {"amax", BinaryOp::MaxPropagateNan},
      {"amin", BinaryOp::MinPropagateNan}};
  for (const auto& [known, op] : kCombiners) {
    if (known == name) return op;
  }
  throw unsupported(kp::format("the reduction \"{}\"", name));
}

/// A dimension that must exist, even in a 0-dim tensor.
int existing_dim(const Tensor& tensor, int64_t dim) {
  if (tensor.rank() == 0) throw Error("IndexError", "the tensor has no dimensions");
  return tensor::wrap_dim(dim, tensor.rank());
}

void define_reductions(Namespace& module) {
  module.def("reduce(name, input, dims, dtype)",
             [](std::string_view name, TensorObject& input, Dims dims, ScalarType type) {
               for (int64_t& dim : dims) dim = existing_dim(input.tensor, dim);
               return tracked(name, tensor::reduce(combiner(name), input.tensor, dims, type),
                              {&input, tuple_value(dims)});
             });
  module.def("scan(name, input, dim, dtype)", [](std::string_view name, TensorObject& input,
                                                 int64_t dim, ScalarType type) {
    const int along = tensor::wrap_dim(dim, input.tensor.rank());
    return tracked(kp::format("cum{}", name),
                   tensor::scan(combiner(name), input.tensor, along, type), {&input, along});
  });
}

void define_ordering(Namespace& module) {
  module.def("sorted_positions(input, dim, count, descending)", [](const Tensor& input, int64_t dim,
                                                                   int64_t count, bool descending) {
    return wrap(tensor::sorted_positions(input, existing_dim(input, dim), count, descending));
  });
  module.def("extreme_position(input, dim, greatest)",
             [](const Tensor& input, int64_t dim, bool greatest) {
               return wrap(tensor::extreme_position(input, existing_dim(input, dim), greatest));
             });
  module.def("running_extreme_position(input, dim, greatest)", [](const Tensor& input, int64_t dim,
                                                                  bool greatest) {
    return wrap(tensor::running_extreme_position(input, existing_dim(input, dim), greatest));
  });
  module.def("search_sorted(sorted, values, right)",
             [](const Tensor& sorted, const Tensor& values, bool right) {
               return wrap(tensor::search_sorted(sorted, values, right));
             });
}

Value scatter(TensorObject& self, int64_t dim, TensorObject& index, TensorObject& source,
              std::optional<std::string_view> reduction) {
  const Tensor& target = self.tensor;
  const int along = tensor::wrap_dim(dim, target.rank());
  const tensor::Places places = tensor::places_along(target, along, index.tensor);
  tensor::check_same_device(target, source.tensor);
  if (source.tensor.type != target.type) {
    throw Error("RuntimeError", "scatter(): Expected self.dtype to be equal to src.dtype");
  }
  const Tensor values = tensor::expand(source.tensor, index.tensor.shape);
  const auto combine = reduction ? std::optional(combiner(*reduction)) : std::nullopt;
  tensor::check_no_overlap(self.tensor, source.tensor);
  return tracked_write(kp::format("scatter_{}", reduction.value_or("over")),
                       {&self, along, &index, &source},
                       [&] { tensor::write(places, values, combine); });
}

void define_indexing(Namespace& module) {
  module.def("gather(input, dim, index)", [](TensorObject& input, int64_t dim,
                                             TensorObject& index) {
    const int along = tensor::wrap_dim(dim, input.tensor.rank());
    return tracked("gather", tensor::read(tensor::places_along(input.tensor, along, index.tensor)),
                   {&input, along, &index});
  });
  module.def("scatter_(self, dim, index, src, reduction=None)", scatter);
  module.def("put_(self, key, value, accumulate)", assign_item);
  module.def("nonzero_offsets(input, weights)", [](const Tensor& input, Dims weights) {
    return wrap(tensor::nonzero_offsets(input, weights));
  });
}

Value concatenate(const Value& sequence, int64_t dim) {
  std::vector<Value> inputs = to_vector(sequence);
  std::vector<Tensor> parts;
  for (const Value& input : inputs) {
    const auto* object = input.as<TensorObject>();
    if (object == nullptr) {
      throw error("TypeError", "expected Tensor as element {} in argument 0, but got {}",
                  parts.size(), type_name(input));
    }
    parts.push_back(object->tensor);
  }
  Tensor result = tensor::concatenate(parts, dim);
  inputs.emplace_back(dim);
  return tracked("cat", std::move(result), inputs);
}

void define_layouts(Namespace& module) {
  module.def("as_strided(input, size, stride, offset)", [](TensorObject& input, Dims size,
                                                           Dims stride, int64_t offset) {
    return tracked("as_strided", tensor::as_strided(input.tensor, size, stride, offset), {&input});
  });
  module.def("cat(tensors, dim)", concatenate);
  module.def("flip(input, dim)", [](TensorObject& input, int64_t dim) {
    return tracked("flip", tensor::flip(input.tensor, tensor::wrap_dim(dim, input.tensor.rank())),
                   {&input, dim});
  });
  module.def("arange(start, step, count, dtype, device)",
             [](Scalar start, Scalar step, int64_t count, ScalarType type, Arg device) {
               return wrap(tensor::arange(start, step, count, type, device_or_default(device)));
             });
  module.def("storage_bytes(input)", [](const Tensor& input) {
    const auto size = static_cast<int64_t>(input.storage->allocation.size());
    return wrap({input.storage, ScalarType::U8, 0, {size}, {1}});
  });
  module.def("wrap_dim(dim, rank)", [](int64_t dim, int64_t rank) {
    return tensor::wrap_dim(dim, static_cast<int>(rank));
  });
  module.def("broadcast_shapes(a, b)",
             [](Dims a, Dims b) { return size_value(tensor::broadcast_shapes(a, b)); });
  module.def("result_type(a, b)", [](Arg a, Arg b) {
    const auto left = as_operand(a);
    const auto right = as_operand(b);
    if (!left || !right) throw Error("TypeError", "result_type() takes tensors and numbers");
    const tensor::Operand operands[] = {*left, *right};
    return dtype_value(tensor::result_type(operands));
  });
  module.def("message_name(dtype)", tensor::message_name);
}

void define_memory_queries(Namespace& module) {
  module.def("device_bytes()", [] { return tensor::device_memory().live_bytes; });
  module.def("peak_device_bytes()", [] { return tensor::device_memory().peak_bytes; });
  module.def("reset_peak_device_bytes()", [] { tensor::device_memory().reset_peak(); });
}

void define_autograd_support(Namespace& module) {
  module.def("set_grad_enabled(mode)", [](bool mode) {
    return std::exchange(Interpreter::current().state<GradMode>().is_enabled, mode);
  });
  module.def("intercept_operations(hook)", [](Arg hook) { operation_hook() = hook; });
  module.def("set_requires_grad(tensor, wanted)",
             [](TensorObject& object, bool wanted) { object.wants_grad = wanted; });
  module.def("is_untracked_view(tensor)",
             [](TensorObject& object) { return object.is_untracked_view; });
  module.def("tracked(derivative, result, input, *more)",
             [](std::string_view derivative, const Tensor& result, Arg input, Tuple& more) {
               std::vector<Value> inputs = to_vector(&more);
               inputs.insert(inputs.begin(), input);
               return tracked(derivative, result, inputs);
             });
}

}  // namespace

void define_primitives(Namespace& module) {
  module.add(ForeignTensor::py_type);
  add_pointwise_primitives(module);
  define_reductions(module);
  define_ordering(module);
  define_indexing(module);
  define_layouts(module);
  define_memory_queries(module);
  define_autograd_support(module);
  define_random_primitives(module);
}

}  // namespace kp::modules
