#include "analysis/controls.h"

#include <algorithm>
#include <bit>

#include "analysis/kernel_check.h"
#include "analysis/origins.h"

namespace kp::analysis {
namespace {

using syntax::Expr;

constexpr std::string_view kNumWarps = "num_warps";
constexpr int64_t kMostWarps = 32;
/// Choices reach this factor to either side of a size.
constexpr int64_t kReach = 8;
/// `tl.dot` takes nothing smaller.
constexpr int64_t kSmallestBlock = 16;
constexpr int64_t kLargestBlock = 1 << 16;

std::optional<int64_t> integer_in(const Expr& node) {
  const auto* literal = node.try_as<syntax::IntLiteral>();
  const bool is_modest =
      literal != nullptr && literal->big_digits.empty() && literal->value < INT32_MAX;
  return is_modest ? std::optional(literal->value) : std::nullopt;
}

bool is_truth_value(const Expr& node) {
  return node.span.text() == "True" || node.span.text() == "False";
}

std::vector<std::string> numbers_around(int64_t value, bool is_num_warps) {
  std::set<int64_t> numbers{value};
  if (is_num_warps || std::has_single_bit(static_cast<uint64_t>(value))) {
    const bool is_block = !is_num_warps && value >= kSmallestBlock;
    const int64_t first = is_block ? std::max(kSmallestBlock, value / kReach) : 1;
    const int64_t last = is_num_warps ? kMostWarps : std::min(kLargestBlock, value * kReach);
    for (int64_t number = first; number <= last; number *= 2) numbers.insert(number);
  } else {
    numbers.insert({std::max<int64_t>(value - 1, 0), value + 1, value * 2});
  }
  std::vector<std::string> texts;
  for (const int64_t number : numbers) texts.push_back(std::to_string(number));
  return texts;
}

/// Each choice writes its value in all `places`.
void add_choices(Control& control, const std::vector<std::string>& values,
                 const std::vector<Span>& places, std::string_view prefix = "") {
  for (const std::string& value : values) {
    Control::Choice& choice = control.choices.emplace_back(value);
    for (const Span& place : places) choice.edits.push_back({place, std::string(prefix) + value});
  }
}

bool is_within(const std::vector<Span>& spans, Span inner) {
  return std::ranges::any_of(spans, [&](Span span) { return contains(span, inner); });
}

/// What a `triton.Config(...)` call gives for a constant or an option, or null.
const Expr* setting_in(const syntax::Call& config, std::string_view name) {
  for (const syntax::Keyword& keyword : config.keywords) {
    if (keyword.name.text == name) return keyword.value;
  }
  const auto* entries =
      config.arguments.empty() ? nullptr : config.arguments[0]->try_as<syntax::DictDisplay>();
  for (const syntax::DictItem& item : entries ? entries->items : syntax::List<syntax::DictItem>{}) {
    const auto* key = item.key != nullptr ? item.key->try_as<syntax::StringLiteral>() : nullptr;
    if (key != nullptr && key->value == name) return item.value;
  }
  return nullptr;
}

/// The controls of one kernel at one launch.
class ControlFinder {
 public:
  ControlFinder(const Index& index, const Scope& kernel, const Use<syntax::Call>& launch,
                const KernelLesson& lesson)
      : index_(index),
        kernel_(kernel),
        function_(*kernel.function),
        launch_(launch),
        lesson_(lesson),
        grid_(launch.node->callee->as<syntax::Subscript>().index),
        grid_sources_(sources_of(index, grid_->span)),
        config_(find_config()) {}

  void add_to(std::vector<Control>& controls) const {
    for (const syntax::Parameter& parameter : function_.parameters) {
      const auto taught = lesson_.constants.find(std::string(parameter.name.text));
      if (taught == lesson_.constants.end() || taught->first == kNumWarps) continue;
      controls.push_back(control_for(taught->first, taught->second, parameter.default_value));
    }
    controls.push_back(
        control_for(std::string(kNumWarps), std::to_string(lesson_.num_warps), nullptr));
  }

 private:
  /// Whether a decorator, such as `autotune`, may add to the launch's arguments.
  bool is_wrapped() const { return function_.decorators.size() > 1; }

  /// Of the configs written out for the kernel's decorators, the one most like the last launch.
  const Use<syntax::Call>* find_config() const {
    const Use<syntax::Call>* best = nullptr;
    ptrdiff_t best_matches = -1;
    for (const Expr* decorator : function_.decorators) {
      const std::vector<Span> sources = sources_of(index_, decorator->span);
      for (const Use<syntax::Call>& call : index_.calls) {
        if (last_name(*call.node) != "Config" || !is_within(sources, call.node->span)) continue;
        const ptrdiff_t matches =
            std::ranges::count_if(lesson_.constants, [&](const auto& constant) {
              const Expr* setting = setting_in(*call.node, constant.first);
              return setting != nullptr && setting->span.text() == constant.second;
            });
        if (matches <= best_matches) continue;
        best = &call;
        best_matches = matches;
      }
    }
    return best;
  }

  Origin given_for(std::string_view name, const Expr* default_value) const {
    if (const Expr* given = argument_for(*launch_.node, function_, name))
      return {given, launch_.scope};
    if (const Expr* setting = config_ != nullptr ? setting_in(*config_->node, name) : nullptr) {
      return {setting, config_->scope};
    }
    const bool may_be_given = is_wrapped() || has_unpacking(*launch_.node);
    return {may_be_given ? nullptr : default_value, kernel_.parent};
  }

  Control control_for(const std::string& name, const std::string& value,
                      const Expr* default_value) const {
    Control control{lesson_.name, name, value, launch_.node->callee->span};
    const Origin given = given_for(name, default_value);
    if (given.node == nullptr) {
      offer_new_argument(control);
      return control;
    }
    const Expr& origin = *trace(index_, given).node;
    control.origin = origin.span;
    if (const std::optional<int64_t> number = integer_in(origin)) {
      control.value = std::to_string(*number);
      offer_numbers(control, *number);
    } else if (is_truth_value(origin)) {
      control.value = origin.span.text();
      add_choices(control, {"False", "True"}, {origin.span});
    } else {
      control.note = "The script does not give it as one whole number: edit it there.";
    }
    if (control.note.empty() && config_ != nullptr &&
        contains(config_->node->span, given.node->span)) {
      control.note = "This changes one of autotune's configs.";
    }
    return control;
  }

  void offer_new_argument(Control& control) const {
    const syntax::Call& call = *launch_.node;
    if (control.name != kNumWarps || is_wrapped() || has_unpacking(call)) {
      control.note = "A decorator or an unpacked argument sets it: edit it there.";
      return;
    }
    // A bracket or a comma may follow the last argument, so the text goes in just before the `)`.
    const std::string_view before = call.span.text().substr(0, call.span.text().size() - 1);
    const std::string_view trimmed = before.substr(0, before.find_last_not_of(" \t\r\n") + 1);
    if (trimmed.substr(trimmed.rfind('\n') + 1).find('#') != std::string_view::npos) {
      control.note = "Add `num_warps=4` to the launch to change it.";
      return;
    }
    const auto end = static_cast<uint32_t>(call.span.begin + trimmed.size());
    const char* gap = trimmed.ends_with('(') ? "" : trimmed.ends_with(',') ? " " : ", ";
    add_choices(control, numbers_around(lesson_.num_warps, true), {{call.span.file, end, end}},
                kp::format("{}{}=", gap, kNumWarps));
  }

  void offer_numbers(Control& control, int64_t number) const {
    const std::string& name = control.name;
    std::vector<Span> places{control.origin};
    const bool is_followed = name == kNumWarps || does_grid_follow(name, control.origin);
    const std::set<int64_t> axes = is_followed ? std::set<int64_t>() : axes_placed_by(name);
    if (!is_followed && sizes_other_arguments(control.origin)) {
      control.note = "The launch's other arguments depend on it, so they change too.";
    } else if (!add_grid_divisors(axes, number, places)) {
      control.note = kp::format(
          "The grid does not depend on it, so a change would cover the wrong data. Compute the "
          "grid from it, as in `lambda meta: (triton.cdiv(n, meta[\"{}\"]),)`.",
          name);
      return;
    } else if (!is_followed && axes.empty() && !is_loop_step(name) && is_tile_size(name)) {
      control.note =
          "Neither the grid nor a loop depends on it: a smaller tile may leave data out.";
    }
    add_choices(control, numbers_around(number, name == kNumWarps), places);
  }

  /// Whether an argument is made from it, as a tensor is from its width.
  bool sizes_other_arguments(Span origin) const {
    return std::ranges::any_of(launch_.node->arguments, [&](const Expr* argument) {
      const Origin value = trace(index_, {argument, launch_.scope});
      return value.node->is<syntax::Call>() &&
             is_within(sources_of(index_, value.node->span), origin);
    });
  }

  bool does_grid_follow(std::string_view name, Span origin) const {
    return is_within(grid_sources_, origin) ||
           std::ranges::any_of(index_.strings, [&](const Use<syntax::StringLiteral>& key) {
             return key.node->value == name && is_within(grid_sources_, key.node->span);
           });
  }

  /// Adds the literal of the one `cdiv(..., number)` that sizes each axis. False if one has none.
  bool add_grid_divisors(const std::set<int64_t>& axes, int64_t number,
                         std::vector<Span>& places) const {
    const Expr* grid = trace(index_, {grid_, launch_.scope}).node;
    if (const auto* function = grid->try_as<syntax::Lambda>()) grid = function->body;
    const auto* sizes = grid->try_as<syntax::Tuple>();
    for (const int64_t axis : axes) {
      if (sizes == nullptr || axis < 0 || axis >= std::ssize(sizes->items)) return false;
      const std::vector<const syntax::Call*> divisions = calls_behind(*sizes->items[axis], "cdiv");
      const auto divides = [&](const syntax::Call* call) {
        return call->arguments.size() == 2 && integer_in(*call->arguments[1]) == number;
      };
      if (std::ranges::count_if(divisions, divides) != 1) return false;
      const Span divisor = (*std::ranges::find_if(divisions, divides))->arguments[1]->span;
      if (!is_within(places, divisor)) places.push_back(divisor);
    }
    return true;
  }

  /// The calls of a function that may bear on a value.
  std::vector<const syntax::Call*> calls_behind(const Expr& value,
                                                std::string_view function) const {
    const std::vector<Span> sources = sources_of(index_, value.span);
    std::vector<const syntax::Call*> calls;
    for (const Use<syntax::Call>& call : index_.calls) {
      if (last_name(*call.node) == function && is_within(sources, call.node->span))
        calls.push_back(call.node);
    }
    return calls;
  }

  bool mentions(const Expr& node, std::string_view name) const {
    return std::ranges::any_of(index_.names, [&](const Use<syntax::Name>& use) {
      return use.node->id == name && contains(node.span, use.node->span);
    });
  }

  /// The axes of the grid for which the kernel has something like `pid * name`; -1 for an unknown
  /// one.
  std::set<int64_t> axes_placed_by(std::string_view name) const {
    std::set<int64_t> axes;
    for (const Use<syntax::Binary>& use : index_.operations) {
      const syntax::Binary& product = *use.node;
      const bool is_right = last_name(*product.right) == name;
      if (product.op != syntax::BinaryOperator::Mul || !contains(kernel_.span, product.span) ||
          (!is_right && last_name(*product.left) != name)) {
        continue;
      }
      for (const syntax::Call* id :
           calls_behind(is_right ? *product.left : *product.right, "program_id")) {
        const Expr* axis = !id->arguments.empty()  ? id->arguments[0]
                           : !id->keywords.empty() ? id->keywords[0].value
                                                   : nullptr;
        axes.insert(axis != nullptr ? integer_in(*axis).value_or(-1) : -1);
      }
    }
    return axes;
  }

  /// Whether the kernel passes it last to one of these functions, after at least `earlier` others.
  bool is_last_argument(std::string_view name, std::string_view function, size_t earlier) const {
    return std::ranges::any_of(index_.calls, [&](const Use<syntax::Call>& use) {
      const syntax::Call& call = *use.node;
      return contains(kernel_.span, call.span) && last_name(call) == function &&
             call.arguments.size() > earlier && mentions(*call.arguments.back(), name);
    });
  }

  bool is_loop_step(std::string_view name) const {
    return is_last_argument(name, "range", 2) || is_last_argument(name, "static_range", 2) ||
           is_last_argument(name, "cdiv", 1);
  }

  bool is_tile_size(std::string_view name) const { return is_last_argument(name, "arange", 1); }

  const Index& index_;
  const Scope& kernel_;
  const syntax::FunctionDef& function_;
  const Use<syntax::Call>& launch_;
  const KernelLesson& lesson_;
  const Expr* grid_;
  std::vector<Span> grid_sources_;
  const Use<syntax::Call>* config_;
};

/// Of the calls `name[grid](...)`, the nearest to where the run launched it; or null.
const Use<syntax::Call>* find_launch(const Document& document, const KernelLesson& lesson) {
  const Use<syntax::Call>* nearest = nullptr;
  int64_t least_distance = INT64_MAX;
  for (const Use<syntax::Call>& call : document.index.calls) {
    const auto* launcher = call.node->callee->try_as<syntax::Subscript>();
    if (launcher == nullptr || last_name(*launcher->object) != lesson.name) continue;
    const int64_t line = document.file.position(call.node->span.begin).line;
    const int64_t distance = std::abs(line - lesson.launch_line);
    if (distance >= least_distance) continue;
    nearest = &call;
    least_distance = distance;
  }
  return nearest;
}

}  // namespace

std::vector<Control> find_controls(const Document& document, const Lessons& lessons) {
  std::vector<Control> controls;
  for (const KernelLesson& lesson : lessons.kernels) {
    const Scope* kernel = find_kernel(document.index, lesson);
    const Use<syntax::Call>* launch = find_launch(document, lesson);
    if (kernel == nullptr || launch == nullptr) continue;
    ControlFinder(document.index, *kernel, *launch, lesson).add_to(controls);
  }
  return controls;
}

}  // namespace kp::analysis
