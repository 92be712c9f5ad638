#pragma once

#include "source/layout.h"
#include "source/lines.h"

namespace kp::source {

/// Lines `first` to just before `end`, counted from 0.
struct LineRange {
  size_t first;
  size_t end;
};

/// The lines of a text, while the steps below make its layout.
class Sheet {
 public:
  Sheet(const SourceFile& file, Layout& layout);

  size_t size() const { return lines_.size(); }
  /// What is left of a line after its masked start.
  std::string_view operator[](size_t line) const { return lines_[line]; }
  /// `part` is a view of one of the lines.
  Span span_of(std::string_view part) const;
  Span span_of(LineRange lines) const;

  void mask(std::string_view part);
  /// Masks the start of a line.
  void trim(size_t line, size_t size);
  /// The same as those two, for what an editor should show as not being code.
  void ignore(std::string_view part);
  void ignore_start(size_t line, size_t size);
  void ignore_line(size_t line) { ignore_start(line, lines_[line].size()); }
  /// Ignores all but the indentation, which leaves a `pass`.
  void leave_pass(size_t line);

  void report(Diagnostic::Severity severity, Error problem, std::string_view part,
              std::vector<Fix> fixes = {});
  void add(WrittenModule module) { layout_.modules.push_back(std::move(module)); }

 private:
  const SourceFile& file_;
  Layout& layout_;
  /// Views of `Layout::code`.
  std::vector<std::string_view> lines_;
  size_t errors_ = 0;
};

/// Masks Markdown's fences and prose, and gives the blocks that are left.
std::vector<LineRange> read_fences(Sheet& sheet);
/// Masks the prompts and the output of an interactive session.
void read_prompts(Sheet& sheet, LineRange block);
bool has_prompt(std::string_view line);
/// Masks a notebook's `%` and `!` commands.
void read_commands(Sheet& sheet, const std::vector<LineRange>& blocks);
bool is_command(std::string_view line);

}  // namespace kp::source
