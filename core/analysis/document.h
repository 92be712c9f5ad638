#pragma once

#include "analysis/index.h"
#include "source/layout.h"
#include "syntax/masked.h"

namespace kp::analysis {

/// A script as it is being typed.
struct Document {
  explicit Document(std::string text)
      : file("script.py", std::move(text)),
        layout(source::find_layout(file)),
        tree(syntax::parse_masked(file, layout.code)),
        index(file, tree.body) {}

  Span span(uint32_t begin, uint32_t end) const { return {&file, begin, end}; }

  /// The text with what is not Python masked.
  std::string_view code_of(Span span) const {
    return std::string_view(layout.code).substr(span.begin, span.end - span.begin);
  }
  /// What stands before `offset` on its line.
  Span line_before(uint32_t offset) const {
    const char* start = file.line(file.position(offset).line).data();
    return span(static_cast<uint32_t>(start - file.text().data()), offset);
  }

  const SourceFile file;
  const source::Layout layout;
  const syntax::Module tree;
  const Index index;
};

}  // namespace kp::analysis
