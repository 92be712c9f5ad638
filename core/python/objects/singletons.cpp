#include "python/objects/singletons.h"

#include "python/native.h"
#include "python/numbers.h"
#include "python/objects/big_int.h"

namespace kp::py {
namespace {

/// Stands in for None, NotImplemented or Ellipsis.
class Singleton final : public Object {
 public:
  static Type py_type;
  static constexpr bool kIsLeaf = true;

  explicit Singleton(const Value& value) : Object(type_of(value)), tag_(value.tag()) {}

  bool truthy() override { return tag_ != Value::Tag::None; }
  int64_t hash() override { return 0xFCA8641F + static_cast<int64_t>(tag_); }
  std::string repr() override {
    if (tag_ == Value::Tag::None) return "None";
    return tag_ == Value::Tag::Ellipsis ? "Ellipsis" : "NotImplemented";
  }

 private:
  Value::Tag tag_;
};

template <Value::Tag kTag>
void define_singleton(Namespace& type) {
  type.constructor("singleton()", [] { return Value(kTag); });
}

}  // namespace

Type Singleton::py_type = Type::native<Singleton>("singleton");
Type none_type = Type::native<Singleton>("NoneType", define_singleton<Value::Tag::None>);
Type not_implemented_type =
    Type::native<Singleton>("NotImplementedType", define_singleton<Value::Tag::NotImplemented>);
Type ellipsis_type = Type::native<Singleton>("ellipsis", define_singleton<Value::Tag::Ellipsis>);

Type& type_of(const Value& value) {
  switch (value.tag()) {
    case Value::Tag::Object: {
      Type& type = value.object()->type();
      return &type == &big_int_type ? int_type : type;
    }
    case Value::Tag::Int: return int_type;
    case Value::Tag::Float: return float_type;
    case Value::Tag::Bool: return bool_type;
    case Value::Tag::NotImplemented: return not_implemented_type;
    case Value::Tag::Ellipsis: return ellipsis_type;
    default: return none_type;
  }
}

Ref<Object> boxed(const Value& value) {
  if (value.is_object()) return value.object();
  if (is_number(value)) return make<BoxedNumber>(value);
  return make<Singleton>(value);
}

}  // namespace kp::py
