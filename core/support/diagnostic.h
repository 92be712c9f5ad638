#pragma once

#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "support/format.h"
#include "support/source.h"

namespace kp {

/// One step of a call path.
struct CallSite {
  Span span;
  std::string function;  ///< The function that holds `span`; empty at the top level of a file.
};

/// A problem as data, which the terminal and the editor both present.
struct Diagnostic {
  enum class Severity : uint8_t { Error, Warning, Note };

  /// The Python exception or warning class that stands for it, such as "TypeError".
  std::string kind;
  std::string message;
  /// How to fix it.
  std::string help;
  std::vector<std::string> notes;
  /// Innermost first. Each layer that the error passes through appends its own steps.
  std::vector<CallSite> path;
  Severity severity = Severity::Error;

  /// The steps of `path` that lie in the user's files, or all of them if none does.
  std::vector<CallSite> user_path() const;
  /// Only the former: people are shown no line of Kernelpad's own libraries.
  std::vector<CallSite> shown_path() const;
};

/// `FILE:LINE:COLUMN: Kind: message`, the line with a caret, the notes, the help and the callers.
std::string render(const Diagnostic& diagnostic, bool colour = false);

/// What every layer throws. The evaluator raises it in the script as the class named by `kind`.
class Error : public std::exception {
 public:
  explicit Error(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}
  Error(std::string kind, std::string message);

  Error&& help(std::string text) &&;
  Error&& note(std::string text) &&;
  Error&& at(Span span, std::string function = {}) &&;

  Diagnostic& diagnostic() { return diagnostic_; }
  const Diagnostic& diagnostic() const { return diagnostic_; }
  const char* what() const noexcept override { return diagnostic_.message.c_str(); }

 private:
  Diagnostic diagnostic_;
};

/// For example `throw error("TypeError", "{} is not callable", name).help("...")`.
template <typename... Args>
[[nodiscard]] Error error(const char* kind, fmt::format_string<Args...> pattern,
                          Args&&... arguments) {
  return {kind, format_packed(pattern.get(), fmt::make_format_args(arguments...))};
}

/// For something that real Python, PyTorch or Triton has and Kernelpad lacks.
[[nodiscard]] Error unsupported(std::string_view what);

}  // namespace kp
