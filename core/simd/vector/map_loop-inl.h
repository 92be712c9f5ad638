// Turns a function on one chunk of elements into a `MapLoop`.

// Highway includes this once for each instruction set.
#if defined(KP_SIMD_MAP_LOOP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KP_SIMD_MAP_LOOP_INL_H
#undef KP_SIMD_MAP_LOOP_INL_H
#else
#define KP_SIMD_MAP_LOOP_INL_H
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <utility>

#include "simd/element.h"
#include "simd/map.h"
#include "simd/staging.h"
#include "simd/vector/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kp::simd::vector::HWY_NAMESPACE {

/// Walks along a row. An input that repeats is read from a chunk of copies, with a step of zero,
/// so that one loop serves every mix of dense and repeating inputs.
template <typename T>
struct Cursor {
  const T* at;
  size_t step;

  HWY_INLINE const T* next() { return std::exchange(at, at + step); }
  HWY_INLINE const T* column(size_t index) const { return step == 0 ? at : at + index; }
};

HWY_INLINE const void* next_row(MapInput& in) {
  return std::exchange(in.data, offset_by(in.data, in.row_bytes));
}

template <size_t kLanes, typename T>
HWY_INLINE void fill_chunk(T* chunk, const T* element) {
  const hn::CappedTag<T, kLanes> d;
  const auto value = hn::Set(d, load_unaligned<T>(element));
  HWY_UNROLL(8)
  for (size_t i = 0; i < kLanes; i += hn::MaxLanes(d)) hn::StoreU(value, d, chunk + i);
}

template <typename T, size_t kLanes>
HWY_INLINE Cursor<T> start_row(MapInput& in, void* copies) {
  const auto* row = static_cast<const T*>(next_row(in));
  if (!in.repeats) return {row, kLanes};
  fill_chunk<kLanes>(static_cast<T*>(copies), row);
  return {static_cast<const T*>(copies), 0};
}

/// `kChunk(out, in...)` computes `kLanes` elements. `run` is the loop.
template <auto kChunk, size_t kLanes>
struct ChunkLoop;

template <typename Out, typename... In, void (*kChunk)(Out*, const In*...), size_t kLanes>
struct ChunkLoop<kChunk, kLanes> {
  static HWY_NOINLINE void run(const MapBlock& block) {
    if (HWY_UNLIKELY(block.columns < kLanes)) {
      return run_on_joined_rows(run, {kLanes, sizeof(Out), {sizeof(In)...}}, block);
    }
    run_rows(block, std::index_sequence_for<In...>());
  }

  template <size_t... kIndex>
  static HWY_INLINE void run_rows(const MapBlock& block, std::index_sequence<kIndex...>) {
    // The block's fields are copied, so that the compiler knows that no store changes them.
    MapInput in[] = {block.in[kIndex]...};
    void* out = block.out;
    const size_t columns = block.columns;
    const ptrdiff_t out_row_bytes = block.out_row_bytes;
    alignas(HWY_MAX_BYTES) std::byte copies[sizeof...(In)][kLanes * sizeof(Bits)];
    for (size_t rows = block.rows; rows != 0; --rows, out = offset_by(out, out_row_bytes)) {
      run_row(static_cast<Out*>(out), columns,
              start_row<In, kLanes>(in[kIndex], copies[kIndex])...);
    }
  }

  static HWY_INLINE void run_row(Out* out, size_t columns, Cursor<In>... in) {
    // A ragged end overlaps the last whole chunk. It is computed first, as `out` may be an input.
    const bool ragged = columns % kLanes != 0;
    Out last[kLanes];
    if (ragged) kChunk(last, in.column(columns - kLanes)...);
    HWY_UNROLL(1)
    for (size_t chunk = 0; chunk < columns / kLanes; ++chunk)
      kChunk(out + chunk * kLanes, in.next()...);
    if (ragged) hwy::CopyBytes<sizeof(last)>(last, out + columns - kLanes);
  }
};

/// A fast path in front of `kGeneral`, for the layouts that nearly all work has: dense rows of
/// several vectors, where at most the last input repeats. `kWide` computes `kWideVectors` of them.
template <auto kWide, size_t kLanes, MapLoop kGeneral>
struct WideLoop;

inline constexpr size_t kWideVectors = 4;

template <typename Out, typename... In, void (*kWide)(Out*, const In*...), size_t kLanes,
          MapLoop kGeneral>
struct WideLoop<kWide, kLanes, kGeneral> {
  static constexpr size_t kStep = kWideVectors * kLanes;
  static constexpr size_t kLast = sizeof...(In) - 1;
  using Indices = std::index_sequence_for<In...>;

  static void run(const MapBlock& block) {
    const size_t ragged = block.columns % kStep;
    if (HWY_UNLIKELY(block.columns < kStep || block.in[0].repeats ||
                     (kLast == 2 && block.in[1].repeats))) {
      return kGeneral(block);
    }
    if (HWY_UNLIKELY(ragged != 0)) {
      // Less than a vector would be slow, so then the general loop takes over a step earlier.
      return run_in_two_parts(run, kGeneral, block.columns - ragged - (ragged < kLanes ? kStep : 0),
                              {kLanes, sizeof(Out), {sizeof(In)...}}, block);
    }
    if constexpr (kLast > 0) {
      if (block.in[kLast].repeats) return run_rows<true>(block, Indices());
    }
    run_rows<false>(block, Indices());
  }

  /// An input's row. If it repeats, the copies stay in a register.
  template <typename T, bool kRepeats>
  struct Row {
    const T* start;
    T copies[kRepeats ? kStep : 1];

    HWY_INLINE explicit Row(const void* row) : start(static_cast<const T*>(row)) {
      if constexpr (kRepeats) fill_chunk<kStep>(copies, start);
    }
    HWY_INLINE const T* at(size_t column) const { return kRepeats ? copies : start + column; }
  };

  template <bool kLastRepeats, size_t... kIndex>
  static HWY_INLINE void run_rows(const MapBlock& block, std::index_sequence<kIndex...>) {
    MapInput in[] = {block.in[kIndex]...};
    void* out = block.out;
    const size_t columns = block.columns;
    const ptrdiff_t out_row_bytes = block.out_row_bytes;
    HWY_UNROLL(1)
    for (size_t rows = block.rows; rows != 0; --rows, out = offset_by(out, out_row_bytes)) {
      run_row(static_cast<Out*>(out), columns,
              Row<In, (kLastRepeats && kIndex == kLast)>(next_row(in[kIndex]))...);
    }
  }

  template <typename... Rows>
  static HWY_INLINE void run_row(Out* out, size_t columns, const Rows&... in) {
    size_t column = 0;
    HWY_UNROLL(1)
    do {
      kWide(out + column, in.at(column)...);
    } while ((column += kStep) != columns);
  }
};

/// `kFunction` takes and gives vectors with equal numbers of lanes.
template <auto kFunction>
struct Lanewise;

template <typename Result, typename... Operand, Result (*kFunction)(Operand...)>
struct Lanewise<kFunction> {
  static constexpr size_t kLanes = hn::MaxLanes(hn::DFromV<Result>());

  static HWY_INLINE void chunk(hn::TFromV<Result>* out, const hn::TFromV<Operand>*... in) {
    hn::StoreU(kFunction(hn::LoadU(hn::DFromV<Operand>(), in)...), hn::DFromV<Result>(), out);
  }

  /// Stores last, which lets the vectors share the loads of constants.
  static HWY_INLINE void wide_chunk(hn::TFromV<Result>* out, const hn::TFromV<Operand>*... in) {
    Result results[kWideVectors];
    HWY_UNROLL(4)
    for (size_t i = 0; i < kWideVectors; ++i)
      results[i] = kFunction(hn::LoadU(hn::DFromV<Operand>(), in + i * kLanes)...);
    HWY_UNROLL(4)
    for (size_t i = 0; i < kWideVectors; ++i)
      hn::StoreU(results[i], hn::DFromV<Result>(), out + i * kLanes);
  }
};

/// For a function of many instructions, or one that is seldom used.
template <auto kFunction>
inline constexpr MapLoop kLoop =
    ChunkLoop<Lanewise<kFunction>::chunk, Lanewise<kFunction>::kLanes>::run;

/// For the few functions that most time goes to.
template <auto kFunction, auto kWide = Lanewise<kFunction>::wide_chunk>
inline constexpr MapLoop kFastLoop =
    WideLoop<kWide, Lanewise<kFunction>::kLanes, kLoop<kFunction>>::run;

}  // namespace kp::simd::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
