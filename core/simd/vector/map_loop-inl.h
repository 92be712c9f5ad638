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

HWY_BEFORE_NAMESPACE();
namespace kp::simd::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
using Full = hn::ScalableTag<T>;
template <typename T>
inline constexpr size_t kLanesOf = hn::MaxLanes(Full<T>());

/// Walks along a row. An input that repeats is read from a chunk of copies, with a step of zero,
/// so that one loop serves every mix of dense and repeating inputs.
template <typename T>
struct Cursor {
  const T* at;
  size_t step;

  HWY_INLINE const T* next() { return std::exchange(at, at + step); }
  HWY_INLINE const T* column(size_t index) const { return step == 0 ? at : at + index; }
};

template <typename T, size_t kLanes>
HWY_INLINE Cursor<T> start_row(MapInput& in, void* copies) {
  const auto* row = static_cast<const T*>(std::exchange(in.data, offset_by(in.data, in.row_bytes)));
  if (!in.repeats) return {row, kLanes};
  const hn::CappedTag<T, kLanes> d;
  const auto value = hn::Set(d, load_unaligned<T>(row));
  for (size_t i = 0; i < kLanes; i += hn::MaxLanes(d))
    hn::Store(value, d, static_cast<T*>(copies) + i);
  return {static_cast<const T*>(copies), 0};
}

/// `kChunk(out, in...)` computes `kLanes` elements. `run` is the loop.
template <auto kChunk, size_t kLanes, int kUnroll>
struct ChunkLoop;

template <typename Out, typename... In, void (*kChunk)(Out*, const In*...), size_t kLanes,
          int kUnroll>
struct ChunkLoop<kChunk, kLanes, kUnroll> {
  static void run(const MapBlock& block) {
    if (HWY_UNLIKELY(block.columns < kLanes)) {
      return run_on_joined_rows(run, {kLanes, sizeof(Out), {sizeof(In)...}}, block);
    }
    run_rows(block, std::index_sequence_for<In...>());
  }

  template <size_t... kIndex>
  static HWY_INLINE void run_rows(const MapBlock& block, std::index_sequence<kIndex...>) {
    // The copies are local so that the compiler knows that no store changes them.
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
#pragma unroll kUnroll
    for (size_t chunk = 0; chunk < columns / kLanes; ++chunk)
      kChunk(out + chunk * kLanes, in.next()...);
    if (ragged) hwy::CopyBytes<sizeof(last)>(last, out + columns - kLanes);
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
};

/// For a function of many instructions, or one that is seldom used.
template <auto kFunction>
inline constexpr MapLoop kLoop =
    ChunkLoop<Lanewise<kFunction>::chunk, Lanewise<kFunction>::kLanes, 1>::run;

/// For a function so short that counting would take as long.
template <auto kFunction>
inline constexpr MapLoop kUnrolledLoop =
    ChunkLoop<Lanewise<kFunction>::chunk, Lanewise<kFunction>::kLanes, 4>::run;

}  // namespace kp::simd::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
