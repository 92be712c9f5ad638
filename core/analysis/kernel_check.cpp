#include "analysis/kernel_check.h"

#include <algorithm>

#include "analysis/definitions.h"
#include "analysis/kept_sightings.h"
#include "frontend/values/composite.h"
#include "python/operations.h"
#include "support/interrupt.h"

namespace kp::analysis {
namespace {

using frontend::Argument;

/// A tutorial's kernel polls about a thousand times.
constexpr uint32_t kPollsPerKernel = 40'000;
constexpr uint32_t kPollsPerCheck = 3 * kPollsPerKernel;
constexpr size_t kMostAlternatives = 3;
constexpr size_t kLongestHint = 48;

/// Interrupts what runs under it after a number of polls, which unlike a time is the same on every
/// machine. It takes the polls that it used from `reserve`.
class Budget {
 public:
  explicit Budget(uint32_t& reserve)
      : reserve_(reserve), granted_(std::min(reserve, kPollsPerKernel)) {
    left_ = granted_;
    set_heartbeat([] {
      left_ -= std::min(left_, kPollsPerHeartbeat);
      if (left_ == 0) interrupt_flag = true;
    });
  }
  ~Budget() {
    set_heartbeat(nullptr);
    interrupt_flag = false;
    reserve_ -= granted_ - left_;
  }
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;

  bool is_spent() const { return left_ == 0; }

 private:
  static inline uint32_t left_ = 0;
  uint32_t& reserve_;
  uint32_t granted_;
};

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
}

Argument argument_of(const ArgumentLesson& lesson, Definitions& definitions) {
  Argument argument{.kind = lesson.kind,
                    .element = lesson.element,
                    .is_multiple_of_16 = lesson.is_multiple_of_16,
                    .block_shape = lesson.block_shape,
                    .pads_with_nan = lesson.pads_with_nan};
  if (lesson.kind == Argument::Kind::Constant || !lesson.value.expression.empty()) {
    argument.value = definitions.evaluate(lesson.value);
  }
  for (const ArgumentLesson& member : lesson.members) {
    argument.members.push_back(argument_of(member, definitions));
  }
  return argument;
}

/// What a launch would make of the same value, now that the annotation may have been edited.
Argument retyped(Argument argument, const frontend::JitFunction::Parameter& parameter) {
  const bool is_constant = argument.kind == Argument::Kind::Constant;
  if (parameter.is_constexpr) {
    if (!is_constant) throw Error("ValueError", "the value of a new constant is unknown");
    return argument;
  }
  const py::Value& value = argument.value;
  if (is_constant && (value.is_bool() || value.is_small_int() || value.is_float())) {
    const ScalarType number = value.is_float() ? ScalarType::F32 : ScalarType::I32;
    argument = {.kind = Argument::Kind::Scalar,
                .element = {value.is_bool() ? ScalarType::Bool : number}};
  }
  if (argument.kind == Argument::Kind::Scalar && parameter.type) argument.element = *parameter.type;
  return argument;
}

class KernelChecker {
 public:
  KernelChecker(const Document& document, const Scope& scope, const KernelLesson& lesson,
                Libraries& libraries, KernelFindings& findings)
      : lesson_(lesson),
        libraries_(libraries),
        findings_(findings),
        definitions_(document, scope, lesson, libraries) {}

  void check(const Budget& budget, std::optional<LastCompilation>& last) {
    py::Ref<frontend::JitFunction> kernel;
    std::vector<Argument> arguments;
    try {
      kernel = definitions_.kernel();
      arguments = arguments_for(*kernel);
    } catch (const Error&) {
      // The script has changed too much since the run for anything to be said.
      return;
    }
    if (!last || last->recipe != definitions_.recipe() || last->lesson != lesson_) {
      if (last && last->lesson != lesson_) last.reset();
      if (!compile(*kernel, arguments, budget)) {
        add_facts(sightings_);
        if (last) add_facts(still_standing(*last, definitions_.pieces(), sightings_, failure_));
        return;
      }
      last = {lesson_, definitions_.recipe(), std::move(sightings_)};
      for (const Span piece : definitions_.pieces()) last->pieces.emplace_back(piece.text());
    }
    add_facts(last->sightings);
  }

 private:
  /// Says whether it ended with no error and no warning.
  bool compile(frontend::JitFunction& kernel, std::span<const Argument> arguments,
               const Budget& budget) {
    bool has_failed = false;
    libraries_.take_warnings();
    try {
      frontend::compile(
          kernel, arguments,
          {.debug = lesson_.debug,
           .num_warps = lesson_.num_warps,
           .on_variable = [&](Span name, const py::Value& value) { note(name, value); }});
    } catch (const Error& failure) {
      has_failed = true;
      for (const CallSite& site : failure.diagnostic().path) {
        if (const auto place = definitions_.in_document(site.span)) failure_.push_back(*place);
      }
      if (!budget.is_spent()) report(failure.diagnostic());
    }
    const std::vector<Diagnostic> warnings = libraries_.take_warnings();
    for (const Diagnostic& warning : warnings) report(warning);
    return !has_failed && warnings.empty();
  }

  std::vector<Argument> arguments_for(const frontend::JitFunction& kernel) {
    std::vector<Argument> arguments;
    for (const frontend::JitFunction::Parameter& parameter : kernel.parameters()) {
      const auto taught = lesson_.arguments.find(std::string(parameter.name.text()));
      const py::Value& fallback =
          kernel.function().signature().parameters()[arguments.size()].default_value;
      if (taught == lesson_.arguments.end() && !fallback) {
        throw Error("ValueError", "the value of a new parameter is unknown");
      }
      arguments.push_back(retyped(taught != lesson_.arguments.end()
                                      ? argument_of(taught->second, definitions_)
                                      : Argument{.value = fallback},
                                  parameter));
    }
    return arguments;
  }

  void note(Span name, const py::Value& value) {
    const std::optional<Span> place = definitions_.in_document(name);
    if (!place || alternatives_[place->begin].size() > kMostAlternatives) return;
    const std::vector<Span>& pieces = definitions_.pieces();
    const auto piece =
        std::ranges::find_if(pieces, [&](Span one) { return contains(one, *place); });
    std::string text = frontend::type_text(value);
    replace_all(text, "triton.language.", "tl.");
    if (piece == pieces.end() || !alternatives_[place->begin].insert(text).second) return;
    sightings_.push_back({static_cast<size_t>(piece - pieces.begin()), place->begin - piece->begin,
                          std::move(text), frontend::tiles_in(value).empty()});
  }

  void add_facts(const std::vector<Sighting>& sightings) {
    for (const auto& [piece, offset, text, is_constant] : sightings) {
      Fact& fact = findings_.facts[definitions_.pieces()[piece].begin + offset];
      if (fact.alternatives.size() > kMostAlternatives) continue;
      fact.is_constant &= is_constant;
      if (std::ranges::count(fact.alternatives, text) == 0) fact.alternatives.push_back(text);
    }
  }

  void report(Diagnostic diagnostic) {
    for (const CallSite& site : std::exchange(diagnostic.path, {})) {
      if (const auto place = definitions_.in_document(site.span)) {
        diagnostic.path.push_back({*place, site.function});
      }
    }
    if (diagnostic.path.empty() || definitions_.is_in_doubt(diagnostic.path[0].span)) return;
    findings_.problems.push_back({std::move(diagnostic)});
  }

  const KernelLesson& lesson_;
  Libraries& libraries_;
  KernelFindings& findings_;
  Definitions definitions_;
  std::vector<Sighting> sightings_;
  /// The steps of the path of the error that ended the compilation, if one did.
  std::vector<Span> failure_;
  /// The texts among them, by the name's offset in the document.
  std::map<uint32_t, std::set<std::string>> alternatives_;
};

std::optional<Hint> hint_for(const Binding& binding, const Fact& fact) {
  if (binding.kind == Binding::Kind::Update || binding.name == "_") return std::nullopt;
  std::string text = fact.text();
  if (!fact.is_constant) {
    if (binding.annotation != nullptr) return std::nullopt;
    replace_all(text, "pointer<", "*");
    replace_all(text, "block_*", "block pointer to ");
    replace_all(text, "tensor_descriptor<", "descriptor of ");
    replace_all(text, ">", "");
    return Hint{binding.span.end, ": " + text};
  }
  if (binding.value != nullptr && binding.value->span.text() == text) return std::nullopt;
  const syntax::Expr* last = binding.value != nullptr ? binding.value : binding.annotation;
  return Hint{last != nullptr ? last->span.end : binding.span.end, " = " + text};
}

}  // namespace

std::string Fact::text() const {
  const bool is_cut = alternatives.size() > kMostAlternatives;
  return join(std::span(alternatives).first(alternatives.size() - (is_cut ? 1 : 0)), " | ") +
         (is_cut ? " | ..." : "");
}

const Scope* find_kernel(const Index& index, const KernelLesson& lesson) {
  const auto found = std::ranges::find_if(index.scopes, [&](const Scope& scope) {
    return scope.function != nullptr && scope.function->name.text == lesson.name &&
           ordinal_of(*scope.function) == lesson.ordinal;
  });
  return found != index.scopes.end() ? &*found : nullptr;
}

KernelFindings check_kernels(const Document& document, const Lessons& lessons,
                             Libraries& libraries) {
  libraries.set_switches(lessons.switches);
  KernelFindings findings;
  uint32_t reserve = kPollsPerCheck;
  for (size_t place = 0; place < lessons.kernels.size(); ++place) {
    const KernelLesson& lesson = lessons.kernels[place];
    const Scope* scope = find_kernel(document.index, lesson);
    if (scope == nullptr || reserve == 0) continue;
    KernelChecker(document, *scope, lesson, libraries, findings)
        .check(Budget(reserve), libraries.last_compiled(place));
  }
  return findings;
}

std::vector<Hint> hints_for(const Index& index, const std::map<uint32_t, Fact>& facts) {
  std::vector<Hint> hints;
  for (const Scope& scope : index.scopes) {
    for (const auto& [name, bindings] : scope.bindings) {
      for (const Binding& binding : bindings) {
        const auto fact = facts.find(binding.span.begin);
        std::optional<Hint> hint =
            fact != facts.end() ? hint_for(binding, fact->second) : std::nullopt;
        if (hint && hint->label.size() <= kLongestHint) hints.push_back(std::move(*hint));
      }
    }
  }
  std::ranges::sort(hints, {}, &Hint::offset);
  return hints;
}

}  // namespace kp::analysis
