#include "ir/ptx/registers.h"

#include "support/spelling.h"

namespace kp::ir::ptx {

void Registers::declare(const std::string& name, int width) {
  // A range declares many with few words.
  constexpr size_t kMostRegisters = 20'000;
  constexpr size_t kLongestName = 1024;
  if (++declared_ > kMostRegisters) {
    throw error("ValueError", "inline assembly has at most {} registers", kMostRegisters);
  }
  if (name.size() > kLongestName) {
    throw error("ValueError", "a register's name has at most {} characters", kLongestName);
  }
  if (!scopes_.back().emplace(name, Register{width}).second) {
    throw error("ValueError", "the register `{}` is declared twice", name);
  }
}

Registers::Register& Registers::find(const std::string& name) {
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    if (const auto found = scope->find(name); found != scope->end()) return found->second;
  }
  throw undeclared(name);
}

Error Registers::undeclared(const std::string& name) const {
  if (name.starts_with('$')) {
    return error("ValueError", "there is no operand `{}`: the constraints name {}", name,
                 scopes_.front().size())
        .help("operands are numbered from `$0`, results first");
  }
  if (name.starts_with('%')) {
    const bool is_numbered = name.find_first_not_of("0123456789", 1) == std::string::npos;
    if (is_numbered)
      return error("ValueError", "`{}` is no register", name)
          .help(kp::format("Triton writes this operand as `${}`", name.substr(1)));
    return unsupported(kp::format("the special register `{}`", name));
  }
  std::vector<std::string_view> names;
  for (const auto& scope : scopes_) {
    for (const auto& entry : scope) names.push_back(entry.first);
  }
  const std::string suggestion = suggest_spelling(name, names);
  return error("ValueError", "the register `{}` is not declared", name)
      .help(suggestion.empty() ? kp::format("declare it first, as in `.reg .b32 {};`", name)
                               : suggestion);
}

Value Registers::read(const std::string& name) {
  const Register& found = find(name);
  return found.value ? *found.value : Value::constant(builder_, unsigned_type(found.width), 0);
}

Value Registers::join(const Lanes& lanes) {
  if (lanes.size() == 1) return lanes[0];
  const int width = lanes[0].width();
  const ScalarType type = unsigned_type(width * static_cast<int>(lanes.size()));
  Value whole = lanes[0].resized(type);
  for (size_t i = 1; i < lanes.size(); ++i) whole = whole | lanes[i].resized(type) << i * width;
  joined_.emplace(whole.id(), lanes);
  return whole;
}

Lanes Registers::split(Value whole, ScalarType type, int count) {
  const int width = bit_width(type);
  const auto known = joined_.find(whole.id());
  const bool is_known = known != joined_.end() && known->second[0].width() == width &&
                        static_cast<int>(known->second.size()) >= count;
  Lanes lanes;
  for (int i = 0; i < count; ++i) {
    lanes.push_back((is_known ? known->second[i]
                     : i == 0 ? whole
                              : whole.bits() >> i * width)
                        .resized(type));
  }
  return lanes;
}

}  // namespace kp::ir::ptx
