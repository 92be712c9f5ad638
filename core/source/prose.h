#pragma once

#include "source/sheet.h"

/// Telling Python from words and printed output, where nothing marks it.
namespace kp::source {

/// A printed value such as `tensor([1, 2])` has the shape of a call.
enum class Shape : uint8_t { Prose, Call, Statement };

/// Judged by the line's start, so that it holds for a line that is half typed.
Shape shape_of(std::string_view line);

/// By its first line that is neither blank nor a comment.
bool starts_as_code(const Sheet& sheet, LineRange lines);
/// Whether an unindented line among them is words in a row, which no statement is.
bool holds_a_sentence(const Sheet& sheet, LineRange lines);

/// Ignores the lines, and warns of the first whose shape is at least `suspect`. `reason` says why
/// it is not run.
void ignore_with_care(Sheet& sheet, LineRange lines, std::string_view reason,
                      Shape suspect = Shape::Call);

}  // namespace kp::source
