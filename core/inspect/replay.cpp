#include "inspect/replay.h"

#include <algorithm>
#include <cstring>

#include "inspect/recorder.h"
#include "ir/passes.h"
#include "ir/pointer_origins.h"
#include "ir/queries.h"
#include "support/addressed_allocations.h"
#include "support/interrupt.h"
#include "support/silent_console.h"

namespace kp::inspect {
namespace {

/// Tuples in a launch's arguments are followed this deep.
constexpr ptrdiff_t kDeepestTuple = 8;

void save(Address start, std::map<Address, Allocation>& contents) {
  const Allocation& memory = *Allocation::find(start);
  const Allocation& copy =
      contents.try_emplace(start, memory.size(), Allocation::Fill::Unspecified).first->second;
  std::memcpy(copy.data(), memory.data(), memory.size());
}

void restore(const std::map<Address, Allocation>& contents) {
  for (const auto& [start, copy] : contents) {
    std::memcpy(Allocation::find(start)->data(), copy.data(), copy.size());
  }
}

class StopBefore final : public vm::Observer {
 public:
  explicit StopBefore(int64_t position) : position_(position) {}

  Interest interest_in(const ir::Op& /*op*/) const override { return {}; }
  void end_program(const vm::ProgramId& program) override {
    if (program.position + 1 == position_) throw SeenEnough();
  }

 private:
  int64_t position_;
};

}  // namespace

Replay::Replay(const runtime::LaunchEvent& launch, const vm::Launch& settings,
               const std::set<Address>& foreign)
    : kernel_(std::make_shared<const ir::Kernel>(sources_.adopt(*launch.specialization.kernel()))),
      settings_{.grid = launch.grid, .stray_loads = settings.stray_loads, .tf32 = settings.tf32},
      arguments_(launch.bits.begin(), launch.bits.end()) {
  const auto& parameters = launch.specialization.function().parameters();
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].is_constexpr) continue;
    add_argument(std::string(parameters[i].name.text()), launch.arguments[i]);
  }
  find_reach(foreign);
  add_other_tensors();
  // All of it, because the script may yet write anywhere on its way out.
  for (const auto& [start, heir] : reach_) save(start, at_start_);
}

void Replay::add_argument(const std::string& name, const py::Value& value) {
  if (const tensor::Tensor* tensor = tensor_behind(value)) {
    return add_tensor(name, true, *tensor, tensor->address());
  }
  const auto members = py::sequence_items(value);
  if (!members || std::ranges::count(name, '.') == kDeepestTuple) return;
  for (size_t i = 0; i < members->size(); ++i) {
    add_argument(kp::format("{}.{}", name, i), (*members)[i]);
  }
}

void Replay::add_tensor(std::string name, bool is_argument, tensor::Tensor layout,
                        Address address) {
  layout.storage = nullptr;
  tensors_.push_back({std::move(name), is_argument, std::move(layout), address});
}

void Replay::find_reach(const std::set<Address>& foreign) {
  const auto hold = [&](Address address) {
    const Allocation* allocation = Allocation::find(address);
    const Address start = allocation_start(address);
    if (allocation == nullptr || foreign.contains(start)) return false;
    if (!reach_.contains(start)) reach_[start] = tensor::heir_of(*allocation);
    return true;
  };
  for (const Tensor& argument : tensors_) hold(argument.address);

  const auto hold_all = [&](const ir::PointerOrigins::Origins& origins) {
    std::vector<Address> targets;
    if (origins.has_others) targets = addressed_allocations();
    for (const size_t parameter : origins.parameters) targets.push_back(arguments_[parameter]);
    std::set<Address> starts;
    for (const Address target : targets) {
      if (hold(target)) starts.insert(allocation_start(target));
    }
    return starts;
  };
  const ir::MemoryUse use = memory_use_of(*kernel_);
  const std::set<Address> read = hold_all(use.read);
  written_ = hold_all(use.written);
  bool may_wait = false;
  for_each_program_op(kernel_->body,
                      [&](const ir::Op& op) { may_wait |= op.kind == ir::OpKind::While; });
  if (std::ranges::any_of(read, [&](Address start) { return written_.contains(start); })) {
    coupling_ = may_wait ? Coupling::OnAny : Coupling::OnEarlier;
  }
}

void Replay::add_other_tensors() {
  std::map<const Allocation*, Address> unnamed;
  for (const auto& [start, heir] : reach_) unnamed[Allocation::find(start)] = start;
  for (const Tensor& argument : tensors_) unnamed.erase(Allocation::find(argument.address));
  for_each_global_tensor([&](const std::string& name, const tensor::Tensor& global) {
    if (unnamed.erase(&global.storage->allocation) > 0) {
      add_tensor(name, false, global, global.address());
    }
  });
  for (const auto& [start, heir] : reach_) {
    const Allocation* allocation = Allocation::find(start);
    if (!unnamed.contains(allocation)) continue;
    const auto size = static_cast<int64_t>(allocation->size());
    add_tensor(kp::format("storage {}", tensors_.size()), false,
               {.type = ScalarType::U8, .shape = {size}, .strides = {1}}, start);
  }
}

void Replay::take_over_memory() {
  for (const auto& [start, heir] : reach_) {
    if (!*heir) throw error("RuntimeError", "the run still holds the memory of this launch");
  }
  for (Tensor& one : tensors_) one.tensor.storage = *reach_.at(allocation_start(one.address));
  restore(at_start_);
  std::erase_if(at_start_, [&](const auto& saved) { return !written_.contains(saved.first); });
}

void Replay::run(vm::Observer& observer) {
  restore(at_start_);
  launch(kernel_, observer, 0);
}

void Replay::run_program(std::shared_ptr<const ir::Kernel> kernel, vm::Observer& observer,
                         int64_t position) {
  const int64_t first = coupling_ == Coupling::OnAny ? 0 : position;
  if (coupling_ != Coupling::None) go_to_start_of(first);
  launch(std::move(kernel), observer, first);
}

void Replay::go_to_start_of(int64_t position) {
  if (position == 0) return restore(at_start_);
  if (position == checkpoint_position_) return restore(checkpoint_);
  const int64_t first = position > checkpoint_position_ ? checkpoint_position_ : 0;
  restore(first == 0 ? at_start_ : checkpoint_);
  try {
    StopBefore stop(position);
    launch(std::make_shared<const ir::Kernel>(ir::optimized(*kernel_)), stop, first);
  } catch (const Error& failure) {
    // A GPU may well run a program although an earlier one fails.
    if (is_interrupt(failure.diagnostic())) throw;
  }
  checkpoint_position_ = 0;
  for (const Address start : written_) save(start, checkpoint_);
  checkpoint_position_ = position;
}

void Replay::launch(std::shared_ptr<const ir::Kernel> kernel, vm::Observer& observer,
                    int64_t first) {
  SilentConsole console;
  vm::Launch launch = settings_;
  launch.arguments = arguments_;
  launch.console = &console;
  launch.first_program = first;
  try {
    vm::Executable(std::move(kernel), observer).run(launch);
  } catch (const SeenEnough&) {
    return;
  }
}

}  // namespace kp::inspect
