#pragma once

#include <llvm/ADT/DenseMap.h>

#include "tiles/analysis/data_flow.h"

namespace kp::agent::tiles {

/// Chooses layouts forwards, from the ops that care: accesses, which want to be coalesced, and
/// dots.
///
/// A tile that follows from one of those has a home, the one layout in which it is computed. Other
/// tiles, such as indices, masks and broadcasts, can be computed in whatever layout they are
/// needed.
class LayoutChoices {
 public:
  explicit LayoutChoices(tt::FuncOp kernel);

  std::optional<Layout> home_of(mlir::Value tile) const;
  auto tiles_with_homes() const { return llvm::make_first_range(homes_); }
  /// For a junction that has no home.
  void settle(const Junction& junction, const Layout& layout);
  /// Its home, or else a plain layout.
  Layout usual_layout(mlir::Value tile) const;

  /// The layout that an op works in, if that is fixed: of its results, but of its operands where it
  /// has no result of their shape.
  std::optional<Layout> working_layout(mlir::Operation* op) const;
  /// What an op needs of a tile when it works in `working`.
  Layout operand_layout(mlir::OpOperand& operand, const Layout& working) const;

 private:
  /// Where two layouts meet, the one with the later reason is kept.
  enum class Reason : uint8_t { None, Memory, Dot };
  struct Choice {
    Layout layout;
    Reason reason;
  };

  void visit(mlir::Operation* op);
  bool join(const Junction& junction);
  std::optional<Choice> choose(mlir::Operation* op) const;
  std::optional<Choice> choose_for_access(mlir::Operation* access) const;
  std::optional<Choice> choose_for_move(mlir::Operation* op, const BitMap& source_of) const;
  Layout dot_operand_layout(tt::DotOp dot, mlir::Value tile, const Layout& fragment) const;
  std::optional<Choice> strongest(mlir::ValueRange values) const;
  Choice strongest_or_plain(mlir::ValueRange values, mlir::Value tile) const;
  Layout plain_layout(mlir::Value tile) const;

  int thread_bits_;
  bool has_chained_dots_ = false;
  /// The longest vector among accesses of each size and fast axis. They all use it, so that tiles
  /// of different element types meet without a conversion.
  llvm::DenseMap<std::pair<Index, Index>, Index> runs_;
  llvm::DenseMap<mlir::Operation*, Layout> working_;
  llvm::DenseMap<mlir::Value, Choice> homes_;
};

}  // namespace kp::agent::tiles
