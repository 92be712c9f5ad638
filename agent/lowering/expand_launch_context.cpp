#include <mlir/IR/Matchers.h>

#include <cstddef>

#include "lowering/abi.h"
#include "lowering/passes.h"
#include "lowering/scalar_builder.h"
#include "support/allocation.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_EXPANDLAUNCHCONTEXT
#include "lowering/passes.h.inc"

using namespace mlir;
using enum arith::CmpIPredicate;

namespace {

/// A pointer that lies further than this from every tensor belongs to none.
constexpr int64_t kFurthestStray = int64_t{1} << 30;

/// Writes code that uses the structures of lowering/abi.h. Addresses here are i64 values.
class ContextBuilder : public ScalarBuilder {
 public:
  ContextBuilder(Operation* op, Value context) : ScalarBuilder(op), context_(context) {}

  SmallVector<Value> reserve_record(uint32_t site, uint64_t payload_bytes) {
    const Value size = word(static_cast<int64_t>(sizeof(LogHeader) + payload_bytes));
    const Value start = create<simt::AtomicRMWOp>(
        getI64Type(), pointer(context_, offsetof(LaunchContext, log_used), getI64Type()), always(),
        size, tt::AtomicKind::Add, tt::MemoryOrder::Relaxed, tt::MemoryScope::Gpu);
    const Value has_room = compare(ule, apply<arith::AddIOp>(start, size),
                                   read(context_, offsetof(LaunchContext, log_capacity)));
    const Value record =
        apply<arith::AddIOp>(read(context_, offsetof(LaunchContext, log_address)), start);
    write(record, offsetof(LogHeader, site_number), integer(getI32Type(), site + 1), has_room);
    size_t offset = offsetof(LogHeader, program_id);
    for (const tt::GridAxis axis : {tt::GridAxis::X, tt::GridAxis::Y, tt::GridAxis::Z}) {
      write(record, offset, create<tt::GetProgramIdOp>(axis), has_room);
      offset += sizeof(uint32_t);
    }
    return {pointer(record, sizeof(LogHeader), getI64Type()), has_room};
  }

  Value log_word(Value value) {
    if (isa<tt::PointerType>(value.getType())) return script_address(value);
    return resize_unsigned(bits(value), getI64Type());
  }

  /// A script's address names its allocation, so a search by halves finds the mapping. Null, and
  /// any other address that has none, stays as it is.
  Value device_pointer(Value address, Type type) {
    if (matchPattern(address, m_Zero())) return create<simt::ReinterpretOp>(type, address);
    const Value count = read(context_, offsetof(LaunchContext, mapping_count));
    const Value table = read(context_, offsetof(LaunchContext, mappings_address));
    const Value id = allocation_of(address);
    const Value index = first_mapping_from(id, table, count);
    const Value exists = compare(ult, index, count);
    const Value entry = mapping(table, index);
    const Value in_script = read(entry, offsetof(AddressMapping, script_address), exists);
    const Value on_device = read(entry, offsetof(AddressMapping, device_address), exists);
    const Value moved = apply<arith::AddIOp>(address, apply<arith::SubIOp>(on_device, in_script));
    const Value is_mapped = compare(eq, allocation_of(in_script), id);
    return create<simt::ReinterpretOp>(type, select(is_mapped, moved, address));
  }

  /// A pointer may have strayed from its tensor, so it goes with the nearest one, or with null.
  Value script_address(Value device_pointer) {
    const Value address = create<simt::ReinterpretOp>(getI64Type(), device_pointer);
    const Value count = read(context_, offsetof(LaunchContext, mapping_count));
    const Value table = read(context_, offsetof(LaunchContext, mappings_address));
    const Value first = word(0);
    const Value step = word(1);
    const Value limit = apply<arith::MinUIOp>(address, kFurthestStray);
    auto loop = create<scf::ForOp>(first, count, step, ValueRange{limit, address});
    const InsertionGuard guard(*this);
    setInsertionPointToStart(loop.getBody());
    const Value least_distance = loop.getRegionIterArg(0);
    const Value entry = mapping(table, loop.getInductionVar());
    const Value offset =
        apply<arith::SubIOp>(address, read(entry, offsetof(AddressMapping, device_address)));
    const Value distance = distance_outside(offset, read(entry, offsetof(AddressMapping, size)));
    const Value candidate =
        apply<arith::AddIOp>(read(entry, offsetof(AddressMapping, script_address)), offset);
    const Value is_nearer = compare(ult, distance, least_distance);
    create<scf::YieldOp>(ValueRange{select(is_nearer, distance, least_distance),
                                    select(is_nearer, candidate, loop.getRegionIterArg(1))});
    return loop.getResult(1);
  }

 private:
  Value word(int64_t value) { return integer(getI64Type(), value); }
  Value always() { return integer(getI1Type(), 1); }
  Value allocation_of(Value address) { return apply<arith::ShRUIOp>(address, kOffsetBits); }

  Value pointer(Value base, size_t offset, Type pointee) {
    return create<simt::ReinterpretOp>(tt::PointerType::get(pointee),
                                       apply<arith::AddIOp>(base, static_cast<int64_t>(offset)));
  }

  Value read(Value base, size_t offset, Value predicate = {}) {
    const Value field = pointer(base, offset, getI64Type());
    return create<simt::LoadOp>(getI64Type(), field, predicate ? predicate : always(), ValueRange())
        .getResult(0);
  }

  void write(Value base, size_t offset, Value value, Value predicate) {
    create<simt::StoreOp>(pointer(base, offset, value.getType()), predicate, value);
  }

  Value mapping(Value table, Value index) {
    return apply<arith::AddIOp>(table, apply<arith::MulIOp>(index, sizeof(AddressMapping)));
  }

  /// How far an offset lies from the nearest of `size` bytes.
  Value distance_outside(Value offset, Value size) {
    const Value before = apply<arith::SubIOp>(word(0), offset);
    const Value after = apply<arith::AddIOp>(apply<arith::SubIOp>(offset, size), 1);
    return apply<arith::MaxSIOp>(apply<arith::MaxSIOp>(before, after), 0);
  }

  /// The index of the first mapping whose allocation is `id` or a later one.
  Value first_mapping_from(Value id, Value table, Value count) {
    const SmallVector<Value> bounds = {word(0), count};
    auto loop = create<scf::WhileOp>(TypeRange(bounds), bounds, nullptr, nullptr);
    const InsertionGuard guard(*this);
    setInsertionPointToStart(loop.getBeforeBody());
    const ValueRange tested = loop.getBeforeArguments();
    create<scf::ConditionOp>(compare(ult, tested[0], tested[1]), tested);

    setInsertionPointToStart(loop.getAfterBody());
    const Value low = loop.getAfterArguments()[0];
    const Value high = loop.getAfterArguments()[1];
    const Value middle = apply<arith::ShRUIOp>(apply<arith::AddIOp>(low, high), 1);
    const Value found = read(mapping(table, middle), offsetof(AddressMapping, script_address));
    const Value is_later = compare(ult, allocation_of(found), id);
    create<scf::YieldOp>(ValueRange{select(is_later, apply<arith::AddIOp>(middle, 1), low),
                                    select(is_later, high, middle)});
    return loop.getResult(0);
  }

  Value context_;
};

/// The values that stand for the op's results, or none if it does not use the context.
SmallVector<Value> expand(Operation* op, Value context) {
  ContextBuilder builder(op, context);
  if (auto reserve = dyn_cast<simt::LogReserveOp>(op)) {
    return builder.reserve_record(reserve.getSite(), reserve.getPayloadBytes());
  }
  if (auto word = dyn_cast<simt::LogWordOp>(op)) return {builder.log_word(word.getValue())};
  if (auto cast = dyn_cast<tt::PtrToIntOp>(op)) return {builder.script_address(cast.getSrc())};
  if (auto cast = dyn_cast<tt::IntToPtrOp>(op)) {
    return {builder.device_pointer(cast.getSrc(), cast.getType())};
  }
  return {};
}

Value add_context_parameter(tt::FuncOp kernel) {
  const unsigned index = kernel.getNumArguments();
  std::ignore = kernel.insertArgument(index, Builder(kernel).getI64Type(), {}, kernel.getLoc());
  return kernel.getArgument(index);
}

struct ExpandLaunchContext : impl::ExpandLaunchContextBase<ExpandLaunchContext> {
  void runOnOperation() override {
    for (tt::FuncOp kernel : getOperation().getOps<tt::FuncOp>()) {
      const Value context = add_context_parameter(kernel);
      kernel.walk([&](Operation* op) {
        const SmallVector<Value> results = expand(op, context);
        if (results.empty()) return;
        op->replaceAllUsesWith(results);
        op->erase();
      });
    }
  }
};

}  // namespace
}  // namespace kp::agent::lowering
