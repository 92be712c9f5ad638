#pragma once

#include "analysis/lessons.h"
#include "session/json.h"

namespace kp::session {

Json json_of(const analysis::Lessons& lessons);
/// Null, and lessons of another version, give none.
analysis::Lessons lessons_from(const Json& json);

/// The value that answers a question for the analyser.
Json analyse(const Json& question, const analysis::Lessons& lessons);

}  // namespace kp::session
