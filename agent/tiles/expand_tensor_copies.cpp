#include <map>

#include "tiles/passes.h"
#include "tiles/tensor_copies/copy_builder.h"
#include "tiles/tensor_copies/stores.h"

namespace kp::agent::tiles {

#define GEN_PASS_DEF_EXPANDTENSORCOPIES
#include "tiles/passes.h.inc"

namespace {

namespace arith = mlir::arith;
using mlir::Value;

/// For a load that does not run ahead. `share-operands` may keep its memory for longer.
void expand_load(tt::DescriptorLoadOp load) {
  CopyBuilder builder(load);
  const CopyBuilder::Block block{load.getDescriptor(), load.getOffsets(),
                                 builder.create<BorrowSharedOp>(tile_bytes(load))};
  const Value barrier = builder.open_barriers(1);
  builder.start_loads(block, barrier, {});
  builder.create<tma::AwaitPhaseOp>(barrier, builder.i32(0));
  builder.close_barriers(barrier, 1);
  const Value tile = builder.create<ReadSharedOp>(load.getType(), builder.view_of(block));
  builder.create<ReturnSharedOp>(block.address);
  load.replaceAllUsesWith(tile);
  load.erase();
}

Value add_parameter(tt::FuncOp kernel, mlir::Type type, llvm::StringRef role, int64_t detail) {
  const unsigned number = kernel.getNumArguments();
  std::ignore = kernel.insertArgument(number, type, {}, kernel.getLoc());
  kernel.setArgAttr(number, role, mlir::Builder(kernel).getI32IntegerAttr(detail));
  return kernel.getArgument(number);
}

/// Adds a parameter with `bytes` for each program, and gives the start of this one's.
Value add_scratch(tt::FuncOp kernel, int64_t bytes) {
  CopyBuilder builder(&kernel.getBody().front().front());
  const mlir::Type word = builder.getI64Type();
  const auto widened = [&](Value number) -> Value {
    return builder.create<arith::ExtUIOp>(word, number);
  };
  Value program = widened(builder.create<tt::GetProgramIdOp>(tt::GridAxis::Z));
  for (const tt::GridAxis axis : {tt::GridAxis::Y, tt::GridAxis::X}) {
    program =
        builder.create<arith::MulIOp>(program, widened(builder.create<tt::GetNumProgramsOp>(axis)));
    program =
        builder.create<arith::AddIOp>(program, widened(builder.create<tt::GetProgramIdOp>(axis)));
  }
  const mlir::Type type = tt::PointerType::get(builder.getI8Type());
  const Value start = add_parameter(kernel, type, tma::kScratchAttribute, bytes);
  const Value offset = builder.create<arith::MulIOp>(program, widened(builder.i32(bytes)));
  return builder.create<tt::AddPtrOp>(type, start, offset);
}

Value make_map(tt::MakeDescriptorOp descriptor, Value scratch, int64_t offset) {
  CopyBuilder builder(descriptor);
  const auto sizes = llvm::map_to_vector(descriptor.getSizes(), [&](Value size) -> Value {
    return builder.create<arith::MaxSIOp>(size, builder.i32(1));
  });
  const Value place = builder.create<tt::AddPtrOp>(scratch.getType(), scratch, builder.i32(offset));
  const Value staging = builder.create<BorrowSharedOp>(tma::kMapBytes);
  const Value map = builder.create<tma::MakeMapOp>(
      descriptor.getType(), place, staging, descriptor.getBase(), sizes, descriptor.getStrides(),
      descriptor.getPadding() == tt::kPadsWithNan);
  builder.create<ReturnSharedOp>(staging);
  builder.create<simt::BarrierOp>();
  return map;
}

/// The maps that a launch passes come in their descriptors' order, before the room for the others.
void replace_by_maps(tt::FuncOp kernel) {
  std::map<unsigned, tt::MakeDescriptorOp> passed;
  llvm::SmallVector<tt::MakeDescriptorOp> own;
  kernel.walk([&](tt::MakeDescriptorOp descriptor) {
    if (descriptor->use_empty()) return;
    if (!tt::is_from_host(descriptor)) return own.push_back(descriptor);
    passed[llvm::cast<mlir::BlockArgument>(descriptor.getBase()).getArgNumber()] = descriptor;
  });
  for (auto& [base, descriptor] : passed) {
    descriptor.replaceAllUsesWith(
        add_parameter(kernel, descriptor.getType(), tma::kMapOfAttribute, base));
  }
  if (own.empty()) return;
  const Value scratch = add_scratch(kernel, std::ssize(own) * tma::kMapBytes);
  for (auto [number, descriptor] : llvm::enumerate(own)) {
    descriptor.replaceAllUsesWith(make_map(descriptor, scratch, number * tma::kMapBytes));
  }
}

struct ExpandTensorCopies : impl::ExpandTensorCopiesBase<ExpandTensorCopies> {
  void runOnOperation() override {
    getOperation().walk(expand_load);
    expand_stores(getOperation());
    replace_by_maps(getOperation());
    getOperation().walk([](tt::MakeDescriptorOp descriptor) { descriptor.erase(); });
  }
};

}  // namespace
}  // namespace kp::agent::tiles
