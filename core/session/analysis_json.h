#pragma once

#include "analysis/lessons.h"
#include "session/json.h"

namespace kp::session {

Json json_of(const analysis::Lessons& lessons);
/// Null, and lessons of another version, give none.
analysis::Lessons lessons_from(const Json& json);

/// Answers `Analyser.read`. Each character of the question's `bytes` stands for one byte.
Json read_for_editor(const Json& question);

/// The value that answers a question for the analyser.
Json analyse(const Json& question, const analysis::Lessons& lessons);

}  // namespace kp::session
