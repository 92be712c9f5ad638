#include "ir/builder.h"

#include <utility>

namespace kp::ir {
namespace {

constexpr ElementType kInt32{ScalarType::I32};

Values with_optional(Values operands, std::optional<ValueId> last) {
  if (last) operands.push_back(*last);
  return operands;
}

}  // namespace

Builder::Builder(std::string kernel_name) { kernel_.name = std::move(kernel_name); }

ValueId Builder::add_parameter(ElementType element, std::string name) {
  const ValueId value = add_argument(kernel_.body, {element});
  info(value).name = std::move(name);
  return value;
}

LocationId Builder::add_location(CallSite site, LocationId caller) {
  kernel_.locations.push_back({std::move(site), caller});
  return static_cast<LocationId>(kernel_.locations.size() - 1);
}

Region Builder::make_region(const std::vector<Type>& argument_types) {
  Region region;
  for (const Type& type : argument_types) add_argument(region, type);
  return region;
}

ValueId Builder::add_argument(Region& region, const Type& type) {
  return region.arguments.emplace_back(make_value(type));
}

void Builder::append_to(Region& region, FunctionRef<void()> build) {
  struct Restore {
    Region*& current;
    Region* outer;
    ~Restore() { current = outer; }
  };
  const Restore restore{region_, std::exchange(region_, &region)};
  build();
}

ValueId Builder::constant(const Type& type, Bits bits) {
  return add_value_op(OpKind::Constant, {}, type,
                      ConstantAttr{wrap_bits(bits, type.element.storage())});
}

ValueId Builder::program_id(int axis) {
  return add_value_op(OpKind::ProgramId, {}, {kInt32}, AxisAttr{axis});
}

ValueId Builder::num_programs(int axis) {
  return add_value_op(OpKind::NumPrograms, {}, {kInt32}, AxisAttr{axis});
}

ValueId Builder::range(int32_t start, int32_t end) {
  return add_value_op(OpKind::Range, {}, {kInt32, {end - start}}, RangeAttr{start});
}

ValueId Builder::unary(UnaryAttr attribute, ValueId a) {
  return add_value_op(OpKind::Unary, {a}, type(a), attribute);
}

ValueId Builder::binary(BinaryAttr attribute, ValueId a, ValueId b) {
  return add_value_op(OpKind::Binary, {a, b}, type(a), attribute);
}

ValueId Builder::compare(CompareOp op, ValueId a, ValueId b) {
  return add_value_op(OpKind::Compare, {a, b}, {{ScalarType::Bool}, type(a).shape},
                      CompareAttr{op});
}

ValueId Builder::fma(ValueId a, ValueId b, ValueId c) {
  return add_value_op(OpKind::Fma, {a, b, c}, type(a));
}

ValueId Builder::select(ValueId condition, ValueId a, ValueId b) {
  return add_value_op(OpKind::Select, {condition, a, b}, type(a));
}

ValueId Builder::convert(ValueId a, ScalarType to, Rounding rounding) {
  return add_value_op(OpKind::Convert, {a}, {{to}, type(a).shape}, ConvertAttr{rounding});
}

ValueId Builder::bitcast(ValueId a, ElementType to) {
  return add_value_op(OpKind::Bitcast, {a}, {to, type(a).shape});
}

ValueId Builder::add_pointer(ValueId pointer, ValueId offset) {
  return add_value_op(OpKind::AddPointer, {pointer, offset}, type(pointer));
}

ValueId Builder::call_extern(std::string symbol, Values operands, ScalarType result) {
  const Type result_type{{result}, operands.empty() ? Shape{} : type(operands[0]).shape};
  return add_value_op(OpKind::Extern, std::move(operands), result_type,
                      ExternAttr{std::move(symbol)});
}

Values Builder::map(MapAttr attribute, Values operands, Region body) {
  const Shape shape = operands.empty() ? Shape{} : type(operands[0]).shape;
  std::vector<Type> result_types;
  for (size_t i = 0; i < body.yields.size(); i += attribute.pack) {
    result_types.push_back({type(body.yields[i]).element, shape});
  }
  return add_op(OpKind::Map, std::move(operands), result_types, std::move(attribute), {&body})
      .results;
}

ValueId Builder::splat(ValueId scalar, const Shape& shape) {
  return add_value_op(OpKind::Splat, {scalar}, {type(scalar).element, shape});
}

ValueId Builder::broadcast(ValueId tile, const Shape& shape) {
  return add_value_op(OpKind::Broadcast, {tile}, {type(tile).element, shape});
}

ValueId Builder::expand_dims(ValueId tile, int axis) {
  const Type source = type(tile);
  Type result{source.element};
  for (int i = 0; i <= source.shape.rank(); ++i) {
    result.shape.push_back(i == axis ? 1 : source.shape[i < axis ? i : i - 1]);
  }
  return add_value_op(OpKind::ExpandDims, {tile}, result, AxisAttr{axis});
}

ValueId Builder::reshape(ValueId tile, const Shape& shape) {
  return add_value_op(OpKind::Reshape, {tile}, {type(tile).element, shape});
}

ValueId Builder::transpose(ValueId tile, std::vector<int> order) {
  const Type source = type(tile);
  Type result{source.element};
  for (const int axis : order) result.shape.push_back(source.shape[axis]);
  return add_value_op(OpKind::Transpose, {tile}, result, TransposeAttr{std::move(order)});
}

ValueId Builder::join(ValueId a, ValueId b) {
  Type result = type(a);
  result.shape.push_back(2);
  return add_value_op(OpKind::Join, {a, b}, result);
}

Values Builder::split(ValueId tile) {
  Type half = type(tile);
  half.shape = without_axis(half.shape, half.shape.rank() - 1);
  return add_op(OpKind::Split, {tile}, {half, half}).results;
}

ValueId Builder::concat(ValueId a, ValueId b) {
  return add_value_op(OpKind::Concat, {a, b},
                      {type(a).element, {type(a).shape[0] + type(b).shape[0]}});
}

ValueId Builder::gather(ValueId source, ValueId indices, int axis) {
  return add_value_op(OpKind::Gather, {source, indices},
                      {type(source).element, type(indices).shape}, AxisAttr{axis});
}

ValueId Builder::histogram(ValueId input, int32_t bins, std::optional<ValueId> mask) {
  return add_value_op(OpKind::Histogram, with_optional({input}, mask), {kInt32, {bins}});
}

Values Builder::reduce(Values operands, int axis, Region combine) {
  std::vector<Type> result_types = types_of(operands);
  for (Type& result : result_types) result.shape = without_axis(result.shape, axis);
  return add_op(OpKind::Reduce, std::move(operands), result_types, AxisAttr{axis}, {&combine})
      .results;
}

Values Builder::scan(Values operands, ScanAttr attribute, Region combine) {
  const std::vector<Type> result_types = types_of(operands);
  return add_op(OpKind::Scan, std::move(operands), result_types, attribute, {&combine}).results;
}

ValueId Builder::dot(ValueId a, ValueId b, ValueId accumulator, DotAttr attribute) {
  return add_value_op(OpKind::Dot, {a, b, accumulator}, type(accumulator), attribute);
}

ValueId Builder::descriptor(DescriptorAttr attribute, ValueId base, const Values& sizes,
                            const Values& strides, const Shape& block) {
  Values operands{base};
  for (const Values* part : {&sizes, &strides}) {
    operands.insert(operands.end(), part->begin(), part->end());
  }
  return add_value_op(OpKind::Descriptor, std::move(operands), {type(base).element, block},
                      attribute);
}

ValueId Builder::descriptor_block(ValueId descriptor, Values offsets) {
  offsets.insert(offsets.begin(), descriptor);
  return add_value_op(OpKind::DescriptorBlock, std::move(offsets), type(descriptor));
}

ValueId Builder::load(ValueId pointer, std::optional<ValueId> mask, std::optional<ValueId> other,
                      AccessAttr attribute) {
  const Type source = type(pointer);
  return add_value_op(OpKind::Load, with_optional(with_optional({pointer}, mask), other),
                      {source.element.pointee(), source.shape}, std::move(attribute));
}

void Builder::store(ValueId pointer, ValueId value, std::optional<ValueId> mask,
                    AccessAttr attribute) {
  add_op(OpKind::Store, with_optional({pointer, value}, mask), {}, std::move(attribute));
}

ValueId Builder::atomic_update(AtomicAttr attribute, ValueId pointer, ValueId value,
                               std::optional<ValueId> mask) {
  return add_value_op(OpKind::AtomicUpdate, with_optional({pointer, value}, mask), type(value),
                      attribute);
}

ValueId Builder::atomic_compare_swap(AtomicAttr attribute, ValueId pointer, ValueId expected,
                                     ValueId value) {
  return add_value_op(OpKind::AtomicCompareSwap, {pointer, expected, value}, type(value),
                      attribute);
}

void Builder::promise(PromiseAttr attribute, ValueId value) {
  add_op(OpKind::Promise, {value}, {}, std::move(attribute));
}

void Builder::probe(Values operands) { add_op(OpKind::Probe, std::move(operands), {}); }

void Builder::barrier() { add_op(OpKind::Barrier, {}, {}); }

void Builder::print(PrintAttr attribute, Values operands) {
  add_op(OpKind::Print, std::move(operands), {}, std::move(attribute));
}

void Builder::assert_that(ValueId condition, std::string message) {
  add_op(OpKind::Assert, {condition}, {}, AssertAttr{std::move(message)});
}

Values Builder::if_else(ValueId condition, Region then_region, Region else_region) {
  return add_op(OpKind::If, {condition}, types_of(then_region.yields), {},
                {&then_region, &else_region})
      .results;
}

Values Builder::for_loop(ValueId lower, ValueId upper, ValueId step, const Values& initial,
                         Region body, LoopAttr attribute) {
  Values operands{lower, upper, step};
  operands.insert(operands.end(), initial.begin(), initial.end());
  return add_op(OpKind::For, std::move(operands), types_of(initial), attribute, {&body}).results;
}

Values Builder::while_loop(Values initial, Region condition, Region body) {
  const std::vector<Type> result_types = types_of(initial);
  return add_op(OpKind::While, std::move(initial), result_types, {}, {&condition, &body}).results;
}

ValueId Builder::make_value(const Type& type) {
  kernel_.values.push_back({.type = type});
  return static_cast<ValueId>(kernel_.values.size() - 1);
}

std::vector<Type> Builder::types_of(std::span<const ValueId> values) const {
  std::vector<Type> types;
  for (const ValueId value : values) types.push_back(type(value));
  return types;
}

Op& Builder::add_op(OpKind kind, Values operands, const std::vector<Type>& result_types,
                    Attribute attribute, std::initializer_list<Region*> regions) {
  Op op{.kind = kind,
        .operands = std::move(operands),
        .attribute = std::move(attribute),
        .location = location_};
  for (const Type& type : result_types) op.results.push_back(make_value(type));
  for (Region* region : regions) op.regions.push_back(std::move(*region));
  if (listener_ != nullptr) listener_->op_added(op);
  return region_->ops.emplace_back(std::move(op));
}

ValueId Builder::add_value_op(OpKind kind, Values operands, const Type& result_type,
                              Attribute attribute) {
  return add_op(kind, std::move(operands), {result_type}, std::move(attribute)).results[0];
}

}  // namespace kp::ir
