#pragma once

#include <type_traits>
#include <utility>

#include "emulator/machine/warp.h"

/// Makes a handler from a function of one lane's values, as a loop that the compiler vectorises.
namespace kp::emulator {

template <typename T>
using CellOf = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;

template <typename T>
T from_cell(CellOf<T> cell) {
  if constexpr (std::is_same_v<T, bool>) {
    return (cell & 1) != 0;
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(cell);
  } else {
    return std::bit_cast<T>(cell);
  }
}

template <typename T>
CellOf<T> to_cell(T value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<CellOf<T>>(value);
  } else {
    return std::bit_cast<CellOf<T>>(value);
  }
}

/// The values of all lanes, before they are stored in an instruction's first operand.
template <typename T>
struct LaneResults {
  static constexpr size_t kOperands = 1;

  void set(int lane, T value) { cells[lane] = to_cell(value); }
  void store(Warp& warp, const Operand* to, LaneMask lanes) const { warp.store(*to, cells, lanes); }

  alignas(Row) CellOf<T> cells[kLanes];
};

/// The same for its first two.
template <typename A, typename B>
struct LaneResults<std::pair<A, B>> {
  static constexpr size_t kOperands = 2;

  void set(int lane, std::pair<A, B> value) {
    first.set(lane, value.first);
    second.set(lane, value.second);
  }

  void store(Warp& warp, const Operand* to, LaneMask lanes) const {
    first.store(warp, to, lanes);
    second.store(warp, to + 1, lanes);
  }

  LaneResults<A> first;
  LaneResults<B> second;
};

template <auto kFunction, typename Result, typename... Args, size_t... kIndex>
void apply_to_lanes(const Instruction& instruction, Warp& warp, LaneMask active,
                    std::index_sequence<kIndex...>) {
  LaneResults<Result> results;
  const Operand* operands = instruction.operands.data();
  const Modes modes = instruction.modes;
  const auto loop = [&](const CellOf<Args>*... sources) {
    for (int lane = 0; lane < kLanes; ++lane) {
      if constexpr (std::is_invocable_v<decltype(kFunction), Args...>) {
        results.set(lane, kFunction(from_cell<Args>(sources[lane])...));
      } else {
        results.set(lane, kFunction(modes, from_cell<Args>(sources[lane])...));
      }
    }
  };
  loop(warp.cells<CellOf<Args>>(operands[results.kOperands + kIndex])...);
  results.store(warp, operands, active);
}

template <auto kFunction, typename Signature = decltype(kFunction)>
struct Lanewise;

template <auto kFunction, typename Result, typename... Args>
struct Lanewise<kFunction, Result (*)(Args...)> {
  [[gnu::flatten]] static void run(const Instruction& instruction, Warp& warp, LaneMask active) {
    apply_to_lanes<kFunction, Result, Args...>(instruction, warp, active,
                                               std::index_sequence_for<Args...>());
  }
};

template <auto kFunction, typename Result, typename... Args>
struct Lanewise<kFunction, Result (*)(const Modes&, Args...)>
    : Lanewise<kFunction, Result (*)(Args...)> {};

/// `kFunction` takes the sources, after a `const Modes&` if it likes, and gives the destination or
/// a pair of them. It sees the junk of inactive lanes too, so no value may make it trap.
template <auto kFunction>
inline constexpr Handler lanewise = &Lanewise<kFunction>::run;

template <typename... Types>
struct TypeList {};

/// For what does not depend on a sign.
using Words = TypeList<uint32_t, uint64_t>;
using Integers = TypeList<uint16_t, uint32_t, uint64_t, int16_t, int32_t, int64_t>;
using LongIntegers = TypeList<uint32_t, uint64_t, int32_t, int64_t>;

template <typename T>
bool holds_exactly(const Type& type) {
  return sizeof(T) * 8 == type.bits && std::is_floating_point_v<T> == type.is_float() &&
         std::is_signed_v<T> == (type.is_signed() || type.is_float());
}

/// Gives `choose` the C++ type that is `type`, or else the unsigned one that is its cell.
template <typename... Types, typename Choose>
Handler choose_by_type(TypeList<Types...>, const Type& type, Choose choose) {
  Handler handler = nullptr;
  if (((holds_exactly<Types>(type) && (handler = choose(Types{}))) || ...)) return handler;
  return type.bits == 64 ? choose(uint64_t{}) : choose(uint32_t{});
}

/// The `lanewise` handler of `function<T>`, for the `T` in the `TypeList` that suits the type.
#define KP_LANEWISE_FOR(List, type, function) \
  choose_by_type(List{}, type, []<typename T>(T) { return lanewise<function<T>>; })

}  // namespace kp::emulator
