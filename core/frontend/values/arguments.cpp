#include "frontend/values/arguments.h"

#include <algorithm>

#include "frontend/compilation.h"
#include "frontend/rules/casts.h"
#include "frontend/values/dtype.h"
#include "python/numbers.h"

namespace kp::frontend {
namespace {

/// Such as "`mask` of `load`".
std::string role_of(py::ArgumentSite site) {
  return kp::format("`{}` of `{}`", site.function.signature().parameters()[site.index].name,
                    site.function.name());
}

/// Types are made on the host too, where nothing has a source.
Span source_if_any(const py::Value& value) {
  const Compilation* compilation = Compilation::active();
  return compilation != nullptr ? compilation->source_of(value) : Span{};
}

Error wrong_constant(py::ArgumentSite site, std::string_view expected, const py::Value& value) {
  if (auto* tile = value.as<TileObject>()) return not_a_constant(role_of(site), *tile);
  return error("TypeError", "{} must be {}, but got {}", role_of(site), expected,
               describe_value(value))
      .at(source_if_any(value));
}

/// Converts each member of a tuple, or a lone value.
template <typename T>
std::vector<T> convert_each(const py::Value& wrapped, py::ArgumentSite site) {
  const py::Value& value = without_constexpr(wrapped);
  std::vector<T> converted;
  // A copy, since `__index__` may change a list.
  for (const py::Value& item :
       py::sequence_items(value) ? py::to_vector(value) : std::vector{value}) {
    converted.push_back(py::Convert<T>::from(item, site));
  }
  return converted;
}

}  // namespace

Emitter& emitter() { return Compilation::current(); }

std::optional<size_t> Choice::among(std::initializer_list<std::string_view> options) const {
  if (value_.is_none()) return std::nullopt;
  if (const auto* text = value_.as<py::Str>()) {
    if (text->text().empty()) return std::nullopt;
    const auto* found = std::find(options.begin(), options.end(), text->text());
    if (found != options.end()) return found - options.begin();
  }
  throw wrong_constant(site_, kp::format("one of \"{}\"", kp::join(options, "\", \"")), value_);
}

Choice Choice::in_lower_case() const {
  if (value_.as<py::Str>() == nullptr) return *this;
  return {py::call_method(value_, py::Name("lower")), site_};
}

std::string Choice::text_among(std::initializer_list<std::string_view> options) const {
  return among(options) ? py::str(value_) : "";
}

}  // namespace kp::frontend

namespace kp::py {

using namespace frontend;

Operand Convert<Operand>::from(const Value& value, ArgumentSite site) {
  if (std::optional<Operand> operand = as_operand(value)) return *operand;
  throw not_an_operand(role_of(site), value);
}

Tile Convert<Tile>::from(const Value& value, ArgumentSite site) {
  return to_tile(emitter(), Convert<Operand>::from(value, site));
}

Tiles Convert<Tiles>::from(const Value& value, ArgumentSite site) {
  return convert_each<Tile>(value, site);
}

ResultTypes Convert<ResultTypes>::from(const Value& value, ArgumentSite site) {
  return {convert_each<ir::ElementType>(value, site),
          sequence_items(without_constexpr(value)).has_value()};
}

Coordinates Convert<Coordinates>::from(const Value& value, ArgumentSite site) {
  return {convert_each<Operand>(value, site), source_if_any(value)};
}

Count Convert<Count>::from(const Value& wrapped, ArgumentSite site) {
  const Value& value = without_constexpr(wrapped);
  if (is_integer(value)) return {as_int(value), source_if_any(value)};
  throw value.is_float() ? wrong_constant(site, "an integer", value)
                               .help("`/` always gives a float: divide integers with `//`")
                         : wrong_constant(site, "an integer", value);
}

Counts Convert<Counts>::from(const Value& value, ArgumentSite site) {
  return value.is_none() ? Counts{} : convert_each<Count>(value, site);
}

SpreadCounts Convert<SpreadCounts>::from(const Value& value, ArgumentSite site) {
  Tuple& given = *value.as<Tuple>();
  return {convert_each<Count>(given.size() == 1 ? given.at(0) : value, site)};
}

Choice Convert<Choice>::from(const Value& value, ArgumentSite site) { return {value, site}; }

ir::Shape Convert<ir::Shape>::from(const Value& value, ArgumentSite site) {
  if (is_integer(value)) {
    throw wrong_constant(site, "a tuple or list", value)
        .help(kp::format("for one axis, write `[{}]`", code_of(source_if_any(value), "size")));
  }
  return make_shape(convert_each<Count>(value, site));
}

ir::ElementType Convert<ir::ElementType>::from(const Value& value, ArgumentSite site) {
  DType* type = without_constexpr(value).as<DType>();
  if (type != nullptr && type->is_block()) type = type->element.get();
  if (type != nullptr && type->element_type()) return *type->element_type();
  const char* advice = value.as<TileObject>() != nullptr
                           ? "take the type of a tile with `.dtype`, or that of a tensor argument "
                             "with `.dtype.element_ty`"
                           : "kernels use the types of `tl`, such as `tl.float32`";
  throw error("TypeError", "{} must be a tl.dtype, but got {}", role_of(site),
              describe_value(value))
      .help(advice)
      .at(source_if_any(value));
}

}  // namespace kp::py
