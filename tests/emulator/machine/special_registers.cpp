#include "emulator/machine/special_registers.h"

#include <unordered_map>

#include "emulator/machine/block.h"

namespace kp::emulator {
namespace {

template <int kAxis>
void add_axis(std::unordered_map<std::string, SpecialRegister>& registers) {
  const std::string axis{'.', "xyz"[kAxis]};
  registers["%tid" + axis] = [](const Warp& warp, int lane) {
    return position_in(warp.block().launch().block, warp.thread(lane))[kAxis];
  };
  registers["%ntid" + axis] = [](const Warp& warp, int) {
    return warp.block().launch().block[kAxis];
  };
  registers["%ctaid" + axis] = [](const Warp& warp, int) { return warp.block().position()[kAxis]; };
  registers["%nctaid" + axis] = [](const Warp& warp, int) {
    return warp.block().launch().grid[kAxis];
  };
}

std::unordered_map<std::string, SpecialRegister> all_special_registers() {
  std::unordered_map<std::string, SpecialRegister> registers = {
      {"%laneid", [](const Warp&, int lane) -> uint32_t { return lane; }},
      {"%warpid", [](const Warp& warp, int) -> uint32_t { return warp.index(); }},
      {"%lanemask_eq", [](const Warp&, int lane) { return 1U << lane; }},
      {"%lanemask_lt", [](const Warp&, int lane) { return (1U << lane) - 1; }},
      {"%lanemask_le", [](const Warp&, int lane) { return (2U << lane) - 1; }},
      {"%lanemask_ge", [](const Warp&, int lane) { return ~0U << lane; }},
      {"%lanemask_gt", [](const Warp&, int lane) { return ~1U << lane; }},
      {"%nwarpid", [](const Warp&, int) { return 64U; }},
      {"%nsmid", [](const Warp&, int) -> uint32_t { return kMultiprocessors; }},
      {"%smid",
       [](const Warp& warp, int) -> uint32_t { return warp.block().index() % kMultiprocessors; }},
      {"%dynamic_smem_size",
       [](const Warp& warp, int) -> uint32_t {
         return warp.block().launch().dynamic_shared_bytes;
       }},
  };
  add_axis<0>(registers);
  add_axis<1>(registers);
  add_axis<2>(registers);
  return registers;
}

}  // namespace

SpecialRegister find_special_register(std::string_view name) {
  static const auto registers = all_special_registers();
  const auto found = registers.find(std::string(name));
  return found == registers.end() ? nullptr : found->second;
}

}  // namespace kp::emulator
