#pragma once

#include <span>
#include <unordered_map>

#include "ir/builder.h"
#include "python/value.h"

namespace kp::frontend {

/// Follows Gluon's register layouts from op to op, by the rules in gluon/language/_inference.py.
/// Layouts never change a value, so they stay out of the IR. A tile without one fits any, and a
/// kernel that gives none pays nothing.
class LayoutTracker final : public ir::OpListener {
 public:
  explicit LayoutTracker(ir::Builder& builder) : builder_(builder) {}

  /// Empty if it has none.
  py::Value find(ir::ValueId value) const;
  /// A new value equal to `tile`. `layout` may be None.
  ir::ValueId copy_with(ir::ValueId tile, const py::Value& layout);
  void inherit(ir::ValueId value, ir::ValueId from) { set(value, find(from)); }

  void op_added(const ir::Op& op) override;

 private:
  void set(ir::ValueId value, const py::Value& layout);
  /// Calls the rule of that name, unless no operand has a layout.
  py::Value apply(std::string_view rule, std::span<const ir::ValueId> operands,
                  const py::Value& detail);
  void merge(const ir::Op& op, std::string_view rule, std::span<const ir::ValueId> first,
             std::span<const ir::ValueId> second);
  py::Value detail_of(const ir::Op& op) const;

  ir::Builder& builder_;
  std::unordered_map<ir::ValueId, py::Value> layouts_;
};

}  // namespace kp::frontend
