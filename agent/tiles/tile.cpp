#include "tiles/tile.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/Builders.h>
#include <mlir/IR/DialectImplementation.h>

#include <bit>

#include "tiles/tile_dialect.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "tiles/tile_attrs.cpp.inc"
#define GET_OP_CLASSES
#include "tiles/tile_ops.cpp.inc"

namespace kp::agent::tiles {
namespace {

/// Prints `#layout1` where a layout would be spelt out.
struct LayoutAliases : mlir::OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(mlir::Attribute attribute, llvm::raw_ostream& name) const override {
    if (!llvm::isa<LayoutAttr>(attribute)) return AliasResult::NoAlias;
    name << "layout";
    return AliasResult::FinalAlias;
  }
};

}  // namespace

void TileDialect::initialize() {
  addAttributes<LayoutAttr>();
  addOperations<ConvertLayoutOp, BorrowSharedOp, ReturnSharedOp>();
  addInterfaces<LayoutAliases>();
}

BitList vector_bits_of(mlir::Operation* access) {
  const auto bits = access->getAttrOfType<mlir::DenseI32ArrayAttr>(kVectorBitsAttribute);
  return bits ? BitList(bits.asArrayRef()) : BitList();
}

bool is_access(mlir::Operation* op) {
  return llvm::isa<tt::LoadOp, tt::StoreOp, tt::AtomicRMWOp, tt::AtomicCASOp>(op);
}

int thread_bits(mlir::Operation* op) {
  return kLaneBits + std::countr_zero(static_cast<unsigned>(tt::num_warps(op)));
}

mlir::RankedTensorType with_layout(mlir::Type tile, const Layout& layout) {
  return llvm::cast<mlir::RankedTensorType>(tile).cloneWithEncoding(
      LayoutAttr::get(tile.getContext(), layout.threads()));
}

Layout layout_of(mlir::Value tile) {
  const mlir::Attribute encoding = llvm::cast<mlir::RankedTensorType>(tile.getType()).getEncoding();
  return {element_count(tile), llvm::cast<LayoutAttr>(encoding).getThreads()};
}

}  // namespace kp::agent::tiles
