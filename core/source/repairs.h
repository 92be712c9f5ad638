#pragma once

#include <span>

#include "source/layout.h"

namespace kp::source {

/// Gives fixes to the syntax errors that come from look-alike characters or from indentation.
/// Returns the fixes for the whole file, to which `Problem::file_fixes` point.
std::vector<Fix> offer_repairs(const SourceFile& file, const Layout& layout,
                               std::span<Problem> problems);

}  // namespace kp::source
