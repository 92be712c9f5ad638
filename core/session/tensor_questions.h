#pragma once

#include "session/json.h"
#include "session/remains.h"

namespace kp::session {

/// Answers "statistics", "values" and "heatMap". Arrays are added to `bytes`.
Json ask_about_tensors(const Json& question, Remains& remains, std::string& bytes);

}  // namespace kp::session
