// LLVM has no predicated accesses, and would branch around each one, so most are inline PTX.

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/IR/Matchers.h>

#include "dialect/marks.h"
#include "lowering/nvvm_patterns.h"
#include "support/format.h"

namespace kp::agent::lowering {

using namespace mlir;

namespace {

constexpr auto kMemory = Assembly::Effects::Memory;

/// A vector goes in braces.
std::string grouped(const Packing& packing, const std::string& names) {
  return packing.word_count == 1 ? names : "{" + names + "}";
}

/// PTX takes one hint at most, and loads and stores have different cache operators.
std::string cache_hint(tt::CacheModifier cache, tt::EvictionPolicy evict,
                       ArrayRef<tt::CacheModifier> allowed) {
  if (llvm::is_contained(allowed, cache)) return ("." + stringifyEnum(cache)).str();
  return evict == tt::EvictionPolicy::Normal ? "" : (".L1::" + stringifyEnum(evict)).str();
}

/// Runs `opcode results, [address], operands` if `predicate` holds, and else gives `others` or 0.
Values read_if(NvvmBuilder& builder, Value predicate, const std::string& opcode, Value address,
               ValueRange operands, ValueRange others = {}) {
  const Packing packing(builder.results);
  Assembly assembly(builder);
  const std::string results = assembly.results(packing.word_count, packing.register_width());
  const std::string guard = assembly.guard(predicate);
  std::string text = kp::format("{}{} {}, {}", guard, opcode, grouped(packing, results),
                                assembly.address(address));
  for (const Value operand : operands) text += ", " + assembly.inputs(builder.pack(operand));
  if (!guard.empty()) {
    const Type word = builder.getIntegerType(packing.register_width());
    const Values presets = others.empty() ? Values(packing.word_count, builder.integer(word, 0))
                                          : builder.pack(others);
    for (const auto [index, preset] : llvm::enumerate(presets)) assembly.preset(index, preset);
  }
  return builder.unpack(assembly.emit(text + ";", kMemory), builder.results);
}

Values write_if(NvvmBuilder& builder, Value predicate, const std::string& opcode, Value address,
                ValueRange values) {
  Assembly assembly(builder);
  const std::string guard = assembly.guard(predicate);
  const std::string target = assembly.address(address);
  const std::string words = grouped(Packing(values), assembly.inputs(builder.pack(values)));
  return assembly.emit(kp::format("{}{} {}, {};", guard, opcode, target, words), kMemory);
}

Values convert_load(NvvmBuilder& builder, simt::LoadOp op, simt::LoadOp::Adaptor in) {
  using enum tt::CacheModifier;
  const std::string opcode =
      op.getIsVolatile() ? "ld.volatile.global"
                         : "ld.global" + cache_hint(op.getCache(), op.getEvict(), {CA, CG, CS, CV});
  return read_if(builder, in.getPredicate(), opcode + Packing(builder.results).suffix(),
                 in.getPtr(), {}, in.getOthers());
}

Values convert_store(NvvmBuilder& builder, simt::StoreOp op, simt::StoreOp::Adaptor in) {
  using enum tt::CacheModifier;
  const std::string opcode = "st.global" +
                             cache_hint(op.getCache(), op.getEvict(), {WB, CG, CS, WT}) +
                             Packing(in.getValues()).suffix();
  return write_if(builder, in.getPredicate(), opcode, in.getPtr(), in.getValues());
}

/// The operation and the letters before the type's width.
StringRef update_name(tt::AtomicKind kind, Type type) {
  switch (kind) {
    case tt::AtomicKind::And: return "and.b";
    case tt::AtomicKind::Or: return "or.b";
    case tt::AtomicKind::Xor: return "xor.b";
    case tt::AtomicKind::Add: return "add.u";
    case tt::AtomicKind::Max: return "max.s";
    case tt::AtomicKind::Min: return "min.s";
    case tt::AtomicKind::UnsignedMax: return "max.u";
    case tt::AtomicKind::UnsignedMin: return "min.u";
    case tt::AtomicKind::Exchange: return "exch.b";
    case tt::AtomicKind::FloatAdd: break;
  }
  return type.isBF16() ? "add.noftz.bf" : type.isF16() ? "add.noftz.f" : "add.f";
}

template <typename Op>
std::string atomic_opcode(Op op, StringRef operation) {
  return ("atom." + stringifyEnum(op.getSem()) + "." + stringifyEnum(op.getScope()) + ".global." +
          operation + Twine(op.getType().getIntOrFloatBitWidth()))
      .str();
}

Values convert_update(NvvmBuilder& builder, simt::AtomicRMWOp op, simt::AtomicRMWOp::Adaptor in) {
  return read_if(builder, in.getPredicate(),
                 atomic_opcode(op, update_name(op.getKind(), op.getType())), in.getPtr(),
                 in.getValue());
}

Values convert_compare_swap(NvvmBuilder& builder, simt::AtomicCASOp op,
                            simt::AtomicCASOp::Adaptor in) {
  return read_if(builder, in.getPredicate(), atomic_opcode(op, "cas.b"), in.getPtr(),
                 {in.getExpected(), in.getValue()});
}

Type shared_pointer_type(NvvmBuilder& builder) {
  return LLVM::LLVMPointerType::get(builder.getContext(), kSharedAddressSpace);
}

Values convert_shared_base(NvvmBuilder& builder, simt::SharedBaseOp, simt::SharedBaseOp::Adaptor) {
  return {builder.to_register(
      builder.create<LLVM::AddressOfOp>(shared_pointer_type(builder), kSharedMemorySymbol), 32)};
}

Values convert_shared_load(NvvmBuilder& builder, simt::SharedLoadOp,
                           simt::SharedLoadOp::Adaptor in) {
  const Packing packing(builder.results);
  const Type word = builder.getIntegerType(packing.word_width);
  const bool is_vector = packing.word_count > 1;
  const Value loaded = builder.create<LLVM::LoadOp>(
      is_vector ? VectorType::get(packing.word_count, word) : word,
      builder.from_register(in.getAddress(), shared_pointer_type(builder)),
      packing.word_count * packing.word_width / 8);
  if (!is_vector) return builder.unpack(loaded, builder.results);
  Values words;
  for (unsigned i = 0; i < packing.word_count; ++i) {
    words.push_back(
        builder.create<LLVM::ExtractElementOp>(loaded, builder.integer(builder.getI32Type(), i)));
  }
  return builder.unpack(words, builder.results);
}

Values convert_shared_store(NvvmBuilder& builder, simt::SharedStoreOp,
                            simt::SharedStoreOp::Adaptor in) {
  return write_if(builder, in.getPredicate(), "st.shared" + Packing(in.getValues()).suffix(),
                  in.getAddress(), in.getValues());
}

Values convert_shared_add(NvvmBuilder& builder, simt::SharedAddOp, simt::SharedAddOp::Adaptor in) {
  return write_if(builder, in.getPredicate(), "red.shared.add.u32", in.getAddress(), in.getValue());
}

Values convert_ldmatrix(NvvmBuilder& builder, simt::LdMatrixOp op, simt::LdMatrixOp::Adaptor in) {
  const unsigned count = Packing(builder.results).word_count;
  Assembly assembly(builder);
  const std::string results = assembly.results(count, 32);
  const std::string text =
      kp::format("ldmatrix.sync.aligned.m8n8.x{}{}.shared.b16 {{{}}}, {};", count,
                 op.getTransposed() ? ".trans" : "", results, assembly.address(in.getAddress()));
  return builder.unpack(assembly.emit(text, kMemory), builder.results);
}

Values convert_stmatrix(NvvmBuilder& builder, simt::StMatrixOp op, simt::StMatrixOp::Adaptor in) {
  const Values words = builder.pack(in.getValues());
  Assembly assembly(builder);
  const std::string target = assembly.address(in.getAddress());
  return assembly.emit(
      kp::format("stmatrix.sync.aligned.m8n8.x{}{}.shared.b16 {}, {{{}}};", words.size(),
                 op.getTransposed() ? ".trans" : "", target, assembly.inputs(words)),
      kMemory);
}

Values convert_copy(NvvmBuilder& builder, simt::CopyOp op, simt::CopyOp::Adaptor in) {
  Assembly assembly(builder);
  // Only the widest copy can pass the first cache by.
  std::string text = assembly.guard(in.getPredicate());
  text += kp::format("cp.async.{}.shared.global {}", op.getBytes() == 16 ? "cg" : "ca",
                     assembly.address(in.getAddress()));
  text += kp::format(", {}, {}", assembly.address(in.getPtr()), op.getBytes());
  if (!matchPattern(in.getMask(), m_One())) {
    const Type word = builder.getI32Type();
    const Value read = builder.create<LLVM::SelectOp>(
        in.getMask(), builder.integer(word, op.getBytes()), builder.integer(word, 0));
    text += ", " + assembly.inputs(read);
  }
  return assembly.emit(text + ";", kMemory);
}

Values convert_commit_copies(NvvmBuilder& builder, simt::CommitCopiesOp,
                             simt::CommitCopiesOp::Adaptor) {
  return Assembly(builder).emit("cp.async.commit_group;", kMemory);
}

Values convert_await_copies(NvvmBuilder& builder, simt::AwaitCopiesOp op,
                            simt::AwaitCopiesOp::Adaptor) {
  return Assembly(builder).emit(kp::format("cp.async.wait_group {};", op.getPending()), kMemory);
}

Values convert_proxy_fence(NvvmBuilder& builder, simt::ProxyFenceOp op,
                           simt::ProxyFenceOp::Adaptor) {
  return Assembly(builder).emit(
      op->hasAttr(kGlobalMark) ? "fence.proxy.async;" : "fence.proxy.async.shared::cta;", kMemory);
}

}  // namespace

void add_memory_patterns(RewritePatternSet& patterns, const LLVMTypeConverter& types) {
  add_patterns(patterns, types, convert_load, convert_store, convert_update, convert_compare_swap,
               convert_shared_base, convert_shared_load, convert_shared_store, convert_shared_add,
               convert_ldmatrix, convert_stmatrix, convert_copy, convert_commit_copies,
               convert_await_copies, convert_proxy_fence);
}

}  // namespace kp::agent::lowering
