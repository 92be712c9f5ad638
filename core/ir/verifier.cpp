#include "ir/verifier.h"

#include <algorithm>
#include <bit>
#include <span>

#include "support/element_op_kinds.h"

namespace kp::ir {
namespace {

/// Everything that walks a kernel recurses on regions.
constexpr int kMaxNesting = 200;
constexpr int kGridAxes = 3;
constexpr ElementType kBool{ScalarType::Bool};
constexpr ElementType kInt32{ScalarType::I32};

using Types = std::vector<Type>;

bool is_number(const Type& type) { return !type.element.is_pointer(); }
bool holds_integers(const Type& type) { return is_number(type) && is_integer(type.element.scalar); }
bool holds_floats(const Type& type) { return is_number(type) && is_float(type.element.scalar); }

bool has_its_attribute(const Op& op) {
  switch (op.kind) {
#define KP_OP(name, effect, Attr) \
  case OpKind::name: return std::holds_alternative<Attr>(op.attribute);
#include "ir/ops.def"
  }
  return false;
}

size_t region_count(OpKind kind) {
  switch (kind) {
    case OpKind::If:
    case OpKind::While: return 2;
    case OpKind::For:
    case OpKind::Map:
    case OpKind::Reduce:
    case OpKind::Scan: return 1;
    default: return 0;
  }
}

std::string describe(const Types& types) {
  std::vector<std::string> names;
  for (const Type& type : types) names.push_back(to_string(type));
  return kp::format("({})", join(names));
}

Types types_of(const Kernel& kernel, std::span<const ValueId> values) {
  Types types;
  types.reserve(values.size());
  for (const ValueId value : values) types.push_back(kernel.type(value));
  return types;
}

/// One scalar for each element type, `copies` times over.
Types scalars_of(const Types& tiles, int copies = 1) {
  Types scalars;
  for (const Type& tile : tiles) scalars.insert(scalars.end(), copies, Type{tile.element});
  return scalars;
}

/// The typing rules of one op, whose values are known to exist.
class OpRules {
 public:
  OpRules(const Kernel& kernel, const Op& op)
      : kernel_(kernel),
        op_(op),
        in_(types_of(kernel, op.operands)),
        out_(types_of(kernel, op.results)) {}

  void check() const {
    require(has_its_attribute(op_), "has the wrong kind of attribute");
    require(op_.regions.size() == region_count(op_.kind), "has the wrong number of regions");
    switch (op_.kind) {
      case OpKind::Constant: return check_constant();
      case OpKind::ProgramId:
      case OpKind::NumPrograms: return check_grid_query();
      case OpKind::Range: return check_range();
      case OpKind::Unary: return check_unary();
      case OpKind::Binary: return check_binary();
      case OpKind::Compare: return check_compare();
      case OpKind::Fma: return check_fma();
      case OpKind::Select: return check_select();
      case OpKind::Convert: return check_convert();
      case OpKind::Bitcast: return check_bitcast();
      case OpKind::AddPointer: return check_add_pointer();
      case OpKind::Extern: return check_extern();
      case OpKind::Map: return check_map();
      case OpKind::Splat: return check_splat();
      case OpKind::Broadcast: return check_broadcast();
      case OpKind::ExpandDims: return check_expand_dims();
      case OpKind::Reshape: return check_reshape();
      case OpKind::Transpose: return check_transpose();
      case OpKind::Join: return check_pairing(in_, out_);
      case OpKind::Split: return check_pairing(out_, in_);
      case OpKind::Concat: return check_concat();
      case OpKind::Gather: return check_gather();
      case OpKind::Histogram: return check_histogram();
      case OpKind::Reduce: return check_reduce();
      case OpKind::Scan: return check_scan();
      case OpKind::Dot: return check_dot();
      case OpKind::Descriptor: return check_descriptor();
      case OpKind::DescriptorBlock: return check_descriptor_block();
      case OpKind::Load: return check_load();
      case OpKind::Store: return check_store();
      case OpKind::AtomicUpdate: return check_atomic_update();
      case OpKind::AtomicCompareSwap: return check_compare_swap();
      case OpKind::Barrier: return require_counts(0, 0);
      case OpKind::Print: return check_print();
      case OpKind::Assert: return check_assert();
      case OpKind::Promise: return require_counts(1, 0);
      case OpKind::Probe: return require_counts(in_.size(), 0);
      case OpKind::If: return check_if();
      case OpKind::For: return check_for();
      case OpKind::While: return check_while();
    }
  }

 private:
  void require(bool holds, std::string_view complaint) const {
    if (holds) return;
    Error problem = error("InvalidIR", "{} {}", name_of(op_.kind), complaint)
                        .note(kp::format("its type is {} -> {}", describe(in_), describe(out_)));
    problem.diagnostic().path = kernel_.call_path(op_.location);
    throw problem;
  }

  void require_counts(size_t operands, size_t results, size_t optional_operands = 0) const {
    require(in_.size() >= operands && in_.size() <= operands + optional_operands,
            "has the wrong number of operands");
    require(out_.size() == results, "has the wrong number of results");
  }

  void require_types(const Types& actual, const Types& expected, std::string_view what) const {
    if (actual == expected) return;
    require(false, kp::format("needs {} {}, not {}", what, describe(expected), describe(actual)));
  }

  /// Operands may be missing from the end: `require_counts` has said how many.
  void require_signature(Types operands, const Types& results) const {
    operands.resize(in_.size());
    require_types(in_, operands, "the operands");
    require_types(out_, results, "the results");
  }

  void require_region(size_t index, const Types& arguments, const Types& yields) const {
    const Region& region = op_.regions[index];
    require_types(types_of(kernel_, region.arguments), arguments, "a region that takes");
    require_types(types_of(kernel_, region.yields), yields, "a region that yields");
  }

  void require_one_shape() const {
    const Types& leader = in_.empty() ? out_ : in_;
    for (const Types* types : {&in_, &out_}) {
      for (const Type& type : *types) require(type.shape == leader[0].shape, "mixes shapes");
    }
  }

  void require_numbers() const {
    require(std::all_of(in_.begin(), in_.end(), is_number) &&
                std::all_of(out_.begin(), out_.end(), is_number),
            "needs numbers, not pointers");
  }

  void require_axis(int axis, int rank) const {
    require(axis >= 0 && axis < rank, "has an axis out of range");
  }

  void require_rearrangement() const {
    require_counts(1, 1);
    require(in_[0].element == out_[0].element, "changes the element type");
  }

  void require_arithmetic(size_t operands) const {
    require_counts(operands, 1);
    require_numbers();
    require_signature(Types(operands, in_[0]), {in_[0]});
  }

  Type mask() const { return {kBool, in_[0].shape}; }

  Type pointees() const {
    require(in_[0].element.is_pointer(), "needs a pointer");
    require(in_[0].element.pointee() != kBool, "cannot reach int1 memory");
    return {in_[0].element.pointee(), in_[0].shape};
  }

  void check_constant() const {
    require_counts(0, 1);
    const Bits bits = op_.get<ConstantAttr>().bits;
    require(bits == wrap_bits(bits, out_[0].element.storage()), "has bits above its type's width");
  }

  void check_grid_query() const {
    require_counts(0, 1);
    require_axis(op_.get<AxisAttr>().axis, kGridAxes);
    require_signature({}, {{kInt32}});
  }

  void check_range() const {
    require_counts(0, 1);
    require(out_[0].element == kInt32 && out_[0].shape.rank() == 1, "must give a row of int32");
    require(int64_t{op_.get<RangeAttr>().start} + out_[0].shape[0] - 1 <= INT32_MAX, "overflows");
  }

  void check_unary() const {
    require_arithmetic(1);
    const UnaryOp op = op_.get<UnaryAttr>().op;
    require(!is_only_for_floats(op) || holds_floats(in_[0]), "needs floats");
    require(op != UnaryOp::Not || holds_integers(in_[0]), "needs integers");
  }

  void check_binary() const {
    require_arithmetic(2);
    require(!is_only_for_integers(op_.get<BinaryAttr>().op) || holds_integers(in_[0]),
            "needs integers");
  }

  void check_compare() const {
    require_counts(2, 1);
    require_numbers();
    require_signature({in_[0], in_[0]}, {mask()});
  }

  void check_fma() const { require_arithmetic(3); }

  void check_select() const {
    require_counts(3, 1);
    require_one_shape();
    require_signature({mask(), in_[1], in_[1]}, {in_[1]});
  }

  void check_convert() const {
    require_counts(1, 1);
    require_numbers();
    require_one_shape();
  }

  void check_bitcast() const {
    require_counts(1, 1);
    require_one_shape();
    require(bit_width(in_[0].element.storage()) == bit_width(out_[0].element.storage()),
            "changes the width");
    require((is_number(in_[0]) && is_number(out_[0])) ||
                (!holds_floats(in_[0]) && !holds_floats(out_[0])),
            "mixes floats and pointers");
  }

  void check_add_pointer() const {
    require_counts(2, 1);
    require_one_shape();
    require(!is_number(in_[0]) && holds_integers(in_[1]), "needs a pointer and an integer");
    require_signature(in_, {in_[0]});
  }

  void check_extern() const {
    require_counts(in_.size(), 1);
    require_numbers();
    require_one_shape();
  }

  void check_map() const {
    require(!out_.empty(), "needs a result");
    require_one_shape();
    const int pack = op_.get<MapAttr>().pack;
    require(pack >= 1 && pack <= kMaxTileElements, "has a pack out of range");
    require_region(0, scalars_of(in_, pack), scalars_of(out_, pack));
  }

  void check_splat() const {
    require_rearrangement();
    require(in_[0].is_scalar() && !out_[0].is_scalar(), "must make a tile of a scalar");
  }

  void check_broadcast() const {
    require_rearrangement();
    const Shape& from = in_[0].shape;
    require(from.rank() > 0 && from.rank() == out_[0].shape.rank(), "needs tiles of one rank");
    for (int axis = 0; axis < from.rank(); ++axis) {
      require(from[axis] == 1 || from[axis] == out_[0].shape[axis], "stretches a long axis");
    }
  }

  void check_expand_dims() const {
    require_rearrangement();
    const int axis = op_.get<AxisAttr>().axis;
    require_axis(axis, out_[0].shape.rank());
    require(out_[0].shape[axis] == 1 && without_axis(out_[0].shape, axis) == in_[0].shape,
            "must add one axis of size 1");
  }

  void check_reshape() const {
    require_rearrangement();
    require(in_[0].shape.element_count() == out_[0].shape.element_count(),
            "changes the number of elements");
  }

  void check_transpose() const {
    require_rearrangement();
    const std::vector<int>& order = op_.get<TransposeAttr>().order;
    const int rank = in_[0].shape.rank();
    require(static_cast<int>(order.size()) == rank, "must name every axis");
    Type result{in_[0].element};
    for (const int axis : order) {
      require_axis(axis, rank);
      require(std::count(order.begin(), order.end(), axis) == 1, "repeats an axis");
      result.shape.push_back(in_[0].shape[axis]);
    }
    require_signature(in_, {result});
  }

  void check_pairing(const Types& halves, const Types& whole) const {
    require(halves.size() == 2 && whole.size() == 1, "must relate two halves and one whole");
    const Shape& shape = whole[0].shape;
    require(shape.rank() > 0 && shape[shape.rank() - 1] == 2, "needs a last axis of size 2");
    const Type half{whole[0].element, without_axis(shape, shape.rank() - 1)};
    require_types(halves, {half, half}, "the halves");
  }

  void check_concat() const {
    require_counts(2, 1);
    require(in_[0].shape.rank() == 1, "needs rows");
    require_signature({in_[0], in_[0]}, {{in_[0].element, {2 * in_[0].shape[0]}}});
  }

  void check_gather() const {
    require_counts(2, 1);
    const int axis = op_.get<AxisAttr>().axis;
    require_axis(axis, std::min(in_[0].shape.rank(), in_[1].shape.rank()));
    require(holds_integers(in_[1]), "needs integer indices");
    require(without_axis(in_[0].shape, axis) == without_axis(in_[1].shape, axis),
            "needs indices that match the source on the other axes");
    require_signature(in_, {{in_[0].element, in_[1].shape}});
  }

  void check_histogram() const {
    require_counts(1, 1, 1);
    require(holds_integers(in_[0]) && in_[0].shape.rank() == 1, "needs a row of integers");
    require_signature({in_[0], mask()}, {{kInt32, {out_[0].shape[0]}}});
  }

  void require_combiner(int axis) const {
    require(!in_.empty(), "needs an operand");
    require_axis(axis, in_[0].shape.rank());
    for (const Type& type : in_) require(type.shape == in_[0].shape, "mixes shapes");
    const Types scalars = scalars_of(in_);
    Types both_sides = scalars;
    both_sides.insert(both_sides.end(), scalars.begin(), scalars.end());
    require_region(0, both_sides, scalars);
  }

  void check_reduce() const {
    const int axis = op_.get<AxisAttr>().axis;
    require_combiner(axis);
    Types results = in_;
    for (Type& result : results) result.shape = without_axis(result.shape, axis);
    require_signature(in_, results);
  }

  void check_scan() const {
    require_combiner(op_.get<ScanAttr>().axis);
    require_signature(in_, in_);
  }

  void check_dot() const {
    require_counts(3, 1);
    require_numbers();
    const Shape& a = in_[0].shape;
    const Shape& b = in_[1].shape;
    const int rank = a.rank();
    require((rank == 2 || rank == 3) && b.rank() == rank, "needs tiles of rank 2 or 3");
    require(a[rank - 1] == b[rank - 2] && (rank == 2 || a[0] == b[0]), "has unequal inner sizes");
    const ScalarType left = in_[0].element.scalar;
    const ScalarType right = in_[1].element.scalar;
    require(left == right || (is_fp8(left) && is_fp8(right)), "mixes input types");
    require(is_float(left) == holds_floats(in_[2]), "mixes integers and floats");
    Type product{in_[2].element, a};
    product.shape[rank - 1] = b[rank - 1];
    require_signature({in_[0], in_[1], product}, {product});
  }

  size_t block_rank() const {
    require(out_.size() == 1 && !out_[0].is_scalar() && out_[0].element.is_pointer(),
            "must give one tile of pointers");
    return out_[0].shape.rank();
  }

  void check_descriptor() const {
    const size_t rank = block_rank();
    Types operands{{out_[0].element}};
    operands.insert(operands.end(), rank, Type{{ScalarType::I32}});
    operands.insert(operands.end(), rank, Type{{ScalarType::I64}});
    require_types(in_, operands, "the operands");
  }

  void check_descriptor_block() const {
    Types operands(1 + block_rank(), Type{{ScalarType::I32}});
    operands[0] = out_[0];
    require_types(in_, operands, "the operands");
  }

  void check_load() const {
    require_counts(1, 1, 2);
    require_signature({in_[0], mask(), pointees()}, {pointees()});
  }

  void check_store() const {
    require_counts(2, 0, 1);
    require_signature({in_[0], pointees(), mask()}, {});
  }

  void check_atomic_update() const {
    require_counts(2, 1, 1);
    require_signature({in_[0], pointees(), mask()}, {pointees()});
    require(op_.get<AtomicAttr>().update <= AtomicAttr::Update::Add || holds_integers(in_[1]),
            "needs integers");
  }

  void check_compare_swap() const {
    require_counts(3, 1);
    require_signature({in_[0], pointees(), pointees()}, {pointees()});
  }

  void check_print() const {
    require_counts(in_.size(), 0);
    require_one_shape();
  }

  void check_assert() const {
    require_counts(1, 0);
    require_signature({mask()}, {});
  }

  void check_if() const {
    require_types(in_, {{kBool}}, "the operands");
    require_region(0, {}, out_);
    require_region(1, {}, out_);
  }

  void check_for() const {
    require_counts(out_.size() + 3, out_.size());
    require(holds_integers(in_[0]) && in_[0].is_scalar(), "needs integer scalars as bounds");
    Types expected = out_;
    expected.insert(expected.begin(), in_[0]);
    require_region(0, expected, out_);
    expected.insert(expected.begin(), 2, in_[0]);
    require_signature(expected, out_);
  }

  void check_while() const {
    require_signature(in_, in_);
    require_region(0, in_, {{kBool}});
    require_region(1, in_, in_);
  }

  const Kernel& kernel_;
  const Op& op_;
  const Types in_;
  const Types out_;
};

/// Checks that ids are in range and that definitions come before uses, then each op's rules.
class Verifier {
 public:
  explicit Verifier(const Kernel& kernel) : kernel_(kernel), states_(kernel.values.size()) {}

  void run() {
    for (size_t i = 0; i < kernel_.locations.size(); ++i) {
      require_location(kernel_.locations[i].caller, i);
    }
    visit(kernel_.body, 0);
    location_ = LocationId::None;
    require(kernel_.body.yields.empty(), "a kernel yields nothing");
    for (const ValueId parameter : kernel_.body.arguments) {
      require(kernel_.type(parameter).is_scalar(), "a kernel's parameters are scalars");
    }
  }

 private:
  enum class State : uint8_t { Undefined, Visible, OutOfScope };

  void require(bool holds, const char* rule) const {
    if (holds) return;
    throw Error({.kind = "InvalidIR", .message = rule, .path = kernel_.call_path(location_)});
  }

  void require_location(LocationId location, size_t limit) const {
    require(location == LocationId::None || static_cast<size_t>(location) < limit,
            "a location must be defined before it is used");
  }

  void visit(const Region& region, int depth) {
    if (depth > kMaxNesting) {
      throw Error(
          {.kind = "CompilationError",
           .message = kp::format("branches and loops are nested more than {} deep", kMaxNesting),
           .help = "each run-time `elif` is a level; choose values with `tl.where`",
           .path = kernel_.call_path(location_)});
    }
    define(region.arguments);
    for (const Op& op : region.ops) {
      require_location(op.location, kernel_.locations.size());
      location_ = op.location;
      use(op.operands);
      for (const Region& inner : op.regions) visit(inner, depth + 1);
      location_ = op.location;
      define(op.results);
      OpRules(kernel_, op).check();
    }
    use(region.yields);
    retire(region.arguments);
    for (const Op& op : region.ops) retire(op.results);
  }

  State& state(ValueId value) {
    require(index_of(value) < states_.size(), "a value's id is out of range");
    return states_[index_of(value)];
  }

  void define(std::span<const ValueId> values) {
    for (const ValueId value : values) {
      require(state(value) == State::Undefined, "a value is defined twice");
      state(value) = State::Visible;
      check_shape(kernel_.type(value).shape);
    }
  }

  void use(std::span<const ValueId> values) {
    for (const ValueId value : values) {
      require(state(value) != State::Undefined, "a value is used before it is defined");
      require(state(value) == State::Visible, "a value is used outside its region");
    }
  }

  void retire(std::span<const ValueId> values) {
    for (const ValueId value : values) state(value) = State::OutOfScope;
  }

  void check_shape(const Shape& shape) const {
    int64_t count = 1;
    for (const int32_t size : shape) {
      require(size > 0 && std::has_single_bit(static_cast<uint32_t>(size)),
              "a tile's dimensions are powers of two");
      count *= size;
      require(count <= kMaxTileElements, "a tile has too many elements");
    }
  }

  const Kernel& kernel_;
  std::vector<State> states_;
  LocationId location_ = LocationId::None;
};

}  // namespace

void verify(const Kernel& kernel) { Verifier(kernel).run(); }

}  // namespace kp::ir
