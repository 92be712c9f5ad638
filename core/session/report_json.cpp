#include "inspect/summaries.h"
#include "session/analysis_json.h"
#include "session/gpu_json.h"
#include "session/questions.h"

namespace kp::session {
namespace {

using namespace inspect;

Json json_of(const LaunchArgument& argument) {
  constexpr const char* kKinds[] = {"tensor", "scalar", "constexpr"};
  Json json = {{"name", argument.name},
               {"kind", kKinds[static_cast<int>(argument.kind)]},
               {"text", argument.text}};
  if (argument.layout) json["layout"] = layout_json(*argument.layout);
  if (argument.tensor) json["tensor"] = *argument.tensor;
  return json;
}

Json json_of(const LaunchRecord& launch, const Report& report) {
  Json arguments = Json::array();
  for (const LaunchArgument& argument : launch.arguments) arguments.push_back(json_of(argument));
  Json json = {{"kernel", report.specializations[launch.specialization].kernel.name},
               {"specialization", launch.specialization},
               {"line", launch.line},
               {"grid", launch.grid},
               {"arguments", std::move(arguments)},
               {"count", launch.count},
               {"numbers", launch.numbers},
               {"milliseconds", launch.milliseconds},
               {"clock", name_of(launch.clock)},
               {"failed", launch.failed}};
  if (launch.gpu) json["gpu"] = session::json_of(*launch.gpu);
  return json;
}

Json json_of(const SpecializationRecord& specialization) {
  const ir::Kernel& kernel = specialization.kernel;
  return {{"kernel", kernel.name},
          {"constants", specialization.constants},
          {"options",
           {{"num_warps", kernel.num_warps},
            {"num_stages", kernel.num_stages},
            {"num_ctas", kernel.num_ctas}}}};
}

Json json_of(const KeptTensor& kept, size_t id) {
  constexpr const char* kOrigins[] = {"global", "argument", "comparison"};
  Json json = layout_json(kept.layout);
  json["id"] = id;
  json["name"] = kept.name;
  json["origin"] = kOrigins[static_cast<int>(kept.origin)];
  return json;
}

/// Null if the script has made the two agree since, or the search is stopped.
Json json_of(const Mismatch& mismatch, const Report& report) try {
  const Statistics statistics =
      statistics_of({report.tensors[mismatch.actual].tensor(),
                     report.tensors[mismatch.expected].tensor(), mismatch.tolerance});
  if (!statistics.worst_index) return {};
  return {{"actual", mismatch.actual},
          {"expected", mismatch.expected},
          {"rtol", mismatch.tolerance.relative},
          {"atol", mismatch.tolerance.absolute},
          {"equalNan", mismatch.tolerance.equal_nan},
          {"worstIndex", dims_json(*statistics.worst_index)}};
} catch (const Error&) {
  return {};
}

Json json_of(const Report& report) {
  Json json = {{"launchCount", report.launch_count}};
  Json& launches = json["launches"] = Json::array();
  for (const LaunchRecord& launch : report.launches) launches.push_back(json_of(launch, report));
  Json& specializations = json["specializations"] = Json::array();
  for (const SpecializationRecord& one : report.specializations)
    specializations.push_back(json_of(one));
  Json& tunings = json["tunings"] = Json::array();
  for (const runtime::Tuning& tuning : report.tunings) tunings.push_back(session::json_of(tuning));
  Json& tensors = json["tensors"] = Json::array();
  for (const KeptTensor& kept : report.tensors) tensors.push_back(json_of(kept, tensors.size()));
  Json mismatch = report.mismatch ? json_of(*report.mismatch, report) : Json();
  if (!mismatch.is_null()) json["mismatch"] = std::move(mismatch);
  return json;
}

}  // namespace

std::string report_event(const Remains& remains) {
  const analysis::Lessons& lessons = remains.lessons;
  // A run that failed before any launch has nothing better than what the analyser knows.
  const bool teaches = !lessons.kernels.empty() || !remains.has_failed;
  return dump({{"type", "report"},
               {"report", json_of(remains.report)},
               {"lessons", teaches ? session::json_of(lessons) : Json()}});
}

}  // namespace kp::session
