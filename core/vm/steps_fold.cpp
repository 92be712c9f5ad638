#include "simd/copy.h"
#include "simd/reduce.h"
#include "support/function_ref.h"
#include "vm/folding.h"
#include "vm/lanes.h"
#include "vm/materialize.h"
#include "vm/steps.h"

// `Reduce`, `Scan` and `Map`: the ops whose region works on scalars.
namespace kp::vm {
namespace {

/// One dense array for each operand.
using Arrays = std::vector<std::byte*>;
/// Applies the region to `count` lanes.
using ApplyRegion = FunctionRef<void(std::span<std::byte* const> arguments,
                                     std::span<std::byte* const> yields, size_t count)>;

/// The strides by which an array of shape [a, b, inner] is stored as [b, a, inner].
Strides swapped_strides(const ir::Shape& shape, size_t size) {
  Strides strides = dense_strides({shape[1], shape[0], shape[2]}, size);
  std::swap(strides[0], strides[1]);
  return strides;
}

/// Whether more copies of a `Head`'s last element would leave its reduction as it is.
bool ignores_repeats(BinaryOp op, const Tile& head, size_t size) {
  if (op == BinaryOp::Add)
    return load_element(head.data + (head.dense_count - 1) * size, size) == 0;
  return op != BinaryOp::Mul;
}

const Instruction* simple_fold(const Instruction& instruction, Frame& frame) {
  const Operand& result = instruction.out[0];
  const Tile& tile = frame[instruction.in[0]];
  Folding fold(*instruction.op, instruction.in[0].shape);
  const bool folds_head =
      tile.form == Form::Head && !fold.is_scan &&
      ignores_repeats(static_cast<BinaryOp>(instruction.immediate), tile, result.size);
  if (folds_head) fold.length = tile.dense_count;
  const std::byte* in = folds_head ? tile.data : dense_data(frame, instruction.in[0]);
  std::byte* out = frame.buffer(result);
  if (fold.is_reversed) {
    const Strides strides = dense_strides(fold.shape(), result.size);
    std::byte* scanned = frame.scratch->take(result.bytes());
    copy_strided(out, strides, fold.in_folding_order(in, strides), fold.shape(), result.size);
    instruction.axis_loop(scanned, out, fold.outer, fold.length, fold.inner);
    copy_strided(out, strides, fold.in_folding_order(scanned, strides), fold.shape(), result.size);
  } else {
    instruction.axis_loop(out, in, fold.outer, fold.length, fold.inner);
  }
  set_dense(frame, result);
  return instruction.next();
}

/// Combines neighbours along the folded axis, and halves it so until one is left.
void reduce_with(const Instruction& instruction, Frame& frame, ApplyRegion combine) {
  const Folding fold(*instruction.op, instruction.in[0].shape);
  const size_t count = instruction.op->operands.size();
  std::vector<const std::byte*> rows(count);
  Arrays arrays(3 * count);  // The left sides, the right sides and their combinations.
  for (size_t i = 0; i < count; ++i) rows[i] = dense_data(frame, instruction.in[i]);
  for (size_t i = 0; i < arrays.size(); ++i) {
    arrays[i] = frame.scratch->take(instruction.in[i % count].bytes() / 2);
  }
  for (int32_t length = fold.length / 2; length > 0; length /= 2) {
    const int32_t pairs = fold.outer * length;
    for (size_t i = 0; i < count; ++i) {
      const ptrdiff_t size = instruction.in[i].size;
      const ptrdiff_t row_bytes = fold.inner * size;
      for (const size_t side : {0, 1}) {
        simd::copy_2d(arrays[side * count + i], {row_bytes, size}, rows[i] + side * row_bytes,
                      {2 * row_bytes, size}, pairs, fold.inner, size);
      }
      rows[i] = arrays[2 * count + i];
    }
    combine(std::span(arrays).first(2 * count), std::span(arrays).last(count),
            static_cast<size_t>(pairs) * fold.inner);
  }
  for (size_t i = 0; i < count; ++i) {
    std::memcpy(frame.buffer(instruction.out[i]), rows[i], instruction.out[i].bytes());
    set_dense(frame, instruction.out[i]);
  }
}

/// Scans arrays of shape [length, lanes] along their rows. When there are few lanes, the rows are
/// cut into segments that are scanned side by side. Left operands always come from earlier rows.
class RowScanner {
 public:
  RowScanner(const Instruction& instruction, Frame& frame, ApplyRegion combine)
      : operands_(instruction.in.data(), instruction.op->operands.size()),
        scratch_(*frame.scratch),
        combine_(combine),
        pointers_(3 * operands_.size()) {}

  Arrays scan(const Arrays& input, int32_t length, int32_t lanes) {
    const int32_t segments = segment_count(length, lanes);
    const int32_t depth = length / segments;
    const int32_t width = segments * lanes;
    const Arrays rows = swap_axes(input, {segments, depth, lanes});
    for (int32_t at = width; at < depth * width; at += width)
      combine(rows, at - width, at, at, width);
    if (segments == 1) return rows;

    // The last row holds each segment's total. Scanned, it gives what precedes the next segment.
    const int32_t last = (depth - 1) * width;
    Arrays totals = rows;
    for (size_t i = 0; i < totals.size(); ++i) totals[i] += last * operands_[i].size;
    const Arrays running = scan(totals, segments, lanes);
    for (size_t i = 0; i < totals.size(); ++i) {
      std::memmove(totals[i], running[i], width * operands_[i].size);
    }
    for (int32_t at = lanes; at < last; at += width) combine(rows, last, at, at, width - lanes);
    return swap_axes(rows, {depth, segments, lanes});
  }

 private:
  static int32_t segment_count(int32_t length, int32_t lanes) {
    int32_t segments = 1;
    while (4 * segments * segments <= length &&
           static_cast<size_t>(2 * segments) * lanes <= LaneProgram::kChunk) {
      segments *= 2;
    }
    return segments;
  }

  Arrays swap_axes(Arrays arrays, const ir::Shape& shape) {
    if (shape[0] == 1) return arrays;
    for (size_t i = 0; i < arrays.size(); ++i) {
      const size_t size = operands_[i].size;
      std::byte* swapped = scratch_.take(shape.element_count() * size);
      copy_strided(swapped, swapped_strides(shape, size), {arrays[i], dense_strides(shape, size)},
                   shape, size);
      arrays[i] = swapped;
    }
    return arrays;
  }

  /// The three places count elements.
  void combine(const Arrays& arrays, size_t left, size_t right, size_t out, size_t count) {
    const size_t n = arrays.size();
    for (size_t i = 0; i < n; ++i) {
      pointers_[i] = arrays[i] + left * operands_[i].size;
      pointers_[n + i] = arrays[i] + right * operands_[i].size;
      pointers_[2 * n + i] = arrays[i] + out * operands_[i].size;
    }
    combine_(std::span(pointers_).first(2 * n), std::span(pointers_).last(n), count);
  }

  std::span<const Operand> operands_;
  Scratch& scratch_;
  ApplyRegion combine_;
  Arrays pointers_;
};

void scan_with(const Instruction& instruction, Frame& frame, ApplyRegion combine) {
  const Folding fold(*instruction.op, instruction.in[0].shape);
  const ir::Shape shape = fold.shape();
  Arrays rows(instruction.op->operands.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    const Operand& operand = instruction.in[i];
    const Strides strides = dense_strides(shape, operand.size);
    rows[i] = frame.scratch->take(operand.bytes());
    copy_strided(rows[i], swapped_strides(shape, operand.size),
                 fold.in_folding_order(dense_data(frame, operand), strides), shape, operand.size);
  }

  rows = RowScanner(instruction, frame, combine).scan(rows, fold.length, fold.outer * fold.inner);
  for (size_t i = 0; i < rows.size(); ++i) {
    const Operand& result = instruction.out[i];
    copy_strided(frame.buffer(result), dense_strides(shape, result.size),
                 fold.in_folding_order(rows[i], swapped_strides(shape, result.size)), shape,
                 result.size);
    set_dense(frame, result);
  }
}

/// Each lane is a pack of neighbouring elements. A tile smaller than one pack is padded with zeros.
void map_with(const Instruction& instruction, Frame& frame, ApplyRegion apply) {
  const ir::Op& op = *instruction.op;
  const auto pack = static_cast<size_t>(op.get<ir::MapAttr>().pack);
  const auto count = static_cast<size_t>(instruction.out[0].count);
  const size_t packs = (count + pack - 1) / pack;
  const auto members = [&](size_t place) { return (count + pack - 1 - place) / pack; };

  Arrays arguments;
  for (const Operand& operand : std::span(instruction.in).first(op.operands.size())) {
    const std::byte* data = dense_data(frame, operand);
    const ptrdiff_t size = operand.size;
    for (size_t place = 0; place < pack; ++place) {
      std::byte* lanes = arguments.emplace_back(frame.scratch->take(packs * size));
      store_element(lanes + (packs - 1) * size, 0, size);
      simd::copy_2d(lanes, {0, size}, data + place * size, {0, size * static_cast<ptrdiff_t>(pack)},
                    1, members(place), size);
    }
  }
  Arrays yields(op.results.size() * pack);
  for (size_t i = 0; i < yields.size(); ++i) {
    yields[i] = frame.scratch->take(packs * instruction.out[i / pack].size);
  }
  apply(arguments, yields, packs);
  for (size_t i = 0; i < op.results.size(); ++i) {
    const Operand& result = instruction.out[i];
    const ptrdiff_t size = result.size;
    for (size_t place = 0; place < pack; ++place) {
      simd::copy_2d(frame.buffer(result) + place * size, {0, size * static_cast<ptrdiff_t>(pack)},
                    yields[i * pack + place], {0, size}, 1, members(place), size);
    }
    set_dense(frame, result);
  }
}

void run_with(const Instruction& instruction, Frame& frame, ApplyRegion apply) {
  switch (instruction.op->kind) {
    case ir::OpKind::Reduce: return reduce_with(instruction, frame, apply);
    case ir::OpKind::Scan: return scan_with(instruction, frame, apply);
    default: return map_with(instruction, frame, apply);
  }
}

const Instruction* across_lanes(const Instruction& instruction, Frame& frame) {
  const auto captured = std::span(instruction.in).subspan(instruction.op->operands.size());
  run_with(instruction, frame, LaneProgram::Runner(*instruction.lanes, frame, captured));
  return instruction.next();
}

const Instruction* element_by_element(const Instruction& instruction, Frame& frame) {
  const auto arguments = std::span(instruction.out).subspan(instruction.op->results.size());
  const auto yields = std::span(instruction.in).subspan(instruction.op->operands.size());
  run_with(instruction, frame, [&](auto in, auto out, size_t count) {
    for (size_t lane = 0; lane < count; ++lane) {
      for (size_t i = 0; i < arguments.size(); ++i) {
        const size_t size = arguments[i].size;
        frame[arguments[i]].base =
            to_base(load_element(in[i] + lane * size, size), arguments[i].type);
      }
      frame.execute(instruction.next());
      for (size_t i = 0; i < yields.size(); ++i) {
        store_element(out[i] + lane * yields[i].size, frame[yields[i]].base, yields[i].size);
      }
    }
  });
  return instruction.target();
}

}  // namespace

bool prepare_simple_fold(Instruction& instruction) {
  const std::optional<BinaryOp> op = single_operation(instruction.op->regions[0]);
  if (!op) return false;
  const auto find_loop =
      instruction.op->kind == ir::OpKind::Scan ? simd::scan_loop : simd::reduce_loop;
  instruction.axis_loop = find_loop(*op, instruction.in[0].type);
  instruction.immediate = static_cast<int64_t>(*op);
  instruction.step = simple_fold;
  return instruction.axis_loop != nullptr;
}

void prepare_across_lanes(Instruction& instruction) { instruction.step = across_lanes; }

void prepare_element_by_element(Instruction& instruction) { instruction.step = element_by_element; }

}  // namespace kp::vm
