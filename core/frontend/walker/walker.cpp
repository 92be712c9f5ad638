#include "frontend/walker/walker.h"

#include <utility>

#include "frontend/values/composite.h"

namespace kp::frontend {
namespace {

constexpr int kDeepestInlining = 64;

}  // namespace

Walker::Walker(Compilation& compilation, JitFunction& function)
    : compilation_(compilation),
      function_(function),
      definition_(*function.function().definition()),
      caller_(compilation.builder.location()),
      outer_(compilation.walker),
      outer_depth_(compilation.inline_depth) {
  if (compilation.inline_depth == kDeepestInlining) {
    throw error("CompilationError", "calls of `{}` are nested more than {} deep",
                definition_.name.text, kDeepestInlining)
        .help(
            "helpers are inlined, so recursion must stop on a `tl.constexpr` condition; for a "
            "run-time depth, write a loop");
  }
  focus(definition_.name.span);
}

/// Also after an error, which a `constexpr_function` may catch.
Walker::~Walker() {
  compilation_.walker = outer_;
  compilation_.inline_depth = outer_depth_;
}

void Walker::walk_kernel(std::span<const py::Value> arguments) {
  const Outcome outcome = walk_body(arguments);
  if (!outcome.result || outcome.result.is_none()) return;
  focus(outcome.return_statement);
  throw error("TypeError", "a launched kernel cannot return a value")
      .help("write the result to a tensor with `tl.store`");
}

py::Value Walker::inline_helper(std::span<const py::Value> arguments) {
  ++compilation_.inline_depth;
  const size_t first_operand = compilation_.first_operand;
  const Outcome outcome = walk_body(arguments);
  compilation_.first_operand = first_operand;
  compilation_.builder.set_location(caller_);
  probe_return(outcome.result);
  return outcome.result ? outcome.result : py::None;
}

Outcome Walker::walk_body(std::span<const py::Value> arguments) {
  compilation_.walker = this;
  Outcome outcome = walk_region(compilation_.builder.region(), {}, [&] {
    for (size_t i = 0; i < arguments.size(); ++i) {
      const syntax::Identifier& name = definition_.parameters[i].name;
      bind(name.text, arguments[i], name.span);
      locals().variables().back().is_specialized_one = compilation_.has_specialized_one &&
                                                       arguments[i].is(1) &&
                                                       !function_.parameters()[i].is_constexpr;
    }
    execute(definition_.body);
    if (path_->has_returned()) return;
    if (outer_ == nullptr) {
      const Span last = definition_.body.back()->span;
      compilation_.builder.append_to(
          path_->tail(), [&] { probe({last.file, last.end, last.end}, Probe::Kind::End); });
    }
    path_->finish_with({}, {});
  });
  compilation_.walker = outer_;
  return outcome;
}

void Walker::focus(Span span) {
  const auto [entry, is_new] = locations_.try_emplace(uint64_t{span.begin} << 32 | span.end);
  if (is_new) {
    entry->second =
        compilation_.builder.add_location({span, std::string(definition_.name.text)}, caller_);
  }
  compilation_.builder.set_location(entry->second);
}

Outcome Walker::walk_region(ir::Region& region, Scope start, FunctionRef<void()> walk) {
  Path path(compilation_, region, std::move(start));
  Path* outer = std::exchange(path_, &path);
  compilation_.builder.append_to(region, walk);
  path_ = outer;
  return path.close();
}

void Walker::bind(std::string_view name, const py::Value& value, Span assignment) {
  for (const Tile& tile : tiles_in(value)) {
    std::string& first_name = compilation_.builder.info(tile.id).name;
    if (first_name.empty()) first_name = name;
  }
  if (compilation_.on_variable) compilation_.on_variable(assignment, value);
  locals().set({name, value, assignment});
}

Error not_in_kernels(std::string_view construct, Span span, std::string advice) {
  return error("SyntaxError", "{} is not supported in kernels", construct)
      .help(std::move(advice))
      .at(span);
}

}  // namespace kp::frontend
