#include "lowering/places.h"

#include <mlir/IR/BuiltinAttributes.h>

namespace kp::agent::lowering {

using namespace mlir;

SmallVector<FileLineColLoc> places_of(Location location) {
  // Through aliases, a short text can spell a huge tree.
  constexpr int kMaxSteps = 1000;
  SmallVector<FileLineColLoc> places;
  SmallVector<Location> pending = {location};
  for (int step = 0; step < kMaxSteps && !pending.empty(); ++step) {
    const Location next = pending.pop_back_val();
    if (const auto place = dyn_cast<FileLineColLoc>(next)) {
      places.push_back(place);
    } else if (const auto call = dyn_cast<CallSiteLoc>(next)) {
      pending.append({call.getCaller(), call.getCallee()});
    } else if (const auto named = dyn_cast<NameLoc>(next)) {
      pending.push_back(named.getChildLoc());
    } else if (const auto fused = dyn_cast<FusedLoc>(next)) {
      llvm::append_range(pending, fused.getLocations().take_front());
    }
  }
  return places;
}

SmallVector<FileLineColLoc> script_places_of(Location location) {
  SmallVector<FileLineColLoc> places = places_of(location);
  llvm::erase_if(places, [](FileLineColLoc place) { return place.getFilename() == kTtirFileName; });
  return places;
}

}  // namespace kp::agent::lowering
