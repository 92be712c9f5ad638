#include "tiles/tensor_copies/stores.h"

#include <mlir/Dialect/SCF/IR/SCF.h>

#include <bit>

#include "dialect/marks.h"
#include "dialect/pointer_origins.h"
#include "tiles/tensor_copies/copy_builder.h"

namespace kp::agent::tiles {
namespace {

namespace arith = mlir::arith;
using enum arith::CmpIPredicate;
using mlir::Operation;
using mlir::Value;

/// A failed assertion ends the program, which must have no store under way then.
bool may_exit(Operation* loop) {
  return loop->walk([](tt::AssertOp) { return mlir::WalkResult::interrupt(); }).wasInterrupted();
}

/// The outermost loop around a store that keeps its descriptor and runs to its end, or null.
Operation* loop_around(Operation* store) {
  Operation* found = nullptr;
  for (Operation* op = store->getParentOp(); !op->isAncestor(tt::descriptor_of(store));
       op = op->getParentOp()) {
    if (llvm::isa<mlir::scf::ForOp, mlir::scf::WhileOp>(op) && !may_exit(op)) found = op;
  }
  return found;
}

class Store {
 public:
  Store(Operation* op, Value address)
      : op_(op),
        update_(llvm::dyn_cast<tt::DescriptorReduceOp>(op)),
        tile_(op->getOperand(1)),
        descriptor_(tt::descriptor_of(op)),
        builder_(op),
        block_{descriptor_, tt::offsets_of_access(op).getAsOperandRange(), address} {}

  void start(bool may_overlap) {
    auto write = builder_.create<WriteSharedOp>(tile_, builder_.view_of(block_));
    write->setAttr(kMatrixStoresAttribute, builder_.getUnitAttr());
    builder_.create<simt::ProxyFenceOp>();
    builder_.create<simt::BarrierOp>();
    const Value starts_inside = is_inside(block_.offsets);
    const Value splits = builder_.create<arith::AndIOp>(starts_inside, splits_a_line());
    builder_.start_store(update_ ? update_.getKind() : tt::AtomicKind::Exchange, block_,
                         builder_.create<arith::XOrIOp>(starts_inside, splits));

    Value signs = block_.offsets.front();
    for (const Value offset : llvm::drop_begin(block_.offsets)) {
      signs = builder_.create<arith::OrIOp>(signs, offset);
    }
    const Value starts_before = builder_.compare(slt, signs, builder_.i32(0));
    store_by_threads_if(builder_.create<arith::OrIOp>(starts_before, splits));
    // The usual fence does not order global memory with a later store's.
    if (may_overlap)
      builder_.create<simt::ProxyFenceOp>()->setAttr(kGlobalMark, builder_.getUnitAttr());
  }

 private:
  /// Whether the tensor's rows end within the block, part of the way through a line.
  Value splits_a_line() {
    const Value size = descriptor_.getSizes().back();
    const Value rest = builder_.create<arith::AndIOp>(
        size, builder_.i32(tma::kLineBytes / element_bytes(tile_) - 1));
    const Value room = builder_.create<arith::SubIOp>(size, block_.offsets.back());
    const Value is_ragged = builder_.compare(ne, rest, builder_.i32(0));
    return builder_.create<arith::AndIOp>(
        is_ragged, builder_.compare(slt, room, builder_.i32(shape_of(tile_).back())));
  }

  Value is_inside(mlir::ValueRange coordinates) {
    Value all;
    for (const auto [coordinate, size] : llvm::zip(coordinates, descriptor_.getSizes())) {
      // As sizes are signed, a negative one needs its own test.
      const Value limit = builder_.create<arith::MaxSIOp>(size, builder_.i32(0));
      const Value inside = builder_.compare(ult, coordinate, limit);
      all = all ? builder_.create<arith::AndIOp>(all, inside) : inside;
    }
    return all;
  }

  /// TMA faults on a block that starts before the tensor, and writes all of a line that starts
  /// inside it. Few blocks are such, so this code is short. It leaves the builder in its loop.
  void store_by_threads_if(Value condition) {
    const int64_t threads = int64_t{1} << thread_bits(op_);
    const Value count = builder_.i32(element_count(tile_));
    const Value first = builder_.i32(0);
    const Value end = builder_.create<arith::SelectOp>(condition, count, first);
    auto loop = builder_.create<mlir::scf::ForOp>(first, end, builder_.i32(threads));
    builder_.setInsertionPointToStart(loop.getBody());
    const Value own =
        builder_.create<arith::AddIOp>(loop.getInductionVar(), builder_.create<simt::ThreadIdOp>());
    store_element(own, builder_.compare(ult, own, count));
  }

  void store_element(Value index, Value exists) {
    const Shape shape = shape_of(tile_);
    Value pointer = descriptor_.getBase();
    llvm::SmallVector<Value> coordinates;
    for (const auto [axis, stride] : llvm::enumerate(descriptor_.getStrides())) {
      const Value along = field(index, axis_bits(shape, axis));
      coordinates.push_back(builder_.create<arith::AddIOp>(block_.offsets[axis], along));
      const Value wide = builder_.create<arith::ExtSIOp>(stride.getType(), coordinates.back());
      pointer = builder_.create<tt::AddPtrOp>(pointer.getType(), pointer,
                                              builder_.create<arith::MulIOp>(wide, stride));
    }
    const mlir::Type element = mlir::getElementTypeOrSelf(tile_);
    auto read = builder_.create<simt::SharedLoadOp>(mlir::TypeRange(element), address_of(index));
    const Value acts = builder_.create<arith::AndIOp>(exists, is_inside(coordinates));
    if (update_) {
      builder_.create<simt::AtomicRMWOp>(element, pointer, acts, read.getResult(0),
                                         update_.getUpdate(), tt::MemoryOrder::Relaxed,
                                         tt::MemoryScope::Gpu);
    } else {
      builder_.create<simt::StoreOp>(pointer, acts, read.getValues());
    }
  }

  /// The number that the neighbouring `bits` of an index make.
  Value field(Value index, Index bits) {
    const Value kept = builder_.create<arith::AndIOp>(index, builder_.i32(bits));
    if (bits == 0) return kept;
    return builder_.create<arith::ShRUIOp>(kept, builder_.i32(std::countr_zero(bits)));
  }

  Value address_of(Value index) {
    const BitMap offset_of = box_offsets(descriptor_.getType());
    Value offset = builder_.i32(0);
    for (const Index bit : bits_of(element_count(tile_) - 1)) {
      const Value part =
          builder_.create<arith::MulIOp>(field(index, bit), builder_.i32(offset_of(bit)));
      offset = builder_.create<arith::XOrIOp>(offset, part);
    }
    return builder_.create<arith::AddIOp>(block_.address, offset);
  }

  Operation* op_;
  /// Null for a plain store.
  tt::DescriptorReduceOp update_;
  Value tile_;
  tt::MakeDescriptorOp descriptor_;
  CopyBuilder builder_;
  CopyBuilder::Block block_;
};

/// Shared memory for the stores within `scope`, which has been read by the time that it ends.
Value borrow_around(Operation* scope, uint32_t bytes) {
  CopyBuilder builder(scope);
  const Value address = builder.create<BorrowSharedOp>(bytes);
  builder.setInsertionPointAfter(scope);
  builder.create<tma::AwaitStoresOp>(/*written=*/false);
  builder.create<ReturnSharedOp>(address);
  return address;
}

}  // namespace

void expand_stores(tt::FuncOp kernel) {
  llvm::SmallVector<Operation*> stores;
  kernel.walk([&](Operation* op) {
    if (llvm::isa<tt::DescriptorStoreOp, tt::DescriptorReduceOp>(op)) stores.push_back(op);
  });
  if (stores.empty()) return;
  const tt::PointerOrigins origins(kernel);
  llvm::DenseMap<std::pair<Operation*, uint32_t>, Value> buffers;
  for (Operation* store : stores) {
    // In a loop, a store runs on until its memory is needed again.
    Operation* loop = loop_around(store);
    Operation* scope = loop ? loop : store;
    const uint32_t bytes = tile_bytes(store->getOperand(1));
    Value& address = buffers[{scope, bytes}];
    if (!address) address = borrow_around(scope, bytes);

    const bool may_overlap = llvm::any_of(stores, [&](Operation* other) {
      return other != store &&
             origins.of(other->getOperand(0)).anyCommon(origins.of(store->getOperand(0)));
    });
    CopyBuilder builder(store);
    if (loop || may_overlap) builder.create<tma::AwaitStoresOp>(/*written=*/may_overlap);
    if (loop) builder.create<simt::BarrierOp>();
    Store(store, address).start(may_overlap);
  }
  for (Operation* store : stores) store->erase();
}

}  // namespace kp::agent::tiles
