// `mma`, and the instructions that move its fragments. In a fragment, each four lanes share a row
// (of B, a column), and each register holds neighbours along it.

#include <algorithm>

#include "emulator/instructions/instruction_set.h"
#include "emulator/instructions/lanewise.h"

namespace kp::emulator {
namespace {

constexpr int kSide = 8;
constexpr int kLanesInRow = 4;

void require_whole_warp(Warp& warp, LaneMask active) {
  if (active == kAllLanes) return;
  throw warp.fault(CUDA_ERROR_ILLEGAL_INSTRUCTION, 0, "it needs a warp of 32 threads");
}

// ---- Matrices of 8 by 8 halves. Row by row, their pairs are in the order of the lanes.

struct Tile {
  uint32_t pairs[kLanes];

  Tile transposed() const {
    const auto halves = std::bit_cast<std::array<uint16_t, kSide * kSide>>(*this);
    std::array<uint16_t, kSide * kSide> result;
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; ++column) {
        result[row * kSide + column] = halves[column * kSide + row];
      }
    }
    return std::bit_cast<Tile>(result);
  }

  std::byte* row(int index) { return reinterpret_cast<std::byte*>(&pairs[index * kLanesInRow]); }
};

constexpr uint32_t kRowBytes = sizeof(Tile) / kSide;

Tile tile_in(const Warp& warp, Operand operand) { return *warp.cells<Tile>(operand); }

/// The operands are the tiles, then the address of one row for each lane.
void load_tiles(const Instruction& instruction, Warp& warp, LaneMask active) {
  require_whole_warp(warp, active);
  const int count = instruction.modes.count;
  Access access(warp, instruction, instruction.operands[count], kRowBytes);
  for (int i = 0; i < count; ++i) {
    Tile tile;
    for (int row = 0; row < kSide; ++row) {
      std::memcpy(tile.row(row), access.read(i * kSide + row), kRowBytes);
    }
    if (instruction.modes.variant != 0) tile = tile.transposed();
    warp.store(instruction.operands[i], tile.pairs, active);
  }
}

void store_tiles(const Instruction& instruction, Warp& warp, LaneMask active) {
  require_whole_warp(warp, active);
  const int count = instruction.modes.count;
  Access access(warp, instruction, instruction.operands[count], kRowBytes);
  for (int i = 0; i < count; ++i) {
    Tile tile = tile_in(warp, instruction.operands[i]);
    if (instruction.modes.variant != 0) tile = tile.transposed();
    for (int row = 0; row < kSide; ++row) {
      std::memcpy(access.write(i * kSide + row, tile.row(row)), tile.row(row), kRowBytes);
    }
  }
}

void transpose_tile(const Instruction& instruction, Warp& warp, LaneMask active) {
  require_whole_warp(warp, active);
  warp.store(instruction.operands[0], tile_in(warp, instruction.operands[1]).transposed().pairs,
             active);
}

void take_tile_shape(Decoder& decoder) {
  for (const std::string_view needed : {"sync", "aligned", "m8n8"}) decoder.need_index(needed);
  decoder.need_type("b16");
}

void decode_tile_access(Decoder& decoder) {
  const bool loads = decoder.statement().opcode == "ldmatrix";
  if (!loads) decoder.require_target(90);
  take_tile_shape(decoder);
  const size_t count = decoder.modes.count = 1 << decoder.need_index("x1 x2 x4");
  decoder.modes.variant = decoder.take("trans");
  std::vector<Operand> operands;
  loads ? decoder.add_destinations(operands, 0, count, kB32)
        : decoder.add_sources(operands, 1, count, kB32);
  operands.push_back(decoder.sole_address(loads ? 1 : 0, decoder.take_space("shared")));
  decoder.emit_collective(loads ? load_tiles : store_tiles, std::move(operands),
                          decoder.constant(kAllLanes));
}

void decode_tile_transpose(Decoder& decoder) {
  take_tile_shape(decoder);
  decoder.need_index("trans");
  decoder.emit_collective(transpose_tile, {decoder.destination(0, kB32), decoder.source(1, kB32)},
                          decoder.constant(kAllLanes));
}

// ---- `mma`. Products are exact, and are summed in fp64, which is exact for the integers too.

constexpr int kMostRows = 16;
constexpr int kMostInRegister = 8;

/// What one register holds across the warp: `kSide` rows, each of `kLanesInRow` lanes' elements.
using Elements = double[kLanes * kMostInRegister];

int elements_in_register(const Type& type) { return std::max(32 / type.bits, 1); }

template <typename Element, typename Decode>
void unpack_as(const void* cells, Elements& values, Decode decode) {
  constexpr size_t kCount = kLanes * std::max<size_t>(4 / sizeof(Element), 1);
  const auto* __restrict elements = static_cast<const Element*>(cells);
  for (size_t i = 0; i < kCount; ++i) values[i] = decode(elements[i]);
}

void unpack_register(const Warp& warp, Operand operand, const Type& type, Elements& values) {
  const uint32_t* cells = warp.cells<uint32_t>(operand);
  if (type.format == &kHalf) return unpack_as<uint16_t>(cells, values, from_half);
  if (type.format == &kBrainFloat) return unpack_as<uint16_t>(cells, values, from_brain_float);
  if (type.format == &kSingle) return unpack_as<float>(cells, values, std::identity());
  if (type.format == &kDouble) return unpack_as<double>(cells, values, std::identity());
  if (type.format == &kTensorFloat) {
    return unpack_as<uint32_t>(cells, values, [](uint32_t x) {
      return from_cell<float>(x >> kTensorFloatPadding << kTensorFloatPadding);
    });
  }
  const int count = elements_in_register(type);
  for (int i = 0; i < kLanes * count; ++i) {
    const Bits code = type.element(cells[i / count], i % count);
    values[i] = type.is_float() ? decode(*type.format, code)
                                : static_cast<double>(static_cast<int64_t>(type.extended(code)));
  }
}

/// How a `mma` spreads over registers. Its `variant` is its rows, and its `second_variant` its
/// depth.
struct Fragments {
  explicit Fragments(const Modes& modes)
      : rows(modes.variant),
        depth(modes.second_variant),
        run(kLanesInRow * elements_in_register(*modes.source)),
        b(depth / run),
        a(b * rows / kSide),
        c(rows * kSide / kLanes / elements_in_register(*modes.type)) {}

  int rows;
  int depth;
  /// How far along the depth one register of A or B reaches.
  int run;
  /// The numbers of registers.
  int b;
  int a;
  int c;
};

using Sums = double[kMostRows][kSide];

/// Calls `visit` with each sum that the accumulator's register `index` holds, in its order.
template <typename Visit>
void for_each_sum(Sums& sums, const Type& type, int index, Visit visit) {
  const bool is_packed = type.bits == 16;
  double* first = is_packed ? sums[index * kSide] : &sums[index / 2 * kSide][index % 2];
  if (is_packed) {
    for (int i = 0; i < 2 * kLanes; ++i) visit(i, first[i]);
  } else {
    for (int i = 0; i < kLanes; ++i) visit(i, first[2 * i]);
  }
}

void write_sums(const Modes& modes, Sums& sums, int index, Warp& warp, Operand to) {
  const auto fill = [&]<typename Element>(Element, auto convert) {
    auto* elements = warp.writable_cells<Element>(to);
    for_each_sum(sums, *modes.type, index, [&](int i, double sum) { elements[i] = convert(sum); });
  };
  if (modes.type == &kF32) return fill(float{}, with_canonical_nan);
  if (modes.type == &kF64) return fill(double{}, std::identity());
  if (modes.type->is_float())
    return fill(uint16_t{}, [](double sum) { return encode(kHalf, sum); });
  fill(uint32_t{}, [&](double sum) {
    return static_cast<int64_t>(modes.satfinite ? std::clamp<double>(sum, INT32_MIN, INT32_MAX)
                                                : sum);
  });
}

/// Adds the product of `kSide` by `depth` and `depth` by `kSide` elements.
void accumulate(double (*__restrict sums)[kSide], const double* left, const double (*right)[kSide],
                int depth) {
  for (int k = 0; k < depth; ++k) {
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; ++column) {
        sums[row][column] = std::fma(left[row * depth + k], right[k][column], sums[row][column]);
      }
    }
  }
}

/// The operands are the registers of D, A, B and C.
void multiply_matrices(const Instruction& instruction, Warp& warp, LaneMask active) {
  require_whole_warp(warp, active);
  const Modes& modes = instruction.modes;
  const Fragments fragments(modes);
  const Operand* a = &instruction.operands[fragments.c];
  const Operand* b = a + fragments.a;
  const Operand* c = b + fragments.b;

  alignas(Row) Elements values;
  alignas(Row) Sums sums;
  for (int i = 0; i < fragments.c; ++i) {
    unpack_register(warp, c[i], *modes.type, values);
    for_each_sum(sums, *modes.type, i, [&](int at, double& sum) { sum = values[at]; });
  }
  for (int step = 0; step < fragments.b; ++step) {
    alignas(Row) double right[kLanesInRow * kMostInRegister][kSide];
    unpack_register(warp, b[step], *modes.second_source, values);
    for (int column = 0; column < kSide; ++column) {
      for (int k = 0; k < fragments.run; ++k) right[k][column] = values[column * fragments.run + k];
    }
    for (int top = 0; top < fragments.rows; top += kSide) {
      unpack_register(warp, *a++, *modes.source, values);
      accumulate(&sums[top], values, right, fragments.run);
    }
  }
  for (int i = 0; i < fragments.c; ++i) write_sums(modes, sums, i, warp, instruction.operands[i]);
}

struct MatrixForm {
  std::string_view inputs;
  std::string_view accumulators;
  std::string_view shapes;
  int architecture;
};

constexpr MatrixForm kMatrixForms[] = {
    {"f16", "f16 f32", "m16n8k8 m16n8k16", 75},
    {"bf16", "f32", "m16n8k8 m16n8k16", 80},
    {"tf32", "f32", "m16n8k4 m16n8k8", 80},
    {"e4m3 e5m2", "f16 f32", "m16n8k16 m16n8k32", 89},
    {"u8 s8", "s32", "m8n8k16 m16n8k16 m16n8k32", 80},
    {"u4 s4", "s32", "m8n8k32 m16n8k32 m16n8k64", 80},
    {"f64", "f64", "m8n8k4", 80},
    {"f64", "f64", "m16n8k4 m16n8k8 m16n8k16", 90},
};

void take_matrix_form(Decoder& decoder) {
  Modes& modes = decoder.modes;
  modes.type = &decoder.need_type("f16 f32 f64 s32");
  modes.source = &decoder.need_type("f16 bf16 tf32 e4m3 e5m2 u8 s8 u4 s4 f64");
  for (const MatrixForm& form : kMatrixForms) {
    if (!is_among(modes.source->name, form.inputs)) continue;
    const auto& modifiers = decoder.statement().modifiers;
    const auto shape = std::ranges::find_if(
        modifiers, [&](std::string_view modifier) { return is_among(modifier, form.shapes); });
    if (shape == modifiers.end() || !is_among(modes.type->name, form.accumulators)) continue;
    decoder.take(*shape);
    decoder.require_target(form.architecture);
    modes.second_source = &decoder.need_type(form.inputs);
    decoder.need_type(modes.type->name);
    modes.variant = shape->starts_with("m16") ? 16 : 8;
    modes.second_variant = std::stoi(std::string(shape->substr(shape->find('k') + 1)));
    return;
  }
  throw decoder.refusal("unsupported shape or types");
}

void decode_matrix_multiply(Decoder& decoder) {
  for (const std::string_view needed : {"sync", "aligned", "row", "col"})
    decoder.need_index(needed);
  const auto& modifiers = decoder.statement().modifiers;
  if (std::ranges::find(modifiers, "col") < std::ranges::find(modifiers, "row")) {
    throw decoder.refusal("the layouts must be .row.col");
  }
  take_matrix_form(decoder);
  Modes& modes = decoder.modes;
  modes.satfinite = modes.type == &kS32 && decoder.take("satfinite");
  if (modes.type == &kF64) decoder.take("rn");

  const Fragments fragments(modes);
  const Type& cell = modes.type == &kF64 ? kB64 : kB32;
  std::vector<Operand> operands;
  decoder.add_destinations(operands, 0, fragments.c, cell);
  decoder.add_sources(operands, 1, fragments.a, cell);
  decoder.add_sources(operands, 2, fragments.b, cell);
  decoder.add_sources(operands, 3, fragments.c, cell);
  decoder.emit_collective(multiply_matrices, std::move(operands), decoder.constant(kAllLanes));
}

constexpr Definition kMatrixInstructions[] = {
    {"ldmatrix", decode_tile_access},
    {"stmatrix", decode_tile_access},
    {"movmatrix", decode_tile_transpose},
    {"mma", decode_matrix_multiply},
};

}  // namespace

Definitions matrix_instructions() { return kMatrixInstructions; }

}  // namespace kp::emulator
