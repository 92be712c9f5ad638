#include "vm/reference.h"

#include "ir/queries.h"
#include "simd/scalar.h"
#include "vm/element_loops.h"
#include "vm/faults.h"
#include "vm/memory.h"
#include "vm/print.h"
#include "vm/run_state.h"
#include "vm/strided.h"

namespace kp::vm {
namespace {

using ir::OpKind;
namespace scalar = simd::scalar;

/// In row-major order.
using Elements = std::vector<Bits>;
using Tiles = std::vector<Elements>;

size_t position_of(const Index& index, const ir::Shape& shape) {
  return offset_at(dense_strides(shape, 1), index, shape.rank());
}

std::vector<std::byte> packed(const Elements& elements, size_t size) {
  std::vector<std::byte> bytes(elements.size() * size);
  for (size_t i = 0; i < elements.size(); ++i) store_element(&bytes[i * size], elements[i], size);
  return bytes;
}

Error undefined(const ir::Op& op) {
  return error("InvalidIR", "the reference path does not define {}", name_of(op.kind));
}

class Program {
 public:
  explicit Program(RunState& run)
      : run_(run), kernel_(run.kernel()), values_(kernel_.values.size()) {}

  void run(const ProgramId& program) {
    program_ = program;
    Tiles arguments;
    for (const Bits bits : run_.launch().arguments) arguments.push_back({bits});
    call(kernel_.body, std::move(arguments));
  }

 private:
  Tiles call(const ir::Region& region, Tiles arguments) {
    run_.check_may_go_on(program_);
    bind(region.arguments, std::move(arguments));
    for (const ir::Op& op : region.ops) {
      try {
        bind(op.results, evaluate(op));
      } catch (Error& failure) {
        run_.locate(failure.diagnostic(), op);
        throw;
      }
    }
    return read(region.yields);
  }

  Elements call_on_scalars(const ir::Region& region, const Elements& arguments) {
    Tiles tiles;
    for (const Bits bits : arguments) tiles.push_back({bits});
    Elements yields;
    for (const Elements& tile : call(region, std::move(tiles))) yields.push_back(tile[0]);
    return yields;
  }

  void bind(const std::vector<ir::ValueId>& names, Tiles tiles) {
    for (size_t i = 0; i < names.size(); ++i) values_[index_of(names[i])] = std::move(tiles[i]);
  }

  Tiles read(std::span<const ir::ValueId> names) const {
    Tiles tiles;
    for (const ir::ValueId name : names) tiles.push_back(values_[index_of(name)]);
    return tiles;
  }

  const Elements& in(const ir::Op& op, size_t i) const { return values_[index_of(op.operands[i])]; }
  const ir::Shape& in_shape(const ir::Op& op, size_t i) const {
    return kernel_.type(op.operands[i]).shape;
  }
  ScalarType in_type(const ir::Op& op, size_t i) const {
    return kernel_.type(op.operands[i]).element.storage();
  }
  const ir::Shape& out_shape(const ir::Op& op) const { return kernel_.type(op.results[0]).shape; }
  ScalarType out_type(const ir::Op& op) const {
    return kernel_.type(op.results[0]).element.storage();
  }

  Tiles evaluate(const ir::Op& op) {
    switch (op.kind) {
      case OpKind::If: return call(op.regions[in(op, 0)[0] != 0 ? 0 : 1], {});
      case OpKind::For: return for_loop(op);
      case OpKind::While: return while_loop(op);
      case OpKind::Reduce: return fold(op, op.get<ir::AxisAttr>().axis, false);
      case OpKind::Scan:
        return fold(op, op.get<ir::ScanAttr>().axis, op.get<ir::ScanAttr>().reverse);
      case OpKind::Map: return map(op);
      case OpKind::Split: return split(op);
      case OpKind::Histogram: return {histogram(op)};
      case OpKind::Load:
      case OpKind::Store:
      case OpKind::AtomicUpdate:
      case OpKind::AtomicCompareSwap: return {access(op)};
      case OpKind::Descriptor:
      case OpKind::DescriptorBlock: return Tiles(1);
      case OpKind::Promise:
      case OpKind::Probe:
      case OpKind::Barrier: return {};
      case OpKind::Print: print(op); return {};
      case OpKind::Assert: check(op); return {};
      default: break;
    }
    Elements result(out_shape(op).element_count());
    for (size_t i = 0; i < result.size(); ++i) {
      result[i] = is_elementwise(op.kind) ? compute(op, i) : element_at(op, i);
    }
    return {std::move(result)};
  }

  Bits compute(const ir::Op& op, size_t i) const {
    Bits x[4] = {};
    for (size_t operand = 0; operand < op.operands.size(); ++operand)
      x[operand] = in(op, operand)[i];
    const ScalarType type = in_type(op, 0);
    switch (op.kind) {
      case OpKind::Unary: return scalar::unary(op.get<ir::UnaryAttr>().op, type, x[0]);
      case OpKind::Binary: return scalar::binary(op.get<ir::BinaryAttr>().op, type, x[0], x[1]);
      case OpKind::Compare:
        return scalar::compare(op.get<ir::CompareAttr>().op, type, x[0], x[1]) ? 1 : 0;
      case OpKind::Fma: return scalar::fma(type, x[0], x[1], x[2]);
      case OpKind::Select: return x[0] != 0 ? x[1] : x[2];
      case OpKind::Convert:
        return scalar::convert(type, out_type(op), x[0], op.get<ir::ConvertAttr>().rounding);
      case OpKind::AddPointer:
        return x[0] + static_cast<Bits>(integer_value(x[1], in_type(op, 1))) *
                          pointee_size(kernel_.type(op.results[0]).element);
      case OpKind::Extern: return extern_function(op).evaluate(x);
      case OpKind::Bitcast: return x[0];
      default: throw undefined(op);
    }
  }

  Bits element_at(const ir::Op& op, size_t i) const {
    const Index index = index_at(static_cast<int64_t>(i), out_shape(op));
    Index source = index;
    switch (op.kind) {
      case OpKind::Constant: return op.get<ir::ConstantAttr>().bits;
      case OpKind::ProgramId: return program_.along[op.get<ir::AxisAttr>().axis];
      case OpKind::NumPrograms: return run_.launch().grid[op.get<ir::AxisAttr>().axis];
      case OpKind::Range: return static_cast<uint32_t>(op.get<ir::RangeAttr>().start + index[0]);
      case OpKind::Join: return in(op, i % 2)[i / 2];
      case OpKind::Concat: return in(op, i / in(op, 0).size())[i % in(op, 0).size()];
      case OpKind::Dot: return dot(op, i);
      case OpKind::ExpandDims:
      case OpKind::Reshape: return in(op, 0)[i];
      case OpKind::Transpose:
        for (int axis = 0; axis < out_shape(op).rank(); ++axis) {
          source[op.get<ir::TransposeAttr>().order[axis]] = index[axis];
        }
        break;
      case OpKind::Gather: {
        const int axis = op.get<ir::AxisAttr>().axis;
        const int64_t chosen = integer_value(in(op, 1)[i], in_type(op, 1));
        const int32_t length = in_shape(op, 0)[axis];
        if (chosen < 0 || chosen >= length) throw gather_fault(program_, chosen, length);
        source[axis] = static_cast<int32_t>(chosen);
        break;
      }
      case OpKind::Splat:
      case OpKind::Broadcast: break;  // An axis of size 1 has no stride.
      default: throw undefined(op);
    }
    return in(op, 0)[position_of(source, in_shape(op, 0))];
  }

  Bits dot(const ir::Op& op, size_t i) const {
    const int rank = out_shape(op).rank();
    const size_t m = out_shape(op)[rank - 2];
    const size_t n = out_shape(op)[rank - 1];
    const size_t k = in_shape(op, 0)[rank - 1];
    const bool cuts = run_.launch().tf32 && in_type(op, 0) == ScalarType::F32 &&
                      op.get<ir::DotAttr>().precision == ir::DotAttr::Precision::Tf32;
    const Bits kept = cuts ? ~Bits{0x1FFF} : ~Bits{0};
    const ScalarType wide = is_float(out_type(op)) ? ScalarType::F64 : ScalarType::I64;
    const auto widened = [&](size_t operand, size_t at, Bits mask) {
      return scalar::convert(in_type(op, operand), wide, in(op, operand)[at] & mask);
    };
    Bits sum = widened(2, i, ~Bits{0});
    for (size_t j = 0; j < k; ++j) {
      const Bits product = scalar::binary(BinaryOp::Mul, wide, widened(0, i / n * k + j, kept),
                                          widened(1, (i / (m * n) * k + j) * n + i % n, kept));
      sum = scalar::binary(BinaryOp::Add, wide, sum, product);
    }
    return scalar::convert(wide, out_type(op), sum);
  }

  Tiles split(const ir::Op& op) const {
    Tiles halves(2);
    for (size_t i = 0; i < in(op, 0).size(); ++i) halves[i % 2].push_back(in(op, 0)[i]);
    return halves;
  }

  Elements histogram(const ir::Op& op) const {
    Elements bins(out_shape(op)[0]);
    for (size_t i = 0; i < in(op, 0).size(); ++i) {
      const auto bin = static_cast<uint64_t>(integer_value(in(op, 0)[i], in_type(op, 0)));
      if (bin < bins.size() && (op.operands.size() == 1 || in(op, 1)[i] != 0)) ++bins[bin];
    }
    return bins;
  }

  /// A reduction is the last element of a scan.
  Tiles fold(const ir::Op& op, int axis, bool reverse) {
    const ir::Shape& shape = in_shape(op, 0);
    Tiles scanned = read(op.operands);
    Tiles reduced(scanned.size());
    const size_t count = scanned[0].size();
    const size_t stride = dense_strides(shape, 1)[axis];
    for (size_t visited = 0; visited < count; ++visited) {
      const size_t i = reverse ? count - 1 - visited : visited;
      const int32_t along = index_at(static_cast<int64_t>(visited), shape)[axis];
      if (along > 0) {
        Elements arguments;
        for (const Elements& tile : scanned)
          arguments.push_back(tile[reverse ? i + stride : i - stride]);
        for (const Elements& tile : scanned) arguments.push_back(tile[i]);
        const Elements combined = call_on_scalars(op.regions[0], arguments);
        for (size_t tile = 0; tile < scanned.size(); ++tile) scanned[tile][i] = combined[tile];
      }
      if (along + 1 < shape[axis]) continue;
      for (size_t tile = 0; tile < scanned.size(); ++tile)
        reduced[tile].push_back(scanned[tile][i]);
    }
    return op.kind == OpKind::Scan ? scanned : reduced;
  }

  Tiles map(const ir::Op& op) {
    const auto pack = static_cast<size_t>(op.get<ir::MapAttr>().pack);
    const auto count = static_cast<size_t>(out_shape(op).element_count());
    Tiles results(op.results.size());
    for (size_t first = 0; first < count; first += pack) {
      Elements arguments;
      for (size_t i = 0; i < op.operands.size() * pack; ++i) {
        const size_t at = first + i % pack;
        arguments.push_back(at < count ? in(op, i / pack)[at] : 0);
      }
      const Elements yields = call_on_scalars(op.regions[0], arguments);
      for (size_t i = 0; i < yields.size(); ++i) {
        if (first + i % pack < count) results[i / pack].push_back(yields[i]);
      }
    }
    return results;
  }

  Elements access(const ir::Op& op) {
    const Elements& addresses = in(op, 0);
    const size_t size = pointee_size(kernel_.type(op.operands[0]).element);
    const std::optional<size_t> mask_at = mask_index(op);
    const auto mask = mask_at ? packed(in(op, *mask_at), 1) : std::vector<std::byte>();
    const bool has_other = op.kind == OpKind::Load && op.operands.size() > 2;
    Elements old = has_other ? in(op, 2) : Elements(addresses.size());
    for (size_t i = 0; i < addresses.size(); ++i) {
      if (mask_at && mask[i] == std::byte{0}) continue;
      std::byte* element = locate_element(addresses[i], size);
      if (element == nullptr) {
        report_bad_access(run_, {op, program_, addresses, mask_at ? mask.data() : nullptr});
        old[i] = 0;
      } else if (op.kind == OpKind::Load) {
        old[i] = load_element(element, size);
      } else if (op.kind == OpKind::Store) {
        store_element(element, in(op, 1)[i], size);
      } else if (op.kind == OpKind::AtomicUpdate) {
        old[i] =
            atomic_update(element, op.get<ir::AtomicAttr>().update, out_type(op), in(op, 1)[i]);
      } else {
        old[i] = atomic_compare_swap(element, size, in(op, 1)[i], in(op, 2)[i]);
      }
    }
    return old;
  }

  void print(const ir::Op& op) {
    std::vector<std::vector<std::byte>> arrays;
    std::vector<const std::byte*> operands;
    for (size_t i = 0; i < op.operands.size(); ++i) {
      operands.push_back(arrays.emplace_back(packed(in(op, i), byte_size(in_type(op, i)))).data());
    }
    run_.print(program_, printed_lines(kernel_, op, program_, operands));
  }

  void check(const ir::Op& op) const {
    const Elements& lanes = in(op, 0);
    if (std::find(lanes.begin(), lanes.end(), 0) != lanes.end()) {
      throw assertion_fault(run_, op, program_, packed(lanes, 1).data());
    }
  }

  Tiles for_loop(const ir::Op& op) {
    const ScalarType type = in_type(op, 0);
    const auto less = [&](Bits a, Bits b) { return scalar::compare(CompareOp::Lt, type, a, b); };
    const Bits step = in(op, 2)[0];
    Tiles carried = read(std::span(op.operands).subspan(3));
    for (Bits counter = in(op, 0)[0]; less(counter, in(op, 1)[0]);) {
      if (!less(0, step)) throw step_fault(program_, integer_value(step, type));
      carried.insert(carried.begin(), Elements{counter});
      carried = call(op.regions[0], std::move(carried));
      const Bits next = scalar::binary(BinaryOp::Add, type, counter, step);
      if (less(next, counter)) break;
      counter = next;
    }
    return carried;
  }

  Tiles while_loop(const ir::Op& op) {
    Tiles carried = read(op.operands);
    while (call(op.regions[0], carried)[0][0] != 0)
      carried = call(op.regions[1], std::move(carried));
    return carried;
  }

  RunState& run_;
  const ir::Kernel& kernel_;
  Tiles values_;
  ProgramId program_;
};

}  // namespace

void run_reference(RunState& run) {
  Program program(run);
  for (int64_t position = 0; position < run.program_count() && !run.has_failed(); ++position) {
    try {
      program.run(run.program_at(position));
    } catch (...) {
      run.record_failure(run.program_at(position));
    }
  }
}

}  // namespace kp::vm
