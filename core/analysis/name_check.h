#pragma once

#include "analysis/document.h"
#include "analysis/lessons.h"
#include "analysis/libraries.h"

namespace kp::analysis {

/// The names, modules and members of modules that do not exist. Where in doubt, it says nothing.
std::vector<Problem> check_names(const Document& document, const Lessons& lessons,
                                 Libraries& libraries);

}  // namespace kp::analysis
