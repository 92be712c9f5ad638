#include "session/questions.h"

#include "inspect/listing.h"
#include "session/analysis_json.h"
#include "session/profiles.h"
#include "session/standby.h"
#include "session/tensor_questions.h"

namespace kp::session {
namespace {

using namespace inspect;

Json ttir_json(const Json& question, const Report& report) {
  const Listing listing = ttir_listing(
      report, item_at(report.specializations, question.at("specialization"), "specialization"));
  return {{"text", listing.text}, {"sourceLines", listing.source_lines}};
}

Json value_for(const Json& question, Remains& remains, std::string& bytes) {
  const std::string ask = question.at("ask");
  if (ask == "prepare") {
    prepare_next_run();
    return {};
  }
  if (question.contains("lessons")) remains.lessons = lessons_from(question["lessons"]);
  if (ask == "read") return read_for_editor(question);
  if (question.contains("source")) return analyse(question, remains.lessons);
  if (ask == "profile") return ask_about_profile(question, remains.replays);
  if (ask.starts_with("picture")) return remains.pictures.ask(question, remains.replays, bytes);
  if (ask == "debug") return remains.debugging.answer(question, remains.replays);
  if (ask == "ttir") return ttir_json(question, remains.report);
  if (ask == "statistics" || ask == "values" || ask == "heatMap") {
    return ask_about_tensors(question, remains, bytes);
  }
  throw error("ValueError", "there is no question called {}", ask);
}

}  // namespace

Answer answer(std::string_view question, Remains& remains) {
  Answer answer;
  Json json;
  try {
    json["value"] = value_for(Json::parse(question), remains, answer.bytes);
  } catch (const Error& problem) {
    json["error"] = problem.what();
  } catch (const Json::exception& problem) {
    json["error"] = kp::format("an argument is missing or has the wrong type: {}", problem.what());
  }
  answer.json = dump(json);
  return answer;
}

}  // namespace kp::session
