#include "compiler/interface.h"

#include "dialect/marks.h"
#include "dialect/pointer_origins.h"
#include "dialect/tma.h"
#include "lowering/core_types.h"
#include "lowering/places.h"

namespace kp::agent {

using namespace mlir;

namespace {

bool holds_pointers(Type type) { return isa<tt::PointerType>(getElementTypeOrSelf(type)); }

std::vector<Parameter> describe_parameters(tt::FuncOp kernel) {
  const tt::PointerOrigins origins(kernel);
  llvm::BitVector read(kernel.getNumArguments());
  llvm::BitVector written(kernel.getNumArguments());
  kernel.walk([&](Operation* op) {
    const bool is_atomic = isa<tt::AtomicRMWOp, tt::AtomicCASOp, tt::DescriptorReduceOp>(op);
    if (is_atomic || isa<tt::LoadOp, tt::DescriptorLoadOp>(op)) {
      read |= origins.of(op->getOperand(0));
    }
    if (is_atomic || isa<tt::StoreOp, tt::DescriptorStoreOp>(op)) {
      written |= origins.of(op->getOperand(0));
    }
  });
  std::vector<Parameter> parameters;
  for (const auto [index, type] : llvm::enumerate(kernel.getArgumentTypes())) {
    const bool is_pointer = holds_pointers(type);
    parameters.push_back({.bytes = tt::byte_size(type),
                          .is_pointer = is_pointer,
                          .may_read = is_pointer && read.test(index),
                          .may_write = is_pointer && written.test(index)});
  }
  return parameters;
}

LogSite describe_site(Operation* op, LogSite::Kind kind, StringRef text) {
  LogSite site{.kind = kind, .text = text.str()};
  if (op->getNumOperands() > 0) {
    llvm::append_range(site.shape, tt::shape_of(op->getOperand(0).getType()));
  }
  for (const FileLineColLoc place : lowering::script_places_of(op->getLoc())) {
    site.path.push_back({place.getFilename().str(), static_cast<int>(place.getLine()),
                         static_cast<int>(place.getColumn())});
  }
  return site;
}

LogSite describe_print(tt::PrintOp print) {
  LogSite site = describe_site(print, LogSite::Kind::Print, print.getPrefix());
  site.hex = print.getHex();
  for (const auto [value, is_signed] : llvm::zip(print.getArgs(), print.getIsSigned())) {
    const ir::ElementType type = lowering::core_type(getElementTypeOrSelf(value), is_signed != 0);
    site.types.push_back(type.is_pointer() ? ScalarType::U64 : type.scalar);
  }
  return site;
}

bool translates_addresses(Operation* op) {
  return isa<tt::IntToPtrOp, tt::PtrToIntOp, tt::PrintOp, tt::ElementwiseInlineAsmOp>(op) &&
         (llvm::any_of(op->getOperandTypes(), holds_pointers) ||
          llvm::any_of(op->getResultTypes(), holds_pointers));
}

int64_t number_on(tt::FuncOp kernel, size_t parameter, StringRef name, int64_t fallback) {
  const auto number = kernel.getArgAttrOfType<IntegerAttr>(parameter, name);
  return number ? number.getInt() : fallback;
}

std::vector<HostDescriptor> describe_descriptors(tt::FuncOp kernel) {
  std::vector<HostDescriptor> descriptors;
  for (size_t number = 0; number < kernel.getNumArguments(); ++number) {
    const auto type = kernel.getArgAttrOfType<TypeAttr>(number, tt::kDescribedAttribute);
    if (!type) continue;
    const RankedTensorType tile = cast<tt::DescriptorType>(type.getValue()).getTile();
    descriptors.push_back(
        {.parameter = number,
         .rank = tile.getShape().size(),
         .element_bytes = tt::byte_size(tile.getElementType()),
         .pads_with_nan = number_on(kernel, number, tt::kPaddingAttribute, 0) == tt::kPadsWithNan});
  }
  return descriptors;
}

}  // namespace

CompiledKernel describe_interface(tt::FuncOp kernel) {
  CompiledKernel described{.threads = tt::num_warps(kernel) * tt::kWarpSize,
                           .parameters = describe_parameters(kernel),
                           .descriptors = describe_descriptors(kernel)};
  kernel.walk([&](Operation* op) {
    described.translates_addresses |= translates_addresses(op);
    if (auto print = dyn_cast<tt::PrintOp>(op)) {
      described.log_sites.push_back(describe_print(print));
    } else if (auto check = dyn_cast<tt::AssertOp>(op)) {
      described.log_sites.push_back(describe_site(op, LogSite::Kind::Assert, check.getMessage()));
    }
  });
  return described;
}

void describe_tensor_maps(tt::FuncOp kernel, CompiledKernel& described) {
  for (const auto [number, type] : llvm::enumerate(kernel.getArgumentTypes())) {
    described.scratch_bytes += number_on(kernel, number, tma::kScratchAttribute, 0);
    if (const uint64_t divisor = number_on(kernel, number, tma::kRequiredDivisorAttribute, 0)) {
      described.required_divisors.push_back({number, divisor});
    }
    if (kernel.getArgAttr(number, kNotNegativeMark)) described.not_negative.push_back(number);
    const auto map = dyn_cast<tt::DescriptorType>(type);
    if (!map) continue;
    const size_t base = number_on(kernel, number, tma::kMapOfAttribute, 0);
    const tma::Box box = tma::box_of(map);
    std::ranges::find(described.descriptors, base, &HostDescriptor::parameter)->map =
        MapFormat{box.element, box.swizzle, {box.shape.begin(), box.shape.end()}};
  }
}

}  // namespace kp::agent
