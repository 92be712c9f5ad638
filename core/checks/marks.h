#pragma once

#include <memory>

#include "checks/kernel_facts.h"
#include "checks/lanes.h"
#include "vm/observer.h"

/// A mark says of one lane that its value is suspect, and since which op. It follows the value
/// through the program, and becomes a finding only if the value comes to matter.
namespace kp::checks {

/// Where two marks meet, the later kind is kept.
enum class Suspicion : uint8_t { NonFinite, Unfilled, Overflow, Uninitialised };

/// The kind in the top two bits, and below them the number of its origin, from 1. 0 is no mark.
using Mark = uint8_t;
inline constexpr int kOriginBits = 6;
inline constexpr size_t kMostOrigins = (1 << kOriginBits) - 1;

constexpr Mark make_mark(Suspicion kind, size_t origin) {
  return static_cast<Mark>(static_cast<int>(kind) << kOriginBits | (origin + 1));
}
constexpr Suspicion kind_of(Mark mark) { return static_cast<Suspicion>(mark >> kOriginBits); }
constexpr size_t origin_of(Mark mark) { return (mark & kMostOrigins) - 1; }

/// Of each lane of a tile; null if none has a mark, which is the usual case.
using Marks = std::shared_ptr<const LaneBytes>;

Marks marks_unless_clean(LaneBytes lanes);

/// The marks of one program's values.
class MarkedValues {
 public:
  explicit MarkedValues(size_t value_count) : marks_(value_count) {}

  bool is_clean() const { return marked_count_ == 0; }
  const Marks& operator[](ir::ValueId value) const { return marks_[index_of(value)]; }
  void set(ir::ValueId value, Marks marks);
  /// All at once, as a loop's values are replaced.
  void copy(std::span<const ir::ValueId> from, std::span<const ir::ValueId> to);
  void clear();

 private:
  std::vector<Marks> marks_;
  size_t marked_count_ = 0;
};

/// An op's values as `Elements`.
class OpValues {
 public:
  OpValues(const ir::Kernel& kernel, const vm::OpEvent& event) : kernel_(kernel), event_(event) {}

  const ir::Op& op() const { return event_.op(); }
  const ir::Type& operand_type(size_t index) const { return kernel_.type(op().operands[index]); }
  const ir::Type& result_type(size_t index = 0) const { return kernel_.type(op().results[index]); }
  Elements operand(size_t index) const { return of(event_.operand(index), operand_type(index)); }
  Elements result(size_t index = 0) const { return of(event_.result(index), result_type(index)); }

 private:
  static Elements of(const std::byte* data, const ir::Type& type) {
    return {data, type.element.storage(), static_cast<size_t>(type.shape.element_count())};
  }

  const ir::Kernel& kernel_;
  const vm::OpEvent& event_;
};

/// Gives the results of a pure op the marks that follow from its operands'. Returns the mark of an
/// unfilled lane that a reduction or a `dot` took in without harm, or 0.
Mark propagate_marks(const KernelFacts& facts, const OpValues& values, MarkedValues& marked);

}  // namespace kp::checks
