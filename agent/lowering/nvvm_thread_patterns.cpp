#include <mlir/Dialect/LLVMIR/NVVMDialect.h>

#include "dialect/marks.h"
#include "ir/ptx/constraints.h"
#include "lowering/core_types.h"
#include "lowering/nvvm_patterns.h"
#include "support/format.h"

namespace kp::agent::lowering {

using namespace mlir;

namespace {

Values convert_thread_id(NvvmBuilder& builder, simt::ThreadIdOp op, simt::ThreadIdOp::Adaptor) {
  // Knowing the range, LLVM drops the masks that layouts put on it.
  const auto range = LLVM::ConstantRangeAttr::get(builder.getContext(), 32, 0,
                                                  int64_t{tt::num_warps(op)} * tt::kWarpSize);
  return {builder.create<NVVM::ThreadIdXOp>(builder.getI32Type(), range)};
}

template <typename Op, typename X, typename Y, typename Z>
Values convert_grid_query(NvvmBuilder& builder, Op op, typename Op::Adaptor) {
  const Type type = builder.getI32Type();
  if (op.getAxis() == tt::GridAxis::X) return {builder.create<X>(type)};
  if (op.getAxis() == tt::GridAxis::Y) return {builder.create<Y>(type)};
  return {builder.create<Z>(type)};
}

Values convert_barrier(NvvmBuilder& builder, simt::BarrierOp op, simt::BarrierOp::Adaptor) {
  builder.create<NVVM::Barrier0Op>();
  // A program's fence: between two barriers, it also holds for what one thread does for them all.
  if (op->hasAttr(kFenceMark)) {
    Assembly(builder).emit("fence.acq_rel.sys;", Assembly::Effects::Memory);
    builder.create<NVVM::Barrier0Op>();
  }
  return {};
}

Values convert_any_in_block(NvvmBuilder& builder, simt::AnyInBlockOp,
                            simt::AnyInBlockOp::Adaptor in) {
  Assembly assembly(builder);
  const std::string any = assembly.results(1, 1);
  return assembly.emit(
      kp::format("bar.red.or.pred {}, 0, {};", any, assembly.inputs(in.getCondition())),
      Assembly::Effects::Memory);
}

Values convert_exit(NvvmBuilder& builder, simt::ExitOp, simt::ExitOp::Adaptor) {
  builder.create<NVVM::Exit>();
  return {};
}

Values convert_shuffle(NvvmBuilder& builder, simt::ShuffleOp op, simt::ShuffleOp::Adaptor in) {
  const Type word = builder.getI32Type();
  const Value all_lanes = builder.integer(word, -1);
  const Value bound = builder.integer(word, tt::kWarpSize - 1);
  const auto kind =
      op.getMode() == simt::ShuffleMode::Xor ? NVVM::ShflKind::bfly : NVVM::ShflKind::idx;
  const auto shuffle = [&](Value value) -> Value {
    return builder.create<NVVM::ShflOp>(word, all_lanes, value, in.getLane(), bound, kind,
                                        UnitAttr());
  };
  if (tt::byte_size(op.getType()) <= 4) {
    return {
        builder.from_register(shuffle(builder.to_register(in.getValue(), 32)), builder.results[0])};
  }
  Values halves = builder.split(builder.to_register(in.getValue(), 64), {word, word});
  for (Value& half : halves) half = shuffle(half);
  return {builder.from_register(builder.join(halves, 64), builder.results[0])};
}

std::vector<ir::ptx::Slot> slots_of(TypeRange scalars, int pack) {
  return ir::ptx::slots_for(core_types_of_runs(scalars, pack), pack);
}

/// `expand-inline-asm` has checked the text and the constraints.
Values convert_inline_asm(NvvmBuilder& builder, simt::InlineAsmOp op,
                          simt::InlineAsmOp::Adaptor in) {
  const ir::ptx::Constraints constraints = ir::ptx::parse_constraints(op.getConstraints());
  const int pack = static_cast<int>(op.getPack());
  Assembly assembly(builder);
  for (const ir::ptx::Constraint& result : constraints.results) assembly.results(1, result.width);
  ValueRange arguments = in.getArgs();
  for (const auto [slot, input] :
       llvm::zip(slots_of(op.getOperandTypes(), pack), constraints.inputs)) {
    const Value word = builder.join(arguments.take_front(slot.lanes), input.width);
    arguments = arguments.drop_front(slot.lanes);
    if (input.tied_result) {
      assembly.preset(*input.tied_result, word);
    } else {
      assembly.inputs(word);
    }
  }
  // Each copy needs its own scope for the registers that it declares.
  const StringRef text = op.getAssembly();
  const Values words = assembly.emit(
      text.contains(".reg") ? ("{\n" + text + "\n}").str() : text.str(), Assembly::Effects::None);
  Values results;
  for (const auto [slot, word] : llvm::zip(slots_of(op.getResultTypes(), pack), words)) {
    results.append(builder.split(word, builder.results.slice(results.size(), slot.lanes)));
  }
  return results;
}

}  // namespace

void add_thread_patterns(RewritePatternSet& patterns, const LLVMTypeConverter& types) {
  using namespace NVVM;
  add_patterns(patterns, types,
               &convert_grid_query<tt::GetProgramIdOp, BlockIdXOp, BlockIdYOp, BlockIdZOp>,
               &convert_grid_query<tt::GetNumProgramsOp, GridDimXOp, GridDimYOp, GridDimZOp>);
  add_patterns(patterns, types, convert_thread_id, convert_barrier, convert_any_in_block,
               convert_exit, convert_shuffle, convert_inline_asm);
}

}  // namespace kp::agent::lowering
