#include <boost/unordered/unordered_flat_map.hpp>

#include "python/containers.h"
#include "python/numbers.h"

namespace kp::py {
namespace {

struct Interned {
  Ref<Str> str;
  bool is_permanent = false;
};

using NameTable = boost::unordered_flat_map<std::string_view, Interned>;

/// Never destroyed, because permanent names are held by static variables.
NameTable& name_table() {
  static NameTable& table = *new NameTable(4096);
  return table;
}

}  // namespace

Value::Value(std::string text) : Value(make<Str>(std::move(text))) {}
Value::Value(std::string_view text) : Value(std::string(text)) {}
Value::Value(const char* text) : Value(std::string(text)) {}

void Value::widen_unsigned() {
  *this = parse_integer(kp::format("{:x}", static_cast<uint64_t>(payload_.integer)), 16);
}

Name::Name(std::string_view text) {
  NameTable& table = name_table();
  if (const auto found = table.find(text); found != table.end()) {
    str_ = found->second.str.get();
    return;
  }
  Ref<Str> str = make<Str>(std::string(text));
  str_ = str.get();
  str_->is_interned_ = true;
  table.emplace(str_->text(), Interned{std::move(str)});
}

Name::Name(Str& text) : str_(text.is_interned_ ? &text : Name(text.text()).str_) {}

Name Name::permanent(std::string_view text) {
  const Name name(text);
  name_table().at(text).is_permanent = true;
  return name;
}

void Name::release_all() {
  erase_if(name_table(), [](const auto& entry) { return !entry.second.is_permanent; });
}

std::string_view Name::text() const { return str_->text(); }

Value Name::value() const { return str_; }

}  // namespace kp::py
