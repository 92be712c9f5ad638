#include "debug/window.h"

#include <algorithm>
#include <cstring>

#include "ir/queries.h"

namespace kp::debug {
namespace {

constexpr int64_t kWindowBytes = 16 << 20;
constexpr int64_t kMostStepsEachWay = 256;
/// Roughly what a copy costs beside its elements.
constexpr int64_t kBytesOfACopy = 512;
/// Only a loop in Kernelpad's own library could make more.
constexpr size_t kMostAccessesOfAStep = 64;

int64_t bytes_of(const ir::Kernel& kernel, std::span<const ir::ValueId> values) {
  int64_t bytes = 0;
  for (const ir::ValueId value : values) {
    const ir::Type& type = kernel.type(value);
    const auto size = static_cast<int64_t>(byte_size(type.element.storage()));
    bytes += kBytesOfACopy + type.shape.element_count() * size;
  }
  return bytes;
}

int64_t steps_each_way(const ir::Kernel& kernel) {
  int64_t largest = 1;
  int64_t step = 0;
  ir::for_each_program_op(kernel.body, [&](const ir::Op& op) {
    if (op.kind == ir::OpKind::Probe) step = bytes_of(kernel, op.operands);
    if (ir::is_access(op)) step += bytes_of(kernel, op.operands) + bytes_of(kernel, op.results);
    largest = std::max(largest, step);
  });
  return std::clamp<int64_t>(kWindowBytes / 2 / largest, 1, kMostStepsEachWay);
}

class Copier final : public Follower {
 public:
  Copier(const ProbedKernel& kernel, int64_t position, vm::Interval steps,
         std::vector<Snapshot>& snapshots)
      : Follower(kernel, position), steps_(steps), snapshots_(snapshots) {}

 private:
  void begin_step(const vm::OpEvent& probe) override {
    if (visit().step > steps_.high) throw inspect::SeenEnough();
    if (visit().step < steps_.low) return;
    Snapshot& snapshot = snapshots_.emplace_back(Snapshot{visit()});
    for (size_t i = 0; i < probe.op().operands.size(); ++i) {
      snapshot.operands.push_back(copy_operand(probe, i));
    }
  }

  void before_access(const vm::OpEvent& access) override {
    open_ = nullptr;
    if (snapshots_.empty() || snapshots_.back().accesses.size() == kMostAccessesOfAStep) return;
    const ir::Op& op = access.op();
    open_ = &snapshots_.back().accesses.emplace_back(AccessCopy{&op, copy_operand(access, 0)});
    if (const auto mask = ir::mask_index(op)) open_->mask = copy_operand(access, *mask);
    if (op.kind == ir::OpKind::Store) open_->values = copy_operand(access, 1);
  }

  void after_access(const vm::OpEvent& access) override {
    if (open_ != nullptr) open_->values = copy(access.op().results[0], access.result(0));
  }

  TileCopy copy_operand(const vm::OpEvent& event, size_t index) const {
    return copy(event.op().operands[index], event.operand(index));
  }

  TileCopy copy(ir::ValueId value, const std::byte* data) const {
    const ir::Type& type = kernel().kernel()->type(value);
    tensor::Dims shape;
    for (const int32_t size : type.shape) shape.push_back(size);
    auto elements = tensor::Tensor::allocate(shape, type.element.storage(), tensor::Device::Cpu);
    std::memcpy(elements.data(), data, elements.storage->allocation.size());
    return {value, std::move(elements)};
  }

  vm::Interval steps_;
  std::vector<Snapshot>& snapshots_;
  AccessCopy* open_ = nullptr;
};

}  // namespace

Window::Window(inspect::Replay& replay, const ProbedKernel& kernel, int64_t position, int64_t step)
    : position_(position) {
  const int64_t reach = steps_each_way(*kernel.kernel());
  ending_ = Copier(kernel, position, {step - reach, step + reach}, snapshots_).follow(replay);
}

const Snapshot* Window::find(int64_t step) const {
  const int64_t index = snapshots_.empty() ? -1 : step - snapshots_[0].visit.step;
  return index >= 0 && index < std::ssize(snapshots_) ? &snapshots_[index] : nullptr;
}

}  // namespace kp::debug
