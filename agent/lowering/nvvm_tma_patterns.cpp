// Each sequence is the one in Triton 3.6's PTX, which is known to run on hardware.

#include <mlir/Dialect/LLVMIR/NVVMDialect.h>

#include "dialect/marks.h"
#include "dialect/tma.h"
#include "lowering/nvvm_patterns.h"
#include "lowering/target.h"
#include "support/format.h"

namespace kp::agent::lowering {

using namespace mlir;

namespace {

constexpr auto kMemory = Assembly::Effects::Memory;
/// Assemblers before this one misread a map's strides.
constexpr int kVersionForMaps = 86;

Value thread_id(NvvmBuilder& builder) {
  return builder.create<NVVM::ThreadIdXOp>(builder.getI32Type());
}

Value is_among_first(NvvmBuilder& builder, int threads) {
  return builder.create<LLVM::ICmpOp>(LLVM::ICmpPredicate::ult, thread_id(builder),
                                      builder.integer(builder.getI32Type(), threads));
}

/// Runs `before [address] after` where `predicate` holds. Any `operand` comes last.
Values at_address(NvvmBuilder& builder, Value predicate, std::string_view before, Value address,
                  std::string_view after = {}, Value operand = {}) {
  Assembly assembly(builder);
  std::string text = assembly.guard(predicate);
  text += kp::format("{} {}{}", before, assembly.address(address), after);
  if (operand) text += ", " + assembly.inputs(operand);
  return assembly.emit(text + ";", kMemory);
}

Values convert_elect(NvvmBuilder& builder, tma::ElectOp, tma::ElectOp::Adaptor) {
  // Unlike a test of the thread's id, this tells the assembler that one lane acts.
  Assembly assembly(builder);
  const std::string lane = assembly.results(1, 32);
  const std::string is_leader = assembly.results(1, 1);
  const Values results =
      assembly.emit(kp::format("elect.sync {}|{}, -1;", lane, is_leader), Assembly::Effects::Warp);
  return {builder.create<LLVM::AndOp>(results[1], is_among_first(builder, tt::kWarpSize))};
}

class MapWriter {
 public:
  MapWriter(NvvmBuilder& builder, Value staging)
      : builder_(builder),
        staging_(staging),
        in_first_warp_(is_among_first(builder, tt::kWarpSize)),
        is_first_(is_among_first(builder, 1)) {}

  void clear() {
    const Value offset =
        builder_.create<LLVM::MulOp>(thread_id(builder_), i32(tma::kMapBytes / tt::kWarpSize));
    at_address(builder_, in_first_warp_, "st.shared.b32",
               builder_.create<LLVM::AddOp>(staging_, offset), {}, i32(0));
    Assembly(builder_).emit("bar.warp.sync -1;", kMemory);
  }

  /// `number` is the field's value, or else its axis, counted from the innermost.
  void set(std::string_view field, std::optional<size_t> number, Value value = {}) {
    const unsigned width = value ? value.getType().getIntOrFloatBitWidth() : 32;
    at_address(builder_, is_first_,
               kp::format("tensormap.replace.tile.{}.shared::cta.b1024.b{}", field, width),
               staging_, number ? kp::format(", {}", *number) : "", value);
  }

  void publish(Value place) {
    const std::string size = kp::format(", {}", tma::kMapBytes);
    Assembly copy(builder_);
    std::string text = copy.guard(in_first_warp_);
    text +=
        "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned ";
    text += copy.address(place);
    copy.emit(text + ", " + copy.address(staging_) + size + ";", kMemory);
    at_address(builder_, in_first_warp_, "fence.proxy.tensormap::generic.acquire.gpu", place, size);
    for (const char* step : {"cp.async.bulk.commit_group;", "cp.async.bulk.wait_group.read 0;"}) {
      Assembly assembly(builder_);
      assembly.emit(assembly.guard(in_first_warp_) + step, kMemory);
    }
  }

  Value i32(int64_t value) { return builder_.integer(builder_.getI32Type(), value); }

 private:
  NvvmBuilder& builder_;
  Value staging_;
  Value in_first_warp_;
  Value is_first_;
};

Values convert_make_map(NvvmBuilder& builder, tma::MakeMapOp op, tma::MakeMapOp::Adaptor in) {
  require_own_architecture(op);
  require_ptx_version(op, kVersionForMaps);
  const tma::Box box = tma::box_of(op.getType());
  const size_t last = box.shape.size() - 1;
  const Value element_bytes =
      builder.integer(builder.getI64Type(), tt::byte_size(op.getBase().getType().getPointee()));
  MapWriter map(builder, in.getStaging());
  map.clear();
  map.set("global_address", {}, builder.to_register(in.getBase(), 64));
  map.set("rank", last);
  for (size_t axis = 0; axis <= last; ++axis)
    map.set("box_dim", axis, map.i32(box.shape[last - axis]));
  for (size_t axis = 0; axis <= last; ++axis)
    map.set("global_dim", axis, in.getSizes()[last - axis]);
  for (size_t axis = 0; axis < last; ++axis) {
    map.set("global_stride", axis,
            builder.create<LLVM::MulOp>(in.getStrides()[last - 1 - axis], element_bytes));
  }
  for (size_t axis = 0; axis <= last; ++axis) map.set("element_stride", axis, map.i32(1));
  map.set("elemtype", box.element);
  map.set("interleave_layout", 0);
  map.set("swizzle_mode", box.swizzle);
  map.set("fill_mode", op.getPadsWithNan() ? 1 : 0);
  map.publish(in.getPlace());
  return {builder.create<LLVM::AddrSpaceCastOp>(builder.results[0], in.getPlace())};
}

Values convert_init(NvvmBuilder& builder, tma::InitBarrierOp, tma::InitBarrierOp::Adaptor in) {
  return at_address(builder, in.getPredicate(), "mbarrier.init.shared::cta.b64", in.getBarrier(),
                    ", 1");
}

Values convert_drop(NvvmBuilder& builder, tma::DropBarrierOp, tma::DropBarrierOp::Adaptor in) {
  return at_address(builder, in.getPredicate(), "mbarrier.inval.shared::cta.b64", in.getBarrier());
}

Values convert_expect(NvvmBuilder& builder, tma::ExpectOp op, tma::ExpectOp::Adaptor in) {
  return at_address(builder, in.getPredicate(), "mbarrier.arrive.expect_tx.shared.b64 _,",
                    in.getBarrier(), kp::format(", {}", op.getBytes()));
}

Values convert_await_phase(NvvmBuilder& builder, tma::AwaitPhaseOp, tma::AwaitPhaseOp::Adaptor in) {
  Assembly assembly(builder);
  const std::string barrier = assembly.address(in.getBarrier());
  return assembly.emit(kp::format("{{\n\t.reg .pred has_ended;\nawait_phase:\n"
                                  "\tmbarrier.try_wait.parity.shared.b64 has_ended, {}, {};\n"
                                  "\t@!has_ended bra.uni await_phase;\n\t}}",
                                  barrier, assembly.inputs(in.getParity())),
                       kMemory);
}

/// PTX has the innermost axis first.
std::string box_in(NvvmBuilder& builder, Assembly& assembly, Value map, ValueRange corner) {
  const std::string address = assembly.inputs(builder.to_register(map, 64));
  Values coordinates(corner);
  std::ranges::reverse(coordinates);
  return kp::format("[{}, {{{}}}]", address, assembly.inputs(coordinates));
}

Values convert_load(NvvmBuilder& builder, tma::LoadOp op, tma::LoadOp::Adaptor in) {
  Assembly assembly(builder);
  std::string text = assembly.guard(in.getPredicate());
  text += kp::format("cp.async.bulk.tensor.{}d.shared::{}.global.mbarrier::complete_tx::bytes {}",
                     in.getCorner().size(), op->hasAttr(kOwnBlockMark) ? "cta" : "cluster",
                     assembly.address(in.getAddress()));
  text += ", " + box_in(builder, assembly, in.getMap(), in.getCorner());
  text += ", " + assembly.address(in.getBarrier());
  return assembly.emit(text + ";", kMemory);
}

Values convert_store(NvvmBuilder& builder, tma::StoreOp op, tma::StoreOp::Adaptor in) {
  const bool updates = op.getKind() != tt::AtomicKind::Exchange;
  Assembly assembly(builder);
  std::string text = assembly.guard(in.getPredicate());
  text += kp::format("cp{}.async.bulk.tensor.{}d.global.shared::cta{}.bulk_group {}",
                     updates ? ".reduce" : "", in.getCorner().size(),
                     updates ? "." + stringifyEnum(op.getKind()).str() : "",
                     box_in(builder, assembly, in.getMap(), in.getCorner()));
  text += ", " + assembly.address(in.getAddress());
  return assembly.emit(text + ";", kMemory);
}

Values convert_commit(NvvmBuilder& builder, tma::CommitStoresOp, tma::CommitStoresOp::Adaptor) {
  return Assembly(builder).emit("cp.async.bulk.commit_group;", kMemory);
}

Values convert_await_stores(NvvmBuilder& builder, tma::AwaitStoresOp op,
                            tma::AwaitStoresOp::Adaptor) {
  return Assembly(builder).emit(
      kp::format("cp.async.bulk.wait_group{} 0;", op.getWritten() ? "" : ".read"), kMemory);
}

}  // namespace

void add_tma_patterns(RewritePatternSet& patterns, const LLVMTypeConverter& types) {
  add_patterns(patterns, types, convert_elect, convert_make_map, convert_init, convert_drop,
               convert_expect, convert_await_phase, convert_load, convert_store, convert_commit,
               convert_await_stores);
}

}  // namespace kp::agent::lowering
