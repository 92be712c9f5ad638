#include "tiles/analysis/layout_choices.h"

#include <mlir/Interfaces/LoopLikeInterface.h>

#include <algorithm>
#include <bit>

#include "tiles/analysis/dots.h"

namespace kp::agent::tiles {
namespace {

constexpr Index kPlainRun = 4;
/// What a thread can spare to keep a dot's operand for a whole loop.
constexpr size_t kMaxKeptOperandBytes = 256;

/// The bits of an access's index: along its fast axis, then the rest.
BitList memory_order(mlir::Operation* access) {
  const Shape shape = shape_of(access->getOperand(0));
  return shape.empty() ? BitList() : bits_from_axis(shape, fast_axis_of(access));
}

/// A copy cannot be narrower than its vector, so threads that are left over stay idle.
Layout copy_layout(CopyOp copy) {
  BitList threads(llvm::ArrayRef(memory_order(copy)).drop_front(vector_bits_of(copy).size()));
  threads.resize(thread_bits(copy), 0);
  return {element_count(copy.getPtr()), threads};
}

/// As `fast_axis_of_view`, for any number of axes.
int nearest_axis(mlir::Value view) {
  const Shape shape = shape_of(view);
  const BitMap offset_of = offsets_of(view);
  int axis = static_cast<int>(shape.size()) - 1;
  const auto bytes = static_cast<Index>(element_bytes(view));
  while (axis > 0 && offset_of(lowest_bit(axis_bits(shape, axis))) != bytes) --axis;
  return axis;
}

/// For a tile that can be made in any layout, from one that lies along the write's fast axis.
Layout write_layout(WriteSharedOp write) {
  const Shape shape = shape_of(write.getSrc());
  const int axis = nearest_axis(write.getView());
  const Index word = elements_per_word(element_bytes(write.getSrc()));
  BitList order = bits_from_axis(shape, axis);
  if (axis == fast_axis_of(write))
    return Layout::striped(order, kPlainRun * word, thread_bits(write));
  // Lanes lie side by side where they write, and each keeps neighbours of what it reads.
  std::reverse(order.begin() + std::countr_zero<Index>(shape[axis]), order.end());
  return Layout::striped(order, word, thread_bits(write));
}

std::pair<Index, Index> run_key(mlir::Operation* access) {
  const BitList order = memory_order(access);
  return {order.size(), order.empty() ? 0 : order.front()};
}

/// Whether a loaded tile meets no other in registers.
bool goes_straight_to_dots(mlir::Operation* op) {
  return llvm::isa<tt::LoadOp, tt::TransOp>(op) &&
         llvm::all_of(op->getResult(0).getUses(), [](mlir::OpOperand& use) {
           mlir::Operation* user = use.getOwner();
           if (auto dot = llvm::dyn_cast<tt::DotOp>(user)) return &use != &dot.getCMutable();
           return llvm::isa<WriteSharedOp>(user) ||
                  (llvm::isa<tt::TransOp>(user) && goes_straight_to_dots(user));
         });
}

Index own_run(mlir::Operation* access) { return Index{1} << vector_bits_of(access).size(); }

/// The bits of the index that one call of a packed element-wise function covers.
Index packed_bits(mlir::Operation* op) {
  uint32_t pack = 1;
  if (auto map = llvm::dyn_cast<tt::MapElementwiseOp>(op)) pack = map.getPack();
  if (auto code = llvm::dyn_cast<tt::ElementwiseInlineAsmOp>(op)) pack = code.getPackedElement();
  return std::has_single_bit(pack) ? pack - 1 : ~Index{0};
}

mlir::Value first_tile(mlir::Operation* op) {
  for (const mlir::Value value : llvm::concat<mlir::Value>(op->getOperands(), op->getResults())) {
    if (is_tile(value)) return value;
  }
  return {};
}

}  // namespace

LayoutChoices::LayoutChoices(tt::FuncOp kernel) : thread_bits_(thread_bits(kernel)) {
  kernel.walk([&](mlir::Operation* op) {
    if (auto dot = llvm::dyn_cast<tt::DotOp>(op)) has_chained_dots_ |= is_chained(dot);
    if (!is_access(op) || llvm::isa<CopyOp>(op) || goes_straight_to_dots(op)) return;
    Index& run = runs_[run_key(op)];
    run = std::max(run, own_run(op));
  });
  for (bool changed = true; changed;) {
    changed = false;
    walk_with_junctions(
        kernel.getBody(), [&](mlir::Operation* op) { visit(op); },
        [&](const Junction& junction) { changed |= join(junction); });
  }
}

std::optional<Layout> LayoutChoices::home_of(mlir::Value tile) const {
  const auto home = homes_.find(tile);
  return home == homes_.end() ? std::nullopt : std::optional(home->second.layout);
}

void LayoutChoices::settle(const Junction& junction, const Layout& layout) {
  for (const mlir::Value value : junction.values) homes_[value] = {layout, Reason::None};
}

Layout LayoutChoices::usual_layout(mlir::Value tile) const {
  return strongest_or_plain(tile, tile).layout;
}

std::optional<Layout> LayoutChoices::working_layout(mlir::Operation* op) const {
  const auto entry = working_.find(op);
  return entry == working_.end() ? std::nullopt : std::optional(entry->second);
}

Layout LayoutChoices::operand_layout(mlir::OpOperand& operand, const Layout& working) const {
  mlir::Operation* op = operand.getOwner();
  const mlir::Value tile = operand.get();
  if (const std::optional<BitMap> source_of = source_index_map(op)) {
    return working.mapped(*source_of, element_count(tile));
  }
  if (auto dot = llvm::dyn_cast<tt::DotOp>(op); dot && &operand != &dot.getCMutable()) {
    const OperandLayouts fragments = operand_layouts(dot, working);
    return dot_operand_layout(dot, tile,
                              &operand == &dot.getAMutable() ? fragments.a : fragments.b);
  }
  if (auto gather = llvm::dyn_cast<tt::GatherOp>(op);
      gather && &operand == &gather.getSrcMutable()) {
    return usual_layout(tile);
  }
  return working;
}

/// A dot takes any layout, through shared memory. Its own is better for a tile that can be computed
/// there, or that is the same on every turn of the loop.
Layout LayoutChoices::dot_operand_layout(tt::DotOp dot, mlir::Value tile,
                                         const Layout& fragment) const {
  if (uses_warpgroups(dot)) return fragment;
  auto loop = dot->getParentOfType<mlir::LoopLikeOpInterface>();
  const bool can_keep = !homes_.contains(tile) || (loop && loop.isDefinedOutsideOfLoop(tile));
  const size_t bytes = size_t(element_bytes(tile)) << std::popcount(fragment.register_bits());
  const bool keeps = uses_tensor_cores(dot) && can_keep && bytes <= kMaxKeptOperandBytes;
  return keeps ? fragment : usual_layout(tile);
}

void LayoutChoices::visit(mlir::Operation* op) {
  const std::optional<Choice> choice = choose(op);
  if (!choice) return;
  working_[op] = choice->layout;
  for (const mlir::Value result : op->getResults()) {
    if (!is_tile(result)) continue;
    Choice home = *choice;
    if (auto reduce = llvm::dyn_cast<tt::ReduceOp>(op)) {
      home.layout = home.layout.without(axis_bits(shape_of(op->getOperand(0)), reduce.getAxis()));
    } else if (llvm::isa<tt::HistogramOp>(op)) {
      home = {plain_layout(result), Reason::None};
    }
    homes_[result] = std::move(home);
  }
}

bool LayoutChoices::join(const Junction& junction) {
  const std::optional<Choice> offered = strongest(
      llvm::map_to_vector(junction.inputs, [](mlir::OpOperand* input) { return input->get(); }));
  const std::optional<Choice> held = strongest(junction.values.front());
  if (!offered || (held && held->reason >= offered->reason)) return false;
  for (const mlir::Value value : junction.values) homes_[value] = *offered;
  return true;
}

std::optional<LayoutChoices::Choice> LayoutChoices::choose(mlir::Operation* op) const {
  const mlir::Value tile = first_tile(op);
  if (!tile || op->hasTrait<mlir::OpTrait::IsTerminator>() || !junctions_of(op).empty()) return {};
  if (auto copy = llvm::dyn_cast<CopyOp>(op)) return Choice{copy_layout(copy), Reason::Memory};
  if (is_access(op)) return choose_for_access(op);
  if (auto write = llvm::dyn_cast<WriteSharedOp>(op)) {
    return strongest(tile).value_or(Choice{write_layout(write), Reason::None});
  }
  if (llvm::isa<ReadSharedOp>(op)) {
    // It is read in any layout, unless it is marked as the load that it stands for.
    return op->hasAttr(kVectorBitsAttribute) ? choose_for_access(op) : std::nullopt;
  }
  if (const std::optional<BitMap> source_of = source_index_map(op)) {
    return choose_for_move(op, *source_of);
  }
  if (auto dot = llvm::dyn_cast<tt::DotOp>(op)) {
    return Choice{accumulator_layout(dot, has_chained_dots_), Reason::Dot};
  }
  if (auto gather = llvm::dyn_cast<tt::GatherOp>(op)) {
    return strongest_or_plain(gather.getIndices(), gather.getIndices());
  }
  const bool is_function = op->hasTrait<mlir::OpTrait::Elementwise>() || op->getNumOperands() == 0;
  if (is_function && packed_bits(op) == 0) return strongest(op->getOperands());
  Choice choice = strongest_or_plain(op->getOperands(), tile);
  choice.layout = choice.layout.trading(packed_bits(op));
  return choice;
}

std::optional<LayoutChoices::Choice> LayoutChoices::choose_for_access(
    mlir::Operation* access) const {
  const mlir::Value pointer = access->getOperand(0);
  // Moving a small tile between threads costs more than accessing it badly.
  const bool is_small = element_count(pointer) <= Index{1} << thread_bits_;
  const bool is_scattered = !access->hasAttr(kFastAxisAttribute);
  if (const auto choice = strongest(is_small ? access->getOperands() : mlir::ValueRange(pointer));
      choice && (is_small || is_scattered)) {
    return choice;
  }
  auto load = llvm::dyn_cast<tt::LoadOp>(access);
  if (is_small && load && !load.getIsVolatile()) return {};
  const Index others = goes_straight_to_dots(access) ? 1 : runs_.lookup(run_key(access));
  const Index run = std::max(others, own_run(access));
  return Choice{Layout::striped(memory_order(access), run, thread_bits_), Reason::Memory};
}

std::optional<LayoutChoices::Choice> LayoutChoices::choose_for_move(mlir::Operation* op,
                                                                    const BitMap& source_of) const {
  if (llvm::isa<tt::UnsplatOp>(op))
    return Choice{Layout::replicated(1, thread_bits_), Reason::None};
  std::optional<Choice> choice = strongest(op->getOperands());
  if (!choice || llvm::isa<tt::BroadcastOp>(op)) return {};
  if (llvm::isa<tt::SplitOp>(op)) choice->layout = choice->layout.trading(1);
  choice->layout = choice->layout.mapped(source_of.inverse(), element_count(op->getResult(0)));
  return choice;
}

std::optional<LayoutChoices::Choice> LayoutChoices::strongest(mlir::ValueRange values) const {
  const auto strength = [](const Choice& choice) {
    return std::pair(choice.reason, -std::popcount(choice.layout.copy_bits()));
  };
  std::optional<Choice> best;
  for (const mlir::Value value : values) {
    const auto home = homes_.find(value);
    if (home == homes_.end()) continue;
    if (!best || strength(home->second) > strength(*best)) best = home->second;
  }
  return best;
}

LayoutChoices::Choice LayoutChoices::strongest_or_plain(mlir::ValueRange values,
                                                        mlir::Value tile) const {
  return strongest(values).value_or(Choice{plain_layout(tile), Reason::None});
}

Layout LayoutChoices::plain_layout(mlir::Value tile) const {
  return Layout::striped(bits_of(element_count(tile) - 1), kPlainRun, thread_bits_);
}

}  // namespace kp::agent::tiles
