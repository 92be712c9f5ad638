// Prints and assertions, as records in the log that lowering/abi.h describes.

#include "tiles/distribute/combining.h"
#include "tiles/distribute/exchange.h"
#include "tiles/distribute/ops.h"

namespace kp::agent::tiles {
namespace {

namespace arith = mlir::arith;
using mlir::Value;

constexpr uint64_t kWordBytes = 8;

/// One thread reserves the record, and each element's owner writes it.
void write_record(ThreadBuilder& builder, mlir::Operation* op, const Bundle& tiles) {
  const Index count = tiles.empty() ? 0 : tiles.front().layout.count();
  const auto site = op->getAttrOfType<mlir::IntegerAttr>(tt::kSiteAttribute);
  const Value nowhere = builder.create<tt::IntToPtrOp>(
      tt::PointerType::get(builder.getI64Type()), builder.constant(builder.getI64IntegerAttr(0)));
  const Values reserved = builder.when(
      builder.is_owner(builder.scalar_layout()),
      {nowhere, builder.constant(builder.getBoolAttr(false))}, [&]() -> Values {
        return builder.create<simt::LogReserveOp>(site.getInt(), tiles.size() * count * kWordBytes)
            .getResults();
      });
  if (tiles.empty()) return;

  const Value payload = share_from_owners(builder, builder.scalar(reserved[0])).at(0);
  const Value has_room = share_from_owners(builder, builder.scalar(reserved[1])).at(0);
  for (const auto [number, tile] : llvm::enumerate(tiles)) {
    const Value writes = builder.both(has_room, builder.is_owner(tile.layout));
    for (const Index index : tile.layout.register_indices()) {
      const Value place = builder.index_of(tile.layout, number * count + index);
      const Value word = builder.create<simt::LogWordOp>(tile.at(index));
      builder.create<simt::StoreOp>(builder.create<tt::AddPtrOp>(payload.getType(), payload, place),
                                    writes, word);
    }
  }
}

Held first_failure(ThreadBuilder& builder, const Held& condition) {
  const Layout& layout = condition.layout;
  const Held failures = Held::of(layout, [&](Index index) {
    return builder.create<arith::SelectOp>(condition.at(index), builder.i32(layout.count()),
                                           builder.index_of(layout, index));
  });
  const auto least = [&](mlir::ValueRange a, mlir::ValueRange b) {
    return Values{builder.create<arith::MinUIOp>(a.front(), b.front())};
  };
  return reduce(builder, {failures}, layout.count() - 1, {least, /*is_commutative=*/true}).front();
}

}  // namespace

void emit_print(ThreadBuilder& builder, tt::PrintOp op, const Bundle& tiles) {
  write_record(builder, op, tiles);
}

void emit_assert(ThreadBuilder& builder, tt::AssertOp op, const Held& condition) {
  Value holds;
  for (const Value element : condition.values) holds = builder.both(holds, element);
  Value fails = builder.create<arith::XOrIOp>(holds, builder.both({}));
  if (union_of(condition.layout.threads()) != 0) fails = builder.create<simt::AnyInBlockOp>(fails);
  builder.when(fails, {}, [&] {
    write_record(builder, op, {first_failure(builder, condition)});
    // A thread that left by itself would strand the rest of its warp.
    if (!builder.is_alone()) builder.create<simt::ExitOp>();
    return Values();
  });
}

}  // namespace kp::agent::tiles
