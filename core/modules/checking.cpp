#include "modules/checking.h"

#include <algorithm>

#include "checks/checker.h"
#include "checks/gpu_limits.h"
#include "modules/torch/tensor_object.h"
#include "python/containers.h"
#include "python/native.h"
#include "runtime/context.h"
#include "runtime/rounding.h"
#include "runtime/specialization.h"
#include "vm/footprint.h"

namespace kp::modules {
namespace {

checks::Checker& checker() {
  if (checks::Checker* checker = Checking::current().checker) return *checker;
  throw error("RuntimeError", "this run is not checked");
}

/// Null unless the run is still being checked.
checks::Checker* working_checker() {
  checks::Checker* checker = Checking::current().checker;
  return checker != nullptr && !checker->has_stopped() ? checker : nullptr;
}

vm::Footprint footprint_of(const tensor::Tensor& tensor) {
  const auto size = static_cast<int64_t>(tensor.element_bytes());
  std::vector<vm::Repeat> axes;
  for (int axis = 0; axis < tensor.rank(); ++axis)
    axes.push_back({tensor.shape[axis], tensor.strides[axis] * size});
  vm::Footprint footprint;
  if (tensor.numel() > 0) vm::add_array({tensor.address(), size}, axes, footprint);
  return footprint;
}

/// Other reads by host code are not checked, since a copy or a product may never be looked at.
void note_compared(py::Arg value) {
  checks::Checker* checker = working_checker();
  const auto* object = value.as<TensorObject>();
  if (checker == nullptr || checker->trials || object == nullptr) return;
  const tensor::Tensor& tensor = object->tensor;
  checks::UnwrittenMemory& unwritten = checker->unwritten;
  if (!unwritten.has_gaps(tensor.address()) || !unwritten.was_launched(tensor.address())) return;
  for (const vm::MemoryPatch& patch : footprint_of(tensor).patches) {
    const std::optional<Address> gap = unwritten.find(patch, tensor.element_bytes());
    if (!gap) continue;
    checker->log.begin({});
    return checker->log.add(checks::Topic::Uninitialised, checks::Verdict::Fault, {}, [&] {
      return checks::Wording{
          kp::format(
              "this compares uninitialised memory: nothing wrote the element at offset {} of a "
              "kernel's output",
              (*gap - tensor.address()) / tensor.element_bytes()),
          "check the grid and the store's mask, or make the tensor with `torch.zeros`",
          {std::string(checks::kNoteOnEmpty)}};
    });
  }
}

std::optional<checks::Trials>& place_for_trials() {
  if (auto* place = runtime::Context::current().device->trials()) return *place;
  throw error("RuntimeError", "trials need a run that is checked, or on an agent");
}

checks::Trials& trials() {
  if (!place_for_trials()) throw error("RuntimeError", "no trials are under way");
  return *place_for_trials();
}

std::span<const std::byte> bytes_of(const tensor::Tensor& tensor) {
  return {tensor.data(), static_cast<size_t>(tensor.numel()) * tensor.element_bytes()};
}

/// Gives the count and the first index, or None.
py::Value find_omission(TensorObject& before, TensorObject& one, TensorObject& other) {
  const tensor::Tensor& model = before.tensor;
  for (const tensor::Tensor* each : {&before.tensor, &one.tensor, &other.tensor}) {
    if (each->is_contiguous() && each->type == model.type && each->numel() == model.numel())
      continue;
    throw error("ValueError", "results must be contiguous tensors of one type and size");
  }
  const std::optional<runtime::Omission> omission = runtime::find_omission(
      model.type, bytes_of(model), bytes_of(one.tensor), bytes_of(other.tensor));
  if (!omission) return py::None;
  return py::Tuple::of(std::vector<py::Value>{static_cast<int64_t>(omission->count),
                                              static_cast<int64_t>(omission->first)});
}

void report_on_autotune(py::Str& message, py::Str& help, py::Str& note, bool is_fault) {
  checks::FindingLog& log = checker().log;
  log.begin({});
  log.add(checks::Topic::Autotune, is_fault ? checks::Verdict::Fault : checks::Verdict::Advice, {},
          [&] {
            return checks::Wording{
                std::string(message.text()), std::string(help.text()), {std::string(note.text())}};
          });
}

}  // namespace

void define_checks(py::Namespace& module) {
  module.def("is_on()", [] { return working_checker() != nullptr; });
  module.def("note_compared(first, second)", [](py::Arg first, py::Arg second) {
    note_compared(first);
    note_compared(second);
  });
  module.def("fits(kernel)", [](runtime::Specialization& kernel) {
    return checks::fits_shared_memory(checks::KernelFacts(*kernel.kernel()), checker().device);
  });
  module.def("begin_trials()", [] { place_for_trials().emplace(); });
  module.def("end_trials()", [] { place_for_trials().reset(); });
  module.def("rewind()", [] { trials().rewind(); });
  module.def("may_have_changed(tensor)",
             [](TensorObject& object) { return trials().has_saved(object.tensor.address()); });
  module.def("rounding_tolerance(element_bytes)",
             [](int64_t bytes) { return runtime::rounding_tolerance(static_cast<size_t>(bytes)); });
  module.def("find_omission(before, one, other)", find_omission);
  module.def("report_on_autotune(message, help, note, is_fault)", report_on_autotune);
}

void note_uninitialised(const tensor::Tensor& tensor) {
  if (checks::Checker* checker = working_checker())
    checker->unwritten.add(tensor.address(), tensor.storage);
}

void note_written(const tensor::Tensor& tensor, std::span<const tensor::Index> indices) {
  checks::Checker* checker = working_checker();
  if (checker == nullptr || !checker->unwritten.has_gaps(tensor.address())) return;
  const bool is_view = std::ranges::none_of(indices, [](const tensor::Index& index) {
    return std::holds_alternative<tensor::Tensor>(index);
  });
  const vm::Footprint footprint = footprint_of(is_view ? get_item(tensor, indices) : tensor);
  for (const vm::MemoryPatch& patch : footprint.patches) checker->unwritten.note_written(patch);
}

}  // namespace kp::modules
