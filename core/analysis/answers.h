#pragma once

#include <string>
#include <vector>

#include "source/problem.h"

/// What the analyser tells an editor. wasm/api/analysis-types.ts explains each field. All spans
/// point into the `Document`.
namespace kp::analysis {

using source::Edit;
using source::Fix;
using source::Problem;

struct Hint {
  uint32_t offset = 0;
  std::string label;
};

struct Analysis {
  std::vector<Problem> problems;
  std::vector<Hint> hints;
  std::vector<Fix> file_fixes;
  std::vector<Span> ignored;
};

struct Hover {
  Span span;
  std::string code;
  std::string documentation;
};

/// Something that has a name: a function, a module, a variable.
struct Symbol {
  /// Such as "load(pointer, mask=None)", or the bare name if it has no known parameters.
  std::string signature() const {
    return is_callable ? kp::format("{}({})", name, join(parameters)) : name;
  }

  std::string name;
  /// One of the JavaScript API's kinds of `Completion`.
  std::string kind;
  bool is_callable = false;
  /// As they are written, such as "mask=None", "*shape" or "*".
  std::vector<std::string> parameters;
  std::string documentation;
};

struct Completions {
  Span word;
  std::vector<Symbol> items;
};

struct SignatureHelp {
  Symbol callee;
  int active_parameter = -1;
};

struct Control {
  struct Choice {
    std::string value;
    std::vector<Edit> edits;
  };

  std::string kernel;
  std::string name;
  std::string value;
  Span origin;
  std::vector<Choice> choices;
  std::string note;
};

}  // namespace kp::analysis
