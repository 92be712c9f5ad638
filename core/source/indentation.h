#pragma once

#include <span>

#include "source/layout.h"

namespace kp::source {

/// The part of `offer_repairs` for tabs among spaces, and for an unexpected indent.
void repair_indentation(const SourceFile& file, const Layout& layout, std::span<Problem> problems,
                        std::vector<Fix>& file_fixes);

}  // namespace kp::source
