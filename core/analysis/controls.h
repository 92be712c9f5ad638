#pragma once

#include "analysis/answers.h"
#include "analysis/document.h"
#include "analysis/lessons.h"

namespace kp::analysis {

/// The constants and `num_warps` of each kernel that a run has launched. A choice edits the literal
/// that the value comes from, so that host code which shares it, such as the grid, changes too.
std::vector<Control> find_controls(const Document& document, const Lessons& lessons);

}  // namespace kp::analysis
