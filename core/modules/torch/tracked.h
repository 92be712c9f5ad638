#pragma once

#include "modules/torch/tensor_object.h"
#include "support/function_ref.h"
#include "tensor/pointwise.h"

/// Operations as scripts see them: those on tensors that require gradients are reported, by the
/// name of their derivative, to `torch.autograd._graph`.
namespace kp::modules {

/// Run state.
struct GradMode {
  bool is_enabled = true;
};

using Inputs = std::span<const py::Value>;

/// Whether gradients are on and one of the values is a tensor that requires them.
bool is_tracking(Inputs inputs);

/// Wraps what `derivative`'s operation made of `inputs`. If it shares the first input's storage, it
/// becomes a view of it.
py::Value tracked(std::string_view derivative, tensor::Tensor result, Inputs inputs);
inline py::Value tracked(std::string_view derivative, tensor::Tensor result,
                         std::initializer_list<py::Value> inputs) {
  return tracked(derivative, std::move(result), Inputs(inputs.begin(), inputs.size()));
}

/// Runs `write`, which changes the tensor that is the first of `inputs`, and gives that tensor.
py::Value tracked_write(std::string_view derivative, std::initializer_list<py::Value> inputs,
                        FunctionRef<void()> write);

py::Value clone_of(TensorObject& object);
/// `target.copy_(source)`, where `source` may also be a number.
py::Value assign(TensorObject& target, const py::Value& source);
void assign_item(TensorObject& target, const py::Value& key, const py::Value& value,
                 bool accumulate);

/// These two give an empty value if an input is neither a tensor nor a number.
py::Value pointwise(const tensor::PointwiseOp& op, Inputs inputs);
/// The result goes into the first input.
py::Value pointwise_in_place(const tensor::PointwiseOp& op, Inputs inputs);

/// Stores what an operation gave, where that is allowed: as `target.op_(...)` does if `may_resize`
/// is false, and as `op(..., out=target)` does if it is true.
py::Value store_result(TensorObject& target, const py::Value& result, bool may_resize);
/// `inputs`, with a copy for each tensor that writing to the first would change before autograd
/// has used it.
std::vector<py::Value> snapshot_for_write(Inputs inputs);

}  // namespace kp::modules
