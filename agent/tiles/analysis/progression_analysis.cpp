#include "tiles/analysis/progression_analysis.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/IR/Matchers.h>

#include <bit>
#include <functional>

#include "dialect/descriptors.h"
#include "dialect/simt.h"

namespace kp::agent::tiles {
namespace {

namespace arith = mlir::arith;

/// Offsets of this many bits are taken not to overflow, as Triton takes them.
constexpr unsigned kTrustedWidth = 32;
constexpr int kMaxShift = 62;

unsigned width_of(mlir::Value value) {
  return mlir::getElementTypeOrSelf(value).getIntOrFloatBitWidth();
}

/// What a pointer's steps are counted in; 1 for an integer.
int unit_of(mlir::Value value) {
  const auto pointer = llvm::dyn_cast<tt::PointerType>(mlir::getElementTypeOrSelf(value));
  return pointer ? tt::byte_size(pointer.getPointee()) : 1;
}

Progression resized(const Progression& a, unsigned width) {
  return width < kTrustedWidth ? wrapped(a, width) : a;
}

uint64_t power_of_two_in(int64_t hint) { return lowest_bit(static_cast<Index>(hint)); }

/// Adds what `tl.max_contiguous`, `tl.max_constancy` and `tl.multiple_of` promise of each axis.
void apply_hints(mlir::Operation* op, Progression& progression) {
  const Shape shape = shape_of(op->getResult(0));
  const auto hints = [&](llvm::StringRef name) {
    llvm::SmallVector<uint64_t> sizes;
    if (const auto dense = op->getAttrOfType<mlir::DenseIntElementsAttr>(name)) {
      for (const llvm::APInt& size : dense) sizes.push_back(power_of_two_in(size.getSExtValue()));
    }
    return sizes;
  };
  for (const auto& [name, unit] :
       {std::pair{"tt.constancy", 0}, {"tt.contiguity", unit_of(op->getResult(0))}}) {
    for (const auto [axis, size] : llvm::zip(llvm::seq(shape.size()), hints(name))) {
      for (const auto [position, bit] : llvm::enumerate(bits_of(axis_bits(shape, axis)))) {
        if (size >> position < 2) break;
        progression.steps[std::countr_zero(bit)] = int64_t{unit} << position;
      }
    }
  }
  for (const uint64_t divisor : hints("tt.divisibility")) {
    progression.alignment = std::max(progression.alignment, divisor);
  }
}

/// Whether the op may make a negative integer of operands that are not, by no subtraction or
/// constant that the analysis sees.
bool hides_sign(mlir::Operation* op) {
  return llvm::isa<arith::FPToSIOp, arith::BitcastOp, tt::BitcastOp, tt::ExternElementwiseOp,
                   tt::ElementwiseInlineAsmOp, tt::MapElementwiseOp>(op);
}

Progression compared(arith::CmpIPredicate predicate, const Progression& a, const Progression& b) {
  using enum arith::CmpIPredicate;
  if (llvm::is_contained({slt, ult, sge, uge}, predicate)) return less_than(a, b);
  if (llvm::is_contained({sgt, ugt, sle, ule}, predicate)) return less_than(b, a);
  return function_of({&a, &b});
}

}  // namespace

ProgressionAnalysis::ProgressionAnalysis(tt::FuncOp kernel) {
  for (const mlir::BlockArgument parameter : kernel.getArguments()) {
    const auto hint =
        kernel.getArgAttrOfType<mlir::IntegerAttr>(parameter.getArgNumber(), "tt.divisibility");
    const uint64_t divisor = hint ? power_of_two_in(hint.getValue().getSExtValue()) : 1;
    known_[parameter] = Progression::unknown(1, std::max<uint64_t>(unit_of(parameter), divisor));
  }
  for (bool changed = true; changed;) {
    changed = false;
    walk_with_junctions(
        kernel.getBody(), [&](mlir::Operation* op) { visit(op); },
        [&](const Junction& junction) { changed |= join(junction); });
  }
}

Progression ProgressionAnalysis::of(mlir::Value value) const {
  const auto entry = known_.find(value);
  return entry != known_.end() ? entry->second : Progression::unknown(element_count(value));
}

void ProgressionAnalysis::visit(mlir::Operation* op) {
  if (auto loop = llvm::dyn_cast<mlir::scf::ForOp>(op)) {
    const Progression counter = sum(of(loop.getLowerBound()), of(loop.getStep()));
    known_[loop.getInductionVar()] = counter;
  } else if (llvm::isa<tt::ReduceOp, tt::ScanOp, tt::MapElementwiseOp>(op)) {
    for (const mlir::Value scalar : op->getRegion(0).getArguments()) known_[scalar] = {};
  }
  if (op->getNumResults() == 0 || !junctions_of(op).empty()) return;
  Progression progression = infer(op);
  if (op->getNumResults() == 1) apply_hints(op, progression);
  for (const mlir::Value result : op->getResults()) known_[result] = progression;
}

bool ProgressionAnalysis::join(const Junction& junction) {
  const mlir::Value value = junction.values.front();
  std::optional<Progression> joined;
  // What is not known yet will be by the next round.
  const auto include = [&](mlir::Value input) {
    if (known_.contains(input)) joined = joined ? either(*joined, of(input)) : of(input);
  };
  include(value);
  for (const mlir::OpOperand* input : junction.inputs) include(input->get());
  if (!joined || (known_.contains(value) && of(value) == *joined)) return false;
  for (const mlir::Value alias : junction.values) known_[alias] = *joined;
  return true;
}

Progression ProgressionAnalysis::infer(mlir::Operation* op) const {
  const mlir::Value result = op->getResult(0);
  const Index count = element_count(result);
  if (llvm::APInt number; mlir::matchPattern(result, mlir::m_ConstantInt(&number))) {
    return Progression::of_constant(count, number.getSExtValue());
  }
  if (llvm::isa<arith::ConstantOp>(op)) return Progression::unknown(1).rearranged({}, count);
  if (auto range = llvm::dyn_cast<tt::MakeRangeOp>(op)) {
    return Progression::of_range(count, static_cast<int32_t>(range.getStart()));
  }
  if (const std::optional<BitMap> source_of = source_index_map(op)) {
    const auto moved = [&](int operand) {
      return of(op->getOperand(operand)).rearranged(*source_of, count);
    };
    return llvm::isa<tt::JoinOp>(op) ? choice(~Index{1}, moved(0), moved(1)) : moved(0);
  }
  if (std::optional<Progression> exact = infer_arithmetic(op)) return *exact;

  auto load = llvm::dyn_cast<tt::LoadOp>(op);
  const bool is_function = load ? !load.getIsVolatile()
                                : op->hasTrait<mlir::OpTrait::Elementwise>() &&
                                      !llvm::isa<tt::ElementwiseInlineAsmOp>(op);
  llvm::SmallVector<Progression, 3> operands;
  for (const mlir::Value operand : op->getOperands()) operands.push_back(of(operand));
  Progression progression =
      is_function && !operands.empty()
          ? function_of(llvm::map_to_vector(operands, [](const Progression& a) { return &a; }))
          : Progression::unknown(count);
  const bool is_from_memory = is_access(op) || tt::is_descriptor_access(op);
  progression.suspected_negative =
      !is_from_memory &&
      (hides_sign(op) || llvm::any_of(operands, std::mem_fn(&Progression::suspected_negative)));
  return progression;
}

std::optional<Progression> ProgressionAnalysis::infer_arithmetic(mlir::Operation* op) const {
  if (op->getNumOperands() == 0) return {};
  const Index count = element_count(op->getResult(0));
  const Progression a = of(op->getOperands().front());
  const Progression b = of(op->getOperands().back());
  const auto power_of_two = [&](int64_t exponent) {
    return Progression::of_constant(count, int64_t{1} << exponent);
  };
  const bool shifts_by_constant = b.constant >= 0 && b.constant <= kMaxShift;

  if (llvm::isa<arith::AddIOp>(op)) return sum(a, b);
  if (llvm::isa<arith::SubIOp>(op)) return difference(a, b);
  if (llvm::isa<arith::MulIOp>(op)) return product(a, b);
  if (llvm::isa<tt::IntToPtrOp, tt::PtrToIntOp, simt::ReinterpretOp>(op)) return a;
  if (llvm::isa<tt::BitcastOp>(op) &&
      !tt::is_number(mlir::getElementTypeOrSelf(op->getResult(0)))) {
    return a;
  }
  if (auto move = llvm::dyn_cast<tt::AddPtrOp>(op)) {
    return sum(a, scaled(resized(b, width_of(move.getOffset())), unit_of(move.getPtr())));
  }
  if (llvm::isa<arith::ExtSIOp, arith::ExtUIOp>(op)) return resized(a, width_of(op->getOperand(0)));
  if (llvm::isa<arith::TruncIOp>(op)) return resized(a, width_of(op->getResult(0)));
  if (auto select = llvm::dyn_cast<arith::SelectOp>(op)) {
    const mlir::Value condition = select.getCondition();
    return choice(is_tile(condition) ? a.constant_bits() : ~Index{0}, of(select.getTrueValue()), b);
  }
  if (llvm::isa<arith::MinSIOp, arith::MinUIOp, arith::MaxSIOp, arith::MaxUIOp>(op)) {
    return choice(a.constant_bits(), a, b);
  }

  // What follows depends on the values themselves, which narrow types may have wrapped.
  if (!mlir::getElementTypeOrSelf(op->getOperand(0)).isInteger() ||
      width_of(op->getOperand(0)) < kTrustedWidth) {
    return {};
  }
  if (auto compare = llvm::dyn_cast<arith::CmpIOp>(op))
    return compared(compare.getPredicate(), a, b);
  if (llvm::isa<arith::DivSIOp, arith::DivUIOp>(op)) return quotient(a, b);
  if (llvm::isa<arith::RemSIOp, arith::RemUIOp>(op)) return remainder(a, b);
  if (llvm::isa<arith::ShLIOp>(op) && shifts_by_constant && *b.constant < kTrustedWidth) {
    return product(a, power_of_two(*b.constant));
  }
  if (llvm::isa<arith::ShRSIOp, arith::ShRUIOp>(op) && shifts_by_constant) {
    return quotient(a, power_of_two(*b.constant));
  }
  if (llvm::isa<arith::AndIOp>(op) && b.constant > 0 && b.constant < INT32_MAX &&
      std::has_single_bit(uint64_t(*b.constant + 1))) {
    return remainder(a, Progression::of_constant(count, *b.constant + 1));
  }
  return {};
}

}  // namespace kp::agent::tiles
