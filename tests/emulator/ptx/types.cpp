#include "emulator/ptx/types.h"

#include <algorithm>
#include <unordered_map>

#include "support/format.h"

namespace kp::emulator {
namespace {

using enum Type::Kind;

constexpr FloatFormat kE4M3{4, 3, FloatFormat::Specials::OnlyNan};
constexpr FloatFormat kE5M2{5, 2};
constexpr FloatFormat kE2M1{2, 1, FloatFormat::Specials::None};
constexpr FloatFormat kE2M3{2, 3, FloatFormat::Specials::None};
constexpr FloatFormat kE3M2{3, 2, FloatFormat::Specials::None};

constexpr Type kOtherTypes[] = {
    {"b8", Untyped, 8},
    {"b16", Untyped, 16},
    {"u4", Unsigned, 4},
    {"u8", Unsigned, 8},
    {"u16", Unsigned, 16},
    {"u64", Unsigned, 64},
    {"s4", Signed, 4},
    {"s8", Signed, 8},
    {"s16", Signed, 16},
    {"s64", Signed, 64},
    {"u16x2", Unsigned, 32, nullptr, 2},
    {"s16x2", Signed, 32, nullptr, 2},
    {"f16", Float, 16, &kHalf},
    {"bf16", Float, 16, &kBrainFloat},
    {"tf32", Float, 32, &kTensorFloat},
    {"e4m3", Float, 8, &kE4M3},
    {"e5m2", Float, 8, &kE5M2},
    {"f16x2", Float, 32, &kHalf, 2},
    {"bf16x2", Float, 32, &kBrainFloat, 2},
    {"f32x2", Float, 64, &kSingle, 2},
    {"e4m3x2", Float, 16, &kE4M3, 2},
    {"e5m2x2", Float, 16, &kE5M2, 2},
    {"e2m1x2", Float, 8, &kE2M1, 2},
    {"e2m3x2", Float, 16, &kE2M3, 2},
    {"e3m2x2", Float, 16, &kE3M2, 2},
    // Only an exponent, which `cvt` treats by itself.
    {"ue8m0x2", Float, 16, nullptr, 2},
};

constexpr std::string_view kSpaceNames[] = {"generic", "global", "shared",
                                            "local",   "const",  "param"};

}  // namespace

const Type* find_type(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Type*> types;
    for (const Type* type : {&kPred, &kB32, &kB64, &kU32, &kS32, &kF32, &kF64}) {
      types[type->name] = type;
    }
    for (const Type& type : kOtherTypes) types[type.name] = &type;
    return types;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

const Type& integer_type(Type::Kind kind, int bits) {
  return *find_type(kp::format("{}{}", kind == Signed ? 's' : kind == Unsigned ? 'u' : 'b', bits));
}

std::optional<Space> find_space(std::string_view name) {
  const auto* found = std::find(std::begin(kSpaceNames) + 1, std::end(kSpaceNames), name);
  if (found == std::end(kSpaceNames)) return std::nullopt;
  return static_cast<Space>(found - kSpaceNames);
}

std::string_view name_of(Space space) { return kSpaceNames[static_cast<int>(space)]; }

}  // namespace kp::emulator
