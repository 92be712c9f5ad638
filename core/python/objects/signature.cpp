#include "python/signature.h"

#include <algorithm>
#include <cstdlib>

#include "python/containers.h"
#include "support/spelling.h"

namespace kp::py {
namespace {

using Kind = Signature::Kind;
using Parameter = Signature::Parameter;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

Value parse_default(std::string_view text) {
  if (text == "?") return {};
  if (text == "None") return None;
  if (text == "True" || text == "False") return text == "True";
  if (text == "()") return Tuple::with_size(0);
  if (text.starts_with('\'')) return text.substr(1, text.size() - 2);
  const std::string digits(text);
  char* end = nullptr;
  const long long integer = std::strtoll(digits.c_str(), &end, 10);
  if (*end == '\0') return integer;
  const double real = std::strtod(digits.c_str(), &end);
  if (*end == '\0') return real;
  throw error("SystemError", "a native function has the unreadable default {}", text);
}

const char* plural(size_t count) { return count == 1 ? "" : "s"; }

/// "'a', 'b', and 'c'".
std::string listed(std::vector<std::string> names) {
  if (names.size() > 1) names.back().insert(0, "and ");
  return join(names, names.size() > 2 ? ", " : " ");
}

class Binder {
 public:
  Binder(const Signature& signature, std::string_view function, Value* slots, bool is_library)
      : parameters_(signature.parameters()),
        positional_count_(signature.positional_count()),
        function_(function),
        slots_(slots),
        is_library_(is_library) {}

  void bind_positional(std::span<const Value> values) const {
    const size_t direct = std::min(values.size(), positional_count_);
    std::copy_n(values.begin(), direct, slots_);
    if (positional_count_ < parameters_.size() &&
        parameters_[positional_count_].kind == Kind::VarArgs) {
      slots_[positional_count_] = Tuple::of(values.subspan(direct));
    } else if (values.size() > direct) {
      throw too_many(values.size());
    }
  }

  void bind_keywords(const Args& args) const {
    Dict* extra = nullptr;
    if (!parameters_.empty() && parameters_.back().kind == Kind::VarKeywords) {
      extra = (slots_[parameters_.size() - 1] = make<Dict>()).as<Dict>();
    }
    for (size_t i = 0; i < args.keywords.size(); ++i) {
      const Name name = args.keywords[i];
      if (Value* slot = keyword_slot(name)) {
        if (*slot) {
          throw error("TypeError", "{}() got multiple values for argument '{}'", function_, name);
        }
        *slot = args.keyword_value(i);
      } else if (extra != nullptr) {
        extra->set(name, args.keyword_value(i));
      } else {
        throw unexpected(name);
      }
    }
  }

  void bind_defaults(size_t first) const {
    for (size_t i = first; i < parameters_.size(); ++i) {
      if (slots_[i]) continue;
      if (!parameters_[i].is_optional) throw missing(i < positional_count_);
      slots_[i] = parameters_[i].default_value;
    }
  }

 private:
  static bool takes_keyword(const Parameter& parameter) {
    return parameter.kind == Kind::Ordinary || parameter.kind == Kind::KeywordOnly;
  }

  Value* keyword_slot(Name name) const {
    for (size_t i = 0; i < parameters_.size(); ++i) {
      if (parameters_[i].name == name && takes_keyword(parameters_[i])) return &slots_[i];
    }
    return nullptr;
  }

  Error too_many(size_t given) const {
    size_t required = 0;
    while (required < positional_count_ && !parameters_[required].is_optional) ++required;
    const std::string takes =
        required == positional_count_
            ? kp::format("{} positional argument{}", required, plural(required))
            : kp::format("from {} to {} positional arguments", required, positional_count_);
    return error("TypeError", "{}() takes {} but {} {} given", function_, takes, given,
                 given == 1 ? "was" : "were");
  }

  Error unexpected(Name name) const {
    std::vector<std::string_view> known;
    for (const Parameter& parameter : parameters_) {
      if (takes_keyword(parameter)) known.push_back(parameter.name.text());
      if (parameter.name == name && parameter.kind == Kind::PositionalOnly) {
        return error("TypeError",
                     "{}() got some positional-only arguments passed as keyword arguments: '{}'",
                     function_, name);
      }
    }
    return error("TypeError", "{}() got an unexpected keyword argument '{}'{}", function_, name,
                 is_library_ ? ": it does not exist, or is unsupported in Kernelpad" : "")
        .help(suggest_spelling(name.text(), known));
  }

  Error missing(bool positional) const {
    std::vector<std::string> names;
    for (size_t i = 0; i < parameters_.size(); ++i) {
      if (!slots_[i] && !parameters_[i].is_optional && positional == (i < positional_count_)) {
        names.push_back(kp::format("'{}'", parameters_[i].name));
      }
    }
    return error("TypeError", "{}() missing {} required {} argument{}: {}", function_, names.size(),
                 positional ? "positional" : "keyword-only", plural(names.size()), listed(names));
  }

  std::span<const Parameter> parameters_;
  size_t positional_count_;
  std::string_view function_;
  Value* slots_;
  bool is_library_;
};

}  // namespace

Signature::Signature(std::vector<Parameter> parameters) : parameters_(std::move(parameters)) {
  while (positional_count_ < size() && parameters_[positional_count_].kind <= Kind::Ordinary) {
    ++positional_count_;
  }
}

Signature Signature::parse(std::string_view text) {
  std::vector<Parameter> parameters;
  Kind kind = Kind::Ordinary;
  while (!trimmed(text).empty()) {
    const size_t comma = std::min(text.find(','), text.size());
    const std::string_view item = trimmed(text.substr(0, comma));
    text.remove_prefix(std::min(comma + 1, text.size()));
    if (item == "/") {
      for (Parameter& parameter : parameters) parameter.kind = Kind::PositionalOnly;
    } else if (item.starts_with("**")) {
      parameters.push_back({Name(item.substr(2)), Kind::VarKeywords});
    } else if (item.starts_with('*')) {
      if (item != "*") parameters.push_back({Name(item.substr(1)), Kind::VarArgs});
      kind = Kind::KeywordOnly;
    } else if (const size_t equals = item.find('='); equals != std::string_view::npos) {
      parameters.push_back(
          {Name(item.substr(0, equals)), kind, true, parse_default(item.substr(equals + 1))});
    } else {
      parameters.push_back({Name(item), kind});
    }
  }
  return Signature(std::move(parameters));
}

void Signature::bind(std::string_view function, const Args& args, Value* slots,
                     bool is_library) const {
  const Binder binder(*this, function, slots, is_library);
  binder.bind_positional(args.positional());
  binder.bind_keywords(args);
  binder.bind_defaults(std::min(args.size(), positional_count_));
}

void Signature::set_default(size_t index, Value value) {
  parameters_[index].is_optional = static_cast<bool>(value);
  parameters_[index].default_value = std::move(value);
}

void Signature::visit_references(Visitor& visit) {
  for (Parameter& parameter : parameters_) visit(parameter.default_value);
}

}  // namespace kp::py
