#include <llvm/ADT/TypeSwitch.h>
#include <mlir/Dialect/SCF/IR/SCF.h>

#include <bit>

#include "tiles/analysis/data_flow.h"
#include "tiles/distribute/combining.h"
#include "tiles/distribute/exchange.h"
#include "tiles/distribute/ops.h"
#include "tiles/passes.h"

namespace kp::agent::tiles {

#define GEN_PASS_DEF_DISTRIBUTE
#include "tiles/passes.h.inc"

namespace {

namespace arith = mlir::arith;
using mlir::Operation;
using mlir::Value;
using mlir::ValueRange;

/// Whether a combine function is one op of its two arguments, in which their order does not matter.
bool is_commutative(mlir::Block& function) {
  Operation& op = function.front();
  return function.getNumArguments() == 2 && llvm::hasNItems(function, 2) &&
         op.hasTrait<mlir::OpTrait::IsCommutative>() &&
         std::is_permutation(op.operand_begin(), op.operand_end(), function.args_begin(),
                             function.args_end()) &&
         function.back().getOperand(0) == op.getResult(0);
}

class Distributor {
 public:
  Distributor(tt::FuncOp kernel, mlir::Block& body) : builder_(kernel, body) {}

  /// Emits a block's ops, but for its terminator, whose operands it gives.
  Values emit_block(mlir::Block& block, ValueRange arguments) {
    define(block.getArguments(), arguments);
    for (Operation& op : block.without_terminator()) {
      const mlir::Location outer = builder_.getLoc();
      builder_.setLoc(op.getLoc());
      const Bundle results = emit(&op);
      for (const auto [result, tile] : llvm::zip(op.getResults(), results)) held_[result] = tile;
      builder_.setLoc(outer);
    }
    return flattened(block.getTerminator()->getOperands());
  }

  /// The same terminator, for what `emit_block` gave.
  void emit_terminator(mlir::Block& block, ValueRange operands) {
    Operation* terminator = block.getTerminator();
    builder_.OpBuilder::create(
        mlir::OperationState(terminator->getLoc(), terminator->getName(), operands, {}));
  }

 private:
  Layout layout(Value value) const {
    return is_tile(value) ? layout_of(value) : builder_.scalar_layout();
  }

  /// Empty for an operand that is absent.
  Held held(Value value) const { return held_.lookup(value); }
  Bundle held(ValueRange values) const {
    return llvm::map_to_vector<2>(values, [&](Value value) { return held(value); });
  }

  Values flattened(ValueRange values) const {
    Values scalars;
    for (const Value value : values) scalars.append(held_.at(value).values);
    return scalars;
  }

  llvm::SmallVector<mlir::Type> flattened_types(ValueRange values) const {
    llvm::SmallVector<mlir::Type> types;
    for (const Value value : values) {
      types.append(size_t{1} << std::popcount(layout(value).register_bits()),
                   mlir::getElementTypeOrSelf(value));
    }
    return types;
  }

  Bundle unflattened(ValueRange values, ValueRange scalars) const {
    auto next = scalars.begin();
    return llvm::map_to_vector<2>(values, [&](Value value) {
      return Held::of(layout(value), [&](Index) { return *next++; });
    });
  }

  void define(ValueRange values, ValueRange scalars) {
    for (const auto [value, tile] : llvm::zip(values, unflattened(values, scalars))) {
      held_[value] = tile;
    }
  }

  Bundle emit(Operation* any) {
    if (const std::optional<BitMap> source_of = source_index_map(any)) {
      return emit_move(any, *source_of);
    }
    return llvm::TypeSwitch<Operation*, Bundle>(any)
        .Case<mlir::scf::IfOp, mlir::scf::ForOp, mlir::scf::WhileOp>(
            [&](Operation* op) { return emit_control_flow(op); })
        .Case([&](arith::ConstantOp op) { return Bundle{emit_constant(op)}; })
        .Case([&](tt::MakeRangeOp op) { return Bundle{emit_range(op)}; })
        .Case(
            [&](ConvertLayoutOp op) { return exchange(builder_, {held(op.getSrc())}, layout(op)); })
        .Case([&](ViewSharedOp op) { return Bundle{held(op.getAddress())}; })
        .Case([&](tt::ReduceOp op) {
          return reduce(builder_, held(op.getSrcs()), bits_of_axis(op), combiner(op));
        })
        .Case([&](tt::ScanOp op) {
          return scan(builder_, held(op.getSrcs()), bits_of_axis(op), op.getReverse(),
                      combiner(op));
        })
        .Case([&](tt::MapElementwiseOp op) {
          return emit_packed(op, op.getPack(),
                             [&](ValueRange in) { return call(op.getFunction(), in); });
        })
        .Case([&](tt::ElementwiseInlineAsmOp op) { return emit_assembly(op); })
        .Case([&](tt::DotOp op) {
          return Bundle{emit_dot(builder_, op, held(op.getA()), held(op.getB()), held(op.getC()))};
        })
        .Case([&](tt::GatherOp op) {
          return Bundle{emit_gather(builder_, op, held(op.getSrc()), held(op.getIndices()))};
        })
        .Case([&](tt::HistogramOp op) {
          return Bundle{emit_histogram(builder_, op, held(op.getSrc()), held(op.getMask()))};
        })
        .Default([&](Operation* op) {
          return mlir::isMemoryEffectFree(op) ? emit_elementwise(op) : emit_effect(op);
        });
  }

  Bundle emit_effect(Operation* any) {
    Bundle results;
    llvm::TypeSwitch<Operation*>(any)
        .Case([&](tt::LoadOp op) {
          results = {
              emit_load(builder_, op, held(op.getPtr()), held(op.getMask()), held(op.getOther()))};
        })
        .Case([&](CopyOp op) {
          emit_copy(builder_, op, held(op.getPtr()), held(op.getMask()), held(op.getView()).at(0),
                    held(op.getPredicate()).at(0));
        })
        .Case([&](ReadSharedOp op) { results = {shared_tile(op.getView(), op).read_all()}; })
        .Case([&](WriteSharedOp op) {
          SharedTile target = shared_tile(op.getView(), op.getSrc());
          if (op->hasAttr(kMatrixStoresAttribute)) return target.write_matrices(held(op.getSrc()));
          target.write(held(op.getSrc()));
        })
        .Case([&](tt::StoreOp op) {
          emit_store(builder_, op, held(op.getPtr()), held(op.getValue()), held(op.getMask()));
        })
        .Case([&](tt::AtomicRMWOp op) {
          results = {
              emit_update(builder_, op, held(op.getPtr()), held(op.getVal()), held(op.getMask()))};
        })
        .Case([&](tt::AtomicCASOp op) {
          results = {
              emit_swap(builder_, op, held(op.getPtr()), held(op.getCmp()), held(op.getVal()))};
        })
        .Case([&](tt::PrintOp op) { emit_print(builder_, op, held(op.getArgs())); })
        .Case([&](tt::AssertOp op) { emit_assert(builder_, op, held(op.getCondition())); })
        .Case([&](simt::BarrierOp op) {
          if (!builder_.is_alone()) builder_.clone(*op);
        })
        .Default([&](Operation* op) {
          // The rest are on scalars, and each thread does them alike.
          Operation* copy = builder_.clone(*op);
          copy->setOperands(flattened(op->getOperands()));
          results = unflattened(op->getResults(), copy->getResults());
        });
    return results;
  }

  SharedTile shared_tile(Value view, Value tile) {
    return {builder_, held(view).at(0), view, layout(tile)};
  }

  /// Conditions and bounds are scalars, so all threads of the block go the same way.
  Bundle emit_control_flow(Operation* op) {
    mlir::OperationState state(op->getLoc(), op->getName(), flattened(op->getOperands()),
                               flattened_types(op->getResults()));
    while (state.regions.size() < op->getNumRegions()) state.addRegion();
    Operation* copy = builder_.OpBuilder::create(state);
    for (auto [region, new_region] : llvm::zip(op->getRegions(), copy->getRegions())) {
      if (region.empty()) continue;
      const mlir::OpBuilder::InsertionGuard guard(builder_);
      const auto types = flattened_types(region.getArguments());
      mlir::Block* block = builder_.createBlock(
          &new_region, {}, types, llvm::SmallVector<mlir::Location>(types.size(), op->getLoc()));
      emit_terminator(region.front(), emit_block(region.front(), block->getArguments()));
    }
    return unflattened(op->getResults(), copy->getResults());
  }

  Held emit_constant(arith::ConstantOp op) {
    mlir::TypedAttr value = op.getValue();
    if (const auto tile = llvm::dyn_cast<mlir::SplatElementsAttr>(value)) {
      value = tile.getSplatValue<mlir::TypedAttr>();
    }
    return Held::of(layout(op), [&](Index) { return builder_.constant(value); });
  }

  Held emit_range(tt::MakeRangeOp op) {
    const Layout range = layout(op);
    return Held::of(range,
                    [&](Index index) { return builder_.index_of(range, op.getStart() + index); });
  }

  /// The operand's layout leaves each element in its thread, so this only renames registers.
  Bundle emit_move(Operation* op, const BitMap& source_of) {
    const Bundle sources = held(op->getOperands());
    const Layout moved = layout(op->getResult(0));
    const bool joins_threads = sources.size() == 2 && (moved.register_bits() & 1) == 0;
    return llvm::map_to_vector<2>(op->getResults(), [&](mlir::OpResult result) {
      return Held::of(moved, [&](Index index) -> Value {
        const Index source = source_of(index) | result.getResultNumber();
        if (!joins_threads) return sources[index & (sources.size() - 1)].at(source);
        return builder_.create<arith::SelectOp>(builder_.holds_part(moved, 1, 0),
                                                sources[0].at(source), sources[1].at(source));
      });
    });
  }

  Bundle emit_elementwise(Operation* op) {
    const Bundle operands = held(op->getOperands());
    // Broadcasts repeat values, and so would repeat ops.
    std::map<llvm::SmallVector<void*, 3>, Value> emitted;
    const Index agreeing = union_of(vector_bits_of(op));
    return {Held::of(layout(op->getResult(0)), [&](Index index) {
      const Values scalars = llvm::map_to_vector(
          operands, [&](const Held& tile) { return tile.at(index & ~agreeing); });
      Value& result =
          emitted[llvm::map_to_vector<3>(scalars, [](Value v) { return v.getAsOpaquePointer(); })];
      if (result) return result;
      Operation* copy = builder_.insert(op->cloneWithoutRegions());
      copy->setOperands(scalars);
      copy->setDiscardableAttrs(builder_.getDictionaryAttr({}));
      result = copy->getResult(0);
      result.setType(mlir::getElementTypeOrSelf(result));
      return result;
    })};
  }

  Bundle emit_assembly(tt::ElementwiseInlineAsmOp op) {
    llvm::SmallVector<mlir::Type> types;
    for (const Value result : op.getResults()) {
      types.append(op.getPackedElement(), mlir::getElementTypeOrSelf(result));
    }
    return emit_packed(op, op.getPackedElement(), [&](ValueRange in) -> Values {
      return builder_
          .create<simt::InlineAsmOp>(types, op.getAsmString(), op.getConstraints(),
                                     op.getPackedElement(), in)
          .getResults();
    });
  }

  /// Neighbouring elements are in neighbouring registers. A last pack is filled up with zeros.
  Bundle emit_packed(Operation* op, size_t pack, llvm::function_ref<Values(ValueRange)> function) {
    const Layout common = layout(op->getResult(0));
    const size_t registers = size_t{1} << std::popcount(common.register_bits());
    const Bundle operands = held(op->getOperands());
    Bundle results(op->getNumResults(), Held{common});
    for (size_t first = 0; first < registers; first += pack) {
      const size_t length = std::min(pack, registers - first);
      Values in;
      for (const Held& tile : operands) {
        llvm::append_range(in, llvm::ArrayRef(tile.values).slice(first, length));
        const mlir::TypedAttr zero = builder_.getZeroAttr(tile.element_type());
        in.append(pack - length, zero ? builder_.constant(zero) : in.back());
      }
      const Values out = function(in);
      for (auto [number, tile] : llvm::enumerate(results)) {
        llvm::append_range(tile.values, llvm::ArrayRef(out).slice(number * pack, length));
      }
    }
    return results;
  }

  Values call(mlir::Region& function, ValueRange arguments) {
    return builder_.alone([&] { return emit_block(function.front(), arguments); });
  }

  template <typename Op>
  static Index bits_of_axis(Op op) {
    return axis_bits(shape_of(op.getSrcs().front()), op.getAxis());
  }

  Combiner combiner(Operation* op) {
    mlir::Region& function = op->getRegion(0);
    const auto apply = [this, &function](ValueRange left, ValueRange right) {
      return call(function, llvm::to_vector(llvm::concat<Value>(left, right)));
    };
    return {apply, is_commutative(function.front()), !mlir::isMemoryEffectFree(op)};
  }

  ThreadBuilder builder_;
  llvm::DenseMap<Value, Held> held_;
};

mlir::LogicalResult check_distributable(tt::FuncOp kernel) {
  const mlir::WalkResult walk = kernel.walk([](Operation* op) -> mlir::WalkResult {
    const auto is_function = [](Operation* parent) {
      return llvm::isa<tt::ReduceOp, tt::ScanOp, tt::MapElementwiseOp>(parent);
    };
    if (llvm::none_of(llvm::concat<Value>(op->getOperands(), op->getResults()), is_tile)) {
      return mlir::WalkResult::advance();
    }
    for (Operation* parent = op->getParentOp(); parent; parent = parent->getParentOp()) {
      if (is_function(parent)) {
        return op->emitError(
            "on a GPU, a function that combines or maps elements cannot use tiles");
      }
    }
    return mlir::WalkResult::advance();
  });
  return mlir::failure(walk.wasInterrupted());
}

struct Distribute : impl::DistributeBase<Distribute> {
  void runOnOperation() override {
    tt::FuncOp kernel = getOperation();
    if (mlir::failed(check_distributable(kernel))) return signalPassFailure();
    mlir::Block& tiles = kernel.getBody().front();
    mlir::Block& scalars = kernel.getBody().emplaceBlock();
    for (const Value parameter : tiles.getArguments()) {
      scalars.addArgument(parameter.getType(), parameter.getLoc());
    }
    Distributor distributor(kernel, scalars);
    distributor.emit_terminator(tiles, distributor.emit_block(tiles, scalars.getArguments()));
    tiles.erase();
  }
};

}  // namespace
}  // namespace kp::agent::tiles
