#include "tensor/map.h"

#include <optional>

#include "support/diagnostic.h"
#include "tensor/cast.h"
#include "tensor/copy.h"
#include "tensor/loop_nest.h"

namespace kp::tensor {
namespace {

constexpr int kMostSources = 3;
constexpr int64_t kStagedElements = 2048;
constexpr int64_t kDirectElements = 1 << 16;
constexpr int64_t kTransposedColumns = 64;

struct alignas(64) Buffer {
  std::byte bytes[kStagedElements * sizeof(Bits)];
};

/// How one tensor meets the loop: directly, or through buffers if its rows have gaps or its type
/// is another.
class Port {
 public:
  Port() = default;
  Port(int index, simd::Steps steps, ScalarType stored, ScalarType in_loop)
      : index_(index),
        steps_(steps),
        stored_bytes_(byte_size(stored)),
        loop_bytes_(byte_size(in_loop)) {
    if (index == 0 && stored != in_loop) cast_ = Cast(in_loop, stored);
    if (index != 0 && Cast::is_needed(stored, in_loop)) cast_ = Cast(stored, in_loop);
  }

  bool is_direct() const { return !cast_ && !has_gaps(); }

  simd::MapInput read(const LoopNest::Block& block, Buffer& scratch, Buffer& own) const {
    simd::MapInput input{block.data[index_], steps_.row, steps_.column == 0};
    const size_t columns = input.repeats ? 1 : block.columns;
    if (has_gaps()) {
      Buffer& packed = cast_ ? scratch : own;
      const simd::Steps dense = dense_steps(columns, stored_bytes_);
      simd::copy_2d(&packed, dense, input.data, steps_, block.rows, columns, stored_bytes_);
      input = {&packed, dense.row, false};
    }
    if (!cast_) return input;
    const ptrdiff_t row_bytes = dense_steps(columns, loop_bytes_).row;
    (*cast_)({&own, row_bytes, block.rows, columns, {input}});
    return {&own, row_bytes, input.repeats};
  }

  /// Completes `call` with a place for the results, runs it and delivers them.
  void write(const LoopNest::Block& block, BlockLoop loop, simd::MapBlock call, Buffer& scratch,
             Buffer& own) const {
    call.out = is_direct() ? static_cast<void*>(block.data[0]) : &own;
    call.out_row_bytes = is_direct() ? steps_.row : dense_steps(block.columns, loop_bytes_).row;
    loop(call);
    const simd::Steps dense = dense_steps(block.columns, stored_bytes_);
    if (cast_) {
      (*cast_)({has_gaps() ? static_cast<void*>(&scratch) : block.data[0],
                has_gaps() ? dense.row : steps_.row,
                block.rows,
                block.columns,
                {{&own, call.out_row_bytes, false}}});
    }
    if (has_gaps()) {
      simd::copy_2d(block.data[0], steps_, cast_ ? &scratch : &own, dense, block.rows,
                    block.columns, stored_bytes_);
    }
  }

 private:
  static simd::Steps dense_steps(size_t columns, size_t bytes) {
    return {static_cast<ptrdiff_t>(columns * bytes), static_cast<ptrdiff_t>(bytes)};
  }
  bool has_gaps() const { return steps_.column > static_cast<ptrdiff_t>(stored_bytes_); }

  int index_ = 0;  ///< In the loop nest, where the output is 0.
  simd::Steps steps_{};
  size_t stored_bytes_ = 0;
  size_t loop_bytes_ = 0;
  std::optional<Cast> cast_;
};

/// Whether writing `out` could change elements of `in` before they are read.
bool interferes(const Tensor& out, const Tensor& in) {
  return may_overlap(out, in) && (out.data() != in.data() || out.type != in.type ||
                                  out.strides != broadcast_strides(in, out.shape));
}

/// Turns the nest so that the first source that is transposed against the output is read in tiles.
bool tile_for_transposes(LoopNest& nest, std::span<const Tensor* const> tensors) {
  for (int i = 1; i < static_cast<int>(tensors.size()); ++i) {
    const size_t bytes = tensors[i]->element_bytes();
    if (nest.steps(i).column > static_cast<ptrdiff_t>(bytes) && nest.align_rows_with(i, bytes)) {
      return true;
    }
  }
  return false;
}

}  // namespace

void map(BlockLoop loop, ScalarType result_type, const Tensor& out,
         std::span<const MapSource> sources) {
  check_writable(out);
  std::array<const Tensor*, LoopNest::kMostOperands> tensors{&out};
  std::array<std::optional<Tensor>, kMostSources> snapshots;
  std::array<Bits, kMostSources> constants{};
  size_t count = 1;
  for (size_t i = 0; i < sources.size(); ++i) {
    const Tensor* tensor = sources[i].operand.tensor;
    if (tensor == nullptr) {
      constants[i] = sources[i].operand.scalar.cast(sources[i].type).bits;
    } else {
      tensors[count++] = interferes(out, *tensor) ? &snapshots[i].emplace(clone(*tensor)) : tensor;
    }
  }

  LoopNest nest(out.shape, {tensors.data(), count}, LoopNest::Order::Any);
  const bool tiled = tile_for_transposes(nest, {tensors.data(), count});
  const Port output(0, nest.steps(0), out.type, result_type);
  std::array<Port, kMostSources> inputs;
  bool direct = output.is_direct();
  for (int i = 0, index = 1; i < static_cast<int>(sources.size()); ++i) {
    if (sources[i].operand.tensor == nullptr) continue;
    inputs[i] = Port(index, nest.steps(index), tensors[index]->type, sources[i].type);
    direct = direct && inputs[i].is_direct();
    ++index;
  }

  const int64_t elements = direct ? kDirectElements : kStagedElements;
  nest.for_each_block(tiled ? kTransposedColumns : elements, elements, [&](const auto& block) {
    Buffer scratch;
    Buffer own[kMostSources + 1];
    simd::MapBlock call{.rows = block.rows, .columns = block.columns};
    for (size_t i = 0; i < sources.size(); ++i) {
      call.in[i] = sources[i].operand.tensor != nullptr ? inputs[i].read(block, scratch, own[i])
                                                        : simd::MapInput{&constants[i], 0, true};
    }
    output.write(block, loop, call, scratch, own[kMostSources]);
  });
}

void check_writable(const Tensor& tensor) {
  for (int dim = 0; dim < tensor.rank(); ++dim) {
    if (tensor.strides[dim] == 0 && tensor.shape[dim] > 1 && tensor.numel() > 0) {
      throw Error("RuntimeError",
                  "unsupported operation: more than one element of the written-to tensor refers to "
                  "a single memory location. Please clone() the tensor before performing the "
                  "operation.");
    }
  }
}

bool may_overlap(const Tensor& a, const Tensor& b) {
  const auto end = [](const Tensor& t) { return t.data() + t.extent() * t.element_bytes(); };
  return a.storage == b.storage && a.data() < end(b) && b.data() < end(a);
}

}  // namespace kp::tensor
