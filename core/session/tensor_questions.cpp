#include "session/tensor_questions.h"

#include "inspect/summaries.h"

namespace kp::session {
namespace {

using namespace inspect;

Json json_of(const Statistics& statistics, bool is_comparison) {
  Json json = {{"count", statistics.count},
               {"nans", statistics.nans},
               {"infinities", statistics.infinities},
               {"zeros", statistics.zeros}};
  if (const auto& finite = statistics.finite) {
    json["finite"] = {{"min", finite->min},
                      {"max", finite->max},
                      {"mean", finite->mean},
                      {"standardDeviation", finite->standard_deviation}};
  }
  if (is_comparison) json["mismatches"] = statistics.mismatches;
  if (statistics.worst_index) json["worstIndex"] = dims_json(*statistics.worst_index);
  return json;
}

Subject subject_from(const Json& json, Remains& remains) {
  if (json.contains("tile")) return remains.debugging.subject(json, remains.replays);
  const auto tensor_at = [&](const Json& id) {
    return item_at(remains.report.tensors, id, "tensor").tensor();
  };
  if (!json.is_object()) return Subject(tensor_at(json));
  const tensor::Tensor actual = tensor_at(json.at("actual"));
  const Tolerance usual = default_tolerance(actual.type);
  return {actual,
          tensor_at(json.at("expected")),
          {json.value("rtol", usual.relative), json.value("atol", usual.absolute),
           json.value("equalNan", false)}};
}

void read_side(const Json& json, const char* axis, const char* interval, Slice::Side& side) {
  if (json.contains(axis)) {
    side.axis = json[axis].is_null() ? std::nullopt : std::optional(json[axis].get<int>());
  }
  if (!json.contains(interval)) return;
  side.begin = json[interval].at(0);
  // JavaScript's Infinity arrives as null.
  if (!json[interval].at(1).is_null()) side.end = json[interval][1];
}

Slice slice_from(const Json& json, const Subject& subject) {
  Slice slice = Slice::whole(subject.shape().size());
  read_side(json, "rowAxis", "rows", slice.rows);
  read_side(json, "columnAxis", "columns", slice.columns);
  slice.index = json.value("index", slice.index);
  return slice;
}

}  // namespace

Json ask_about_tensors(const Json& question, Remains& remains, std::string& bytes) {
  const Subject subject = subject_from(question.at("subject"), remains);
  if (question["ask"] == "statistics")
    return json_of(statistics_of(subject), subject.is_comparison());
  const Slice slice = slice_from(question.at("slice"), subject);
  if (question["ask"] == "values") {
    const ValueWindow window = values_of(subject, slice);
    append(bytes, window.flags);
    return {{"width", window.width}, {"height", window.height}, {"texts", window.texts}};
  }
  const HeatMap map = heat_map_of(subject, slice, question.at("width"), question.at("height"));
  append(bytes, map.values);
  append(bytes, map.flags);
  return {{"width", map.width},      {"height", map.height},
          {"rowStep", map.row_step}, {"columnStep", map.column_step},
          {"min", map.min},          {"max", map.max}};
}

}  // namespace kp::session
