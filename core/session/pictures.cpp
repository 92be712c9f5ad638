#include "session/pictures.h"

#include "ir/queries.h"
#include "picture/picture.h"
#include "session/json.h"

namespace kp::session {
namespace {

using namespace picture;

Picture picture_of(inspect::Replay& replay) {
  std::vector<View> arguments;
  std::vector<View> others;
  for (const inspect::Replay::Tensor& one : replay.tensors()) {
    (one.is_argument ? arguments : others).emplace_back(one.name, one.tensor, one.address);
  }
  return {replay.kernel(), arguments, others,
          [&](vm::Observer& observer) { replay.run(observer); }};
}

Json cell_json(const Cell& cell) { return {{"row", cell.row}, {"column", cell.column}}; }

Json side_json(const Side& side) {
  Json bands = Json::array();
  for (const Band& band : side.bands) {
    bands.push_back(
        {{"axis", band.axis}, {"first", band.first}, {"size", band.size}, {"scale", band.scale}});
  }
  return bands;
}

Json tallies_json(const Panel& panel) {
  constexpr const char* kFlags[kLastingFlagCount] = {"read",      "stored",      "atomic",
                                                     "masked",    "outOfBounds", "writtenTwice",
                                                     "rewritten", "untouched",   "outsideView"};
  Json tallies = Json::object();
  for (int bit = 0; bit < kLastingFlagCount; ++bit) {
    const Tally& tally = panel.tallies[bit];
    if (tally.count > 0) {
      tallies[kFlags[bit]] = {{"count", tally.count}, {"first", cell_json(tally.first)}};
    }
  }
  return tallies;
}

Json panel_json(const Panel& panel, const Trace& trace) {
  constexpr const char* kKinds[] = {"argument", "indirect", "storage"};
  const View& view = panel.sheet.view;
  Json json = layout_json({.type = view.type, .shape = view.shape, .strides = view.strides});
  json["name"] = view.name;
  json["kind"] = kKinds[static_cast<int>(panel.kind)];
  json["storage"] = std::distance(trace.memories.begin(), trace.memories.find(view.allocation));
  json["rows"] = side_json(panel.sheet.rows);
  json["columns"] = side_json(panel.sheet.columns);
  json["tallies"] = tallies_json(panel);
  return json;
}

Json site_json(const Site& site, const ir::Kernel& kernel) {
  return {{"kind", access_noun(site.kind)},
          {"path", json_of(Diagnostic{.path = kernel.call_path(site.location)})["path"]}};
}

Json touch_json(const Touch& touch) {
  constexpr const char* kLanes[] = {"live", "masked", "outOfBounds"};
  return {{"program", touch.program},
          {"site", uint32_t{touch.site}},
          {"accesses", touch.access},
          {"lane", kLanes[static_cast<int>(touch.lane)]}};
}

Json strays_json(const Strays& strays, const Picture& picture) {
  Json json = touch_json(strays.first);
  json["count"] = strays.lanes;
  for (const Panel& panel : picture.panels()) {
    const View& view = panel.sheet.view;
    if (view.allocation != allocation_id(strays.first_address)) continue;
    const int64_t bytes = allocation_offset(strays.first_address) - view.origin;
    json["element"] = {{"tensor", &panel - picture.panels().data()},
                       {"offset", floor_divide(bytes, view.element_bytes())}};
    break;
  }
  return json;
}

Json summary_json(const Picture& picture, const inspect::Replay& replay) {
  const Trace& trace = picture.trace();
  Json json = {{"grid", replay.grid()},
               {"programs", trace.problem.empty() ? replay.program_count() : trace.programs_seen},
               {"memoryBytes", picture.memory_bytes()},
               {"tensors", Json::array()},
               {"sites", Json::array()},
               {"strays", Json::array()}};
  if (!trace.problem.empty()) json["problem"] = trace.problem;
  for (const Panel& panel : picture.panels()) json["tensors"].push_back(panel_json(panel, trace));
  for (const Site& site : trace.sites) json["sites"].push_back(site_json(site, replay.kernel()));
  for (const auto& [site, strays] : trace.strays) {
    json["strays"].push_back(strays_json(strays, picture));
  }
  return json;
}

Cell cell_from(const Json& json) { return {json.at("row"), json.at("column")}; }

Filter filter_from(const Json& json, const Trace& trace) {
  const std::string shown = json.value("show", "all");
  if (shown != "all" && shown != "reads" && shown != "writes") {
    throw error("ValueError", R"(show must be "all", "reads" or "writes")");
  }
  Filter filter{.shows_reads = shown != "writes",
                .shows_writes = shown != "reads",
                .last_program = json.value("lastProgram", kNoProgram)};
  if (json.contains("litProgram")) filter.lit_program = json["litProgram"].get<uint32_t>();
  for (const Json& site : json.value("litSites", Json::array())) {
    item_at(trace.sites, site, "site");
    filter.lit_sites.push_back(site);
  }
  return filter;
}

Json draw(Picture& picture, const Panel& panel, const Json& question, std::string& bytes) {
  const Json& area = question.at("area");
  const Image image = picture.draw(panel, {cell_from(area.at("begin")), cell_from(area.at("end"))},
                                   {question.at("height"), question.at("width")},
                                   filter_from(question.at("filter"), picture.trace()));
  append(bytes, image.programs);
  append(bytes, image.flags);
  return {{"width", image.width},
          {"height", image.height},
          {"rowStep", image.row_step},
          {"columnStep", image.column_step}};
}

Json visits_json(const Visits& visits) {
  Json touches = Json::array();
  for (const Visit& visit : visits.listed) {
    touches.emplace_back(touch_json(visit.touch))["isRepeated"] = visit.is_repeated;
  }
  return {{"touches", std::move(touches)}, {"count", visits.count}};
}

Json find(const Picture& picture, const Panel& panel, int64_t offset) {
  const View& view = panel.sheet.view;
  const std::optional<Spot> spot =
      offset < -kOffsetBias || offset > kOffsetBias
          ? std::nullopt
          : picture.find(panel, view.origin + offset * view.element_bytes());
  return spot ? Json{{"tensor", spot->panel}, {"cell", cell_json(spot->cell)}} : Json();
}

}  // namespace

struct Pictures::Kept {
  int64_t launch;
  Picture picture;
  Json summary;
};

Json Pictures::ask(const Json& question, Replays& replays, std::string& bytes) {
  const Json& ask = question.at("ask");
  const int64_t launch = question.at("launch");
  const bool takes_part = ask != "picture" || question.value("partial", false);
  if (!kept_ || kept_->launch != launch || (kept_->picture.trace().was_stopped && !takes_part)) {
    kept_ = nullptr;
    const std::shared_ptr<inspect::Replay> replay = replays.launch(launch);
    Picture picture = picture_of(*replay);
    Json summary = summary_json(picture, *replay);
    kept_ = std::make_shared<Kept>(launch, std::move(picture), std::move(summary));
  }
  if (ask == "picture") return kept_->summary;
  Picture& picture = kept_->picture;
  const Panel& panel = item_at(picture.panels(), question.at("tensor"), "tensor");
  if (ask == "pictureImage") return draw(picture, panel, question, bytes);
  if (ask == "pictureFind") return find(picture, panel, question.at("offset"));
  return visits_json(picture.visits_to(panel, cell_from(question.at("cell"))));
}

}  // namespace kp::session
