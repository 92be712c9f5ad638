#pragma once

#include <vector>

#include "support/diagnostic.h"
#include "syntax/token.h"

namespace kp::syntax {

/// After this many faults the rest of a file is left unread.
inline constexpr size_t kMostFaults = 50;

/// However faulty the text, each logical line ends with a `Newline`, each `Indent` has its
/// `Dedent`, and the last token is `End`.
struct Tokens {
  std::vector<Token> items;
  std::vector<Diagnostic> faults;
};

/// `code` is as masked.h describes it.
Tokens tokenize(const SourceFile& file, std::string_view code);
inline Tokens tokenize(const SourceFile& file) { return tokenize(file, file.text()); }

}  // namespace kp::syntax
