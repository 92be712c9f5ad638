#include "session/events.h"

#include "python/operations.h"
#include "session/json.h"

namespace kp::session {
namespace {

constexpr std::chrono::milliseconds kProgressInterval{100};

Json json_of(const py::Value& value) {
  const py::RecursionGuard guard;
  if (value.is_none()) return nullptr;
  if (value.is_bool()) return value.bool_value();
  if (value.as<py::Str>() != nullptr) return py::as_text(value);
  if (const auto items = py::sequence_items(value)) {
    Json list = Json::array();
    for (const py::Value& item : *items) list.push_back(json_of(item));
    return list;
  }
  auto* dict = value.as<py::Dict>();
  if (dict == nullptr) return py::as_double(value);
  Json object = Json::object();
  dict->for_each([&](const py::Value& key, const py::Value& item) {
    if (!item.is_none()) object[py::str(key)] = json_of(item);
  });
  return object;
}

}  // namespace

std::string chart_event(const py::Value& chart) {
  return dump({{"type", "chart"}, {"chart", json_of(chart)}});
}

void ProgressReporter::on_progress(std::string_view kernel, int64_t done, int64_t total) {
  const auto now = std::chrono::steady_clock::now();
  if (next_report_ && now < *next_report_) return;
  if (next_report_ && done < total) {
    send(kernel, done, total);
    total_ = total;
  }
  next_report_ = now + kProgressInterval;
}

void ProgressReporter::on_launch(const runtime::LaunchEvent& launch) {
  if (total_) send(launch.specialization.kernel()->name, *total_, *total_);
  total_.reset();
  next_report_.reset();
}

void ProgressReporter::send(std::string_view kernel, int64_t done, int64_t total) {
  send_(dump({{"type", "progress"},
              {"progress", {{"kernel", kernel}, {"done", done}, {"total", total}}}}));
}

}  // namespace kp::session
