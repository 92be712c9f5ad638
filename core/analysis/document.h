#pragma once

#include "analysis/index.h"
#include "syntax/parser.h"

namespace kp::analysis {

/// A script as it is being typed.
struct Document {
  explicit Document(std::string text)
      : file("script.py", std::move(text)),
        tree(syntax::parse_module(file)),
        index(file, tree.body) {}

  Span span(uint32_t begin, uint32_t end) const { return {&file, begin, end}; }

  const SourceFile file;
  const syntax::Module tree;
  const Index index;
};

}  // namespace kp::analysis
