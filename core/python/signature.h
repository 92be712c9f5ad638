#pragma once

#include "python/object.h"

namespace kp::py {

/// The parameters of a function, in the order in which they are written.
class Signature {
 public:
  using Kind = syntax::Parameter::Kind;

  struct Parameter {
    Name name;
    Kind kind = Kind::Ordinary;
    bool is_optional = false;
    /// May be empty for an optional parameter of a native function.
    Value default_value;
  };

  Signature() = default;
  explicit Signature(std::vector<Parameter> parameters);
  /// Reads a list such as "input, /, dim=None, *sizes, keepdim=False, **options". A default is
  /// None, True, False, a number, a 'string' without commas, (), or `?`, which leaves the value
  /// empty.
  static Signature parse(std::string_view text);

  const std::vector<Parameter>& parameters() const { return parameters_; }
  size_t size() const { return parameters_.size(); }
  /// How many parameters can be given by position.
  size_t positional_count() const { return positional_count_; }
  /// Whether the arguments already are one value for each parameter, in order.
  bool matches_directly(const Args& args) const {
    return args.keywords.empty() && args.size() == positional_count_ &&
           positional_count_ == parameters_.size();
  }

  /// Fills `size()` empty slots, one for each parameter; `*args` gets a tuple and `**kwargs` a
  /// dict. Throws Python's TypeErrors, which name `function`. If it stands in for a library's
  /// function, an unknown keyword is also said to be unsupported.
  void bind(std::string_view function, const Args& args, Value* slots,
            bool is_library = false) const;

  void set_default(size_t index, Value value);
  void visit_references(Visitor& visit);

 private:
  std::vector<Parameter> parameters_;
  size_t positional_count_ = 0;
};

}  // namespace kp::py
