#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ir/ir.h"
#include "support/function_ref.h"

namespace kp::ir {

using Values = std::vector<ValueId>;

/// Sees each op as soon as it is built.
class OpListener {
 public:
  virtual ~OpListener() = default;
  virtual void op_added(const Op& op) = 0;
};

/// Appends ops to a kernel and infers their result types. It checks nothing: callers enforce the
/// language's rules, and `verify` those of ops.def.
///
/// A region is built by itself and then given to its op, so one that was only a trial is simply
/// dropped:
///
///     Region body = builder.make_region({i32, f32});
///     builder.append_to(body, [&] { body.yields = {builder.unary({UnaryOp::Abs}, ...)}; });
///     Values results = builder.for_loop(lower, upper, step, {initial}, std::move(body));
class Builder {
 public:
  explicit Builder(std::string kernel_name);
  /// Takes over a kernel, to rewrite it.
  explicit Builder(Kernel kernel) : kernel_(std::move(kernel)) {}
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;

  Kernel& kernel() { return kernel_; }
  void set_listener(OpListener* listener) { listener_ = listener; }
  Kernel finish() && { return std::move(kernel_); }

  /// A copy, since making any value moves the table.
  Type type(ValueId value) const { return kernel_.type(value); }
  ValueInfo& info(ValueId value) { return kernel_.values[index_of(value)]; }
  ValueId add_parameter(ElementType element, std::string name);

  LocationId add_location(CallSite site, LocationId caller = LocationId::None);
  /// What new ops carry.
  LocationId location() const { return location_; }
  void set_location(LocationId location) { location_ = location; }

  Region make_region(const std::vector<Type>& argument_types = {});
  ValueId add_argument(Region& region, const Type& type);
  /// New ops go to the end of `region` while `build` runs. A region may be reopened.
  void append_to(Region& region, FunctionRef<void()> build);
  /// Where new ops go now.
  Region& region() { return *region_; }

  ValueId constant(const Type& type, Bits bits);
  ValueId program_id(int axis);
  ValueId num_programs(int axis);
  ValueId range(int32_t start, int32_t end);

  ValueId unary(UnaryAttr attribute, ValueId a);
  ValueId binary(BinaryAttr attribute, ValueId a, ValueId b);
  ValueId compare(CompareOp op, ValueId a, ValueId b);
  ValueId fma(ValueId a, ValueId b, ValueId c);
  ValueId select(ValueId condition, ValueId a, ValueId b);
  ValueId convert(ValueId a, ScalarType to, Rounding rounding = Rounding::NearestEven);
  ValueId bitcast(ValueId a, ElementType to);
  ValueId add_pointer(ValueId pointer, ValueId offset);
  ValueId call_extern(std::string symbol, Values operands, ScalarType result);
  /// The element types of the results are those that `body` yields.
  Values map(MapAttr attribute, Values operands, Region body);

  ValueId splat(ValueId scalar, const Shape& shape);
  ValueId broadcast(ValueId tile, const Shape& shape);
  ValueId expand_dims(ValueId tile, int axis);
  ValueId reshape(ValueId tile, const Shape& shape);
  ValueId transpose(ValueId tile, std::vector<int> order);
  ValueId join(ValueId a, ValueId b);
  Values split(ValueId tile);
  ValueId concat(ValueId a, ValueId b);
  ValueId gather(ValueId source, ValueId indices, int axis);
  ValueId histogram(ValueId input, int32_t bins, std::optional<ValueId> mask = {});

  Values reduce(Values operands, int axis, Region combine);
  Values scan(Values operands, ScanAttr attribute, Region combine);
  ValueId dot(ValueId a, ValueId b, ValueId accumulator, DotAttr attribute = {});

  ValueId descriptor(DescriptorAttr attribute, ValueId base, const Values& sizes,
                     const Values& strides, const Shape& block);
  ValueId descriptor_block(ValueId descriptor, Values offsets);

  ValueId load(ValueId pointer, std::optional<ValueId> mask = {}, std::optional<ValueId> other = {},
               AccessAttr attribute = {});
  void store(ValueId pointer, ValueId value, std::optional<ValueId> mask = {},
             AccessAttr attribute = {});
  ValueId atomic_update(AtomicAttr attribute, ValueId pointer, ValueId value,
                        std::optional<ValueId> mask = {});
  ValueId atomic_compare_swap(AtomicAttr attribute, ValueId pointer, ValueId expected,
                              ValueId value);
  void barrier();
  void print(PrintAttr attribute, Values operands);
  void assert_that(ValueId condition, std::string message);
  void promise(PromiseAttr attribute, ValueId value);
  void probe(Values operands);

  /// The results have the types that `then_region` yields.
  Values if_else(ValueId condition, Region then_region, Region else_region);
  Values for_loop(ValueId lower, ValueId upper, ValueId step, const Values& initial, Region body,
                  LoopAttr attribute = {});
  Values while_loop(Values initial, Region condition, Region body);

 private:
  ValueId make_value(const Type& type);
  std::vector<Type> types_of(std::span<const ValueId> values) const;
  Op& add_op(OpKind kind, Values operands, const std::vector<Type>& result_types,
             Attribute attribute = {}, std::initializer_list<Region*> regions = {});
  ValueId add_value_op(OpKind kind, Values operands, const Type& result_type,
                       Attribute attribute = {});

  Kernel kernel_;
  Region* region_ = &kernel_.body;
  LocationId location_ = LocationId::None;
  OpListener* listener_ = nullptr;
};

}  // namespace kp::ir
