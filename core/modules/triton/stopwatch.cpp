#include "modules/triton/stopwatch.h"

#include <algorithm>

#include "runtime/context.h"

namespace kp::modules {
namespace {

constexpr double kLongestBudgetMs = 60'000;

runtime::Device& device() { return *runtime::Context::current().device; }

class StopwatchObject final : public py::Object {
 public:
  static py::Type py_type;

  explicit StopwatchObject(const runtime::TimingPlan& plan)
      : Object(py_type), stopwatch_(device().start_stopwatch(plan)) {}

  py::Ref<py::List> lap() {
    const std::vector<double> times = stopwatch_ ? stopwatch_->lap() : std::vector<double>();
    return py::make<py::List>(std::vector<py::Value>(times.begin(), times.end()));
  }
  void stop() { stopwatch_.reset(); }

 private:
  std::unique_ptr<runtime::Stopwatch> stopwatch_;
};

double budget(double milliseconds) {
  return milliseconds > 0 ? std::min(milliseconds, kLongestBudgetMs) : 0;
}

void define_stopwatch(py::Namespace& type) {
  type.constructor(
      "Stopwatch(warmup_ms, repeat_ms, most_repeats, flush_l2)",
      [](double warmup_ms, double repeat_ms, int64_t most_repeats, bool flush_l2) {
        return py::make<StopwatchObject>(runtime::TimingPlan{
            budget(warmup_ms), budget(repeat_ms), static_cast<int>(most_repeats), flush_l2});
      });
  type.def("lap(self)", [](StopwatchObject& self) { return self.lap(); });
  type.def("stop(self)", [](StopwatchObject& self) { self.stop(); });
}

py::Type StopwatchObject::py_type =
    py::Type::native<StopwatchObject>("_device.Stopwatch", define_stopwatch);

}  // namespace

void define_timing(py::Namespace& module) {
  module.add(StopwatchObject::py_type);
  module.def("clock()", [] { return name_of(device().clock()); });
  module.def("set_rehearsing(is_rehearsing)",
             [](bool is_rehearsing) { device().set_rehearsing(is_rehearsing); });
}

}  // namespace kp::modules
