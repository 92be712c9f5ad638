#include <mlir/Dialect/Arith/IR/Arith.h>

#include "tiles/analysis/layout_choices.h"
#include "tiles/passes.h"

namespace kp::agent::tiles {

#define GEN_PASS_DEF_ASSIGNLAYOUTS
#include "tiles/passes.h.inc"

namespace {

using mlir::Operation;
using mlir::OpOperand;
using mlir::Value;

/// Works backwards from the ops whose layout is fixed. A tile without a home is computed once more
/// for each layout that needs it; one with a home is converted.
class Assigner {
 public:
  explicit Assigner(tt::FuncOp kernel) : kernel_(kernel), choices_(kernel) {
    kernel.walk<mlir::WalkOrder::PreOrder>([&](Operation* op) {
      ops_.push_back(op);
      for (Junction& junction : junctions_of(op)) {
        if (is_tile(junction.values.front())) junctions_.push_back(std::move(junction));
      }
    });
    for (const Junction& junction : junctions_) {
      for (const Value value : junction.values) junction_of_[value] = &junction;
    }
  }

  void run() {
    find_needs();
    for (const Value tile : choices_.tiles_with_homes()) move_home(tile);
    kernel_.walk<mlir::WalkOrder::PreOrder>([&](Operation* op) { rewrite_operands(op); });
    for (Operation* op : llvm::reverse(ops_)) {
      const auto is_replaced = [&](Value value) {
        return is_tile(value) && !choices_.home_of(value);
      };
      if (llvm::any_of(op->getResults(), is_replaced)) op->erase();
    }
  }

 private:
  using Version = std::pair<Layout, Value>;

  void find_needs() {
    for (Operation* op : ops_) {
      if (const std::optional<Layout> working = choices_.working_layout(op)) {
        need_operands(op, *working);
      }
    }
    for (const Junction& junction : junctions_) {
      if (const auto home = choices_.home_of(junction.values.front())) need_inputs(junction, *home);
    }
    follow_needs();
    for (const Junction& junction : junctions_) {
      pending_.emplace_back(junction.values.front(),
                            choices_.usual_layout(junction.values.front()));
      follow_needs();
    }
  }

  void need(OpOperand& use, const Layout& layout) {
    needed_[&use] = layout;
    pending_.emplace_back(use.get(), layout);
  }

  void need_operands(Operation* op, const Layout& working) {
    for (OpOperand& use : op->getOpOperands()) {
      if (is_tile(use.get())) need(use, choices_.operand_layout(use, working));
    }
  }

  void need_inputs(const Junction& junction, const Layout& layout) {
    for (OpOperand* input : junction.inputs) need(*input, layout);
  }

  /// Makes a copy of each op without a home that is needed, and of those that it needs in turn.
  void follow_needs() {
    for (size_t next = 0; next < pending_.size(); ++next) {
      const auto [tile, layout] = pending_[next];
      if (choices_.home_of(tile) || find_version(tile, layout)) continue;
      if (const Junction* junction = junction_of_.lookup(tile)) {
        choices_.settle(*junction, layout);
        need_inputs(*junction, layout);
      } else {
        recompute(tile.getDefiningOp(), layout);
      }
    }
    pending_.clear();
  }

  void recompute(Operation* op, const Layout& layout) {
    Operation* copy = mlir::OpBuilder(op).clone(*op);
    need_operands(copy, layout);
    for (auto [original, result] : llvm::zip(op->getResults(), copy->getResults())) {
      result.setType(with_layout(result.getType(), layout));
      versions_[original].emplace_back(layout, result);
    }
    if (auto constant = llvm::dyn_cast<mlir::arith::ConstantOp>(copy)) {
      auto elements = llvm::cast<mlir::DenseElementsAttr>(constant.getValue());
      constant.setValueAttr(elements.reshape(llvm::cast<mlir::ShapedType>(constant.getType())));
    }
  }

  Value find_version(Value tile, const Layout& layout) {
    for (const auto& [held, version] : versions_[tile]) {
      if (held == layout) return version;
    }
    return {};
  }

  void move_home(Value tile) {
    const Layout home = *choices_.home_of(tile);
    tile.setType(with_layout(tile.getType(), home));
    versions_[tile].emplace_back(home, tile);
  }

  void rewrite_operands(Operation* op) {
    for (OpOperand& use : op->getOpOperands()) {
      if (const auto entry = needed_.find(&use); entry != needed_.end()) {
        const Value version = find_version(use.get(), entry->second);
        use.set(version ? version : convert(use, entry->second));
      }
    }
  }

  /// As late as can be, but outside the loops and branches that the tile is outside of.
  Value convert(OpOperand& use, const Layout& layout) {
    Value tile = use.get();
    mlir::OpBuilder builder(tile.getParentBlock()->findAncestorOpInBlock(*use.getOwner()));
    const Value converted = builder.create<ConvertLayoutOp>(
        use.getOwner()->getLoc(), with_layout(tile.getType(), layout), tile);
    versions_[tile].emplace_back(layout, converted);
    return converted;
  }

  tt::FuncOp kernel_;
  LayoutChoices choices_;
  /// As they were at the start, in the order of the text.
  std::vector<Operation*> ops_;
  std::vector<Junction> junctions_;
  llvm::DenseMap<Value, const Junction*> junction_of_;
  std::vector<std::pair<Value, Layout>> pending_;
  llvm::DenseMap<OpOperand*, Layout> needed_;
  llvm::DenseMap<Value, llvm::SmallVector<Version, 1>> versions_;
};

struct AssignLayouts : impl::AssignLayoutsBase<AssignLayouts> {
  void runOnOperation() override { Assigner(getOperation()).run(); }
};

}  // namespace
}  // namespace kp::agent::tiles
