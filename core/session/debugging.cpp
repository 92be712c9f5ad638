#include "session/debugging.h"

#include <algorithm>
#include <cstring>

#include "debug/tile_view.h"
#include "ir/queries.h"
#include "session/json.h"

namespace kp::session {
namespace {

using namespace debug;
using frontend::ProbedFrame;
using frontend::ProbedVariable;

int64_t count_from(const Json& json, const char* what) {
  if (!json.is_number_unsigned() || json.get<uint64_t>() > Debugger::kLastStep) {
    throw error("IndexError", "{} must be a whole number from 0, but is {}", what, dump(json));
  }
  return json.get<int64_t>();
}

int64_t position_from(const Json& program, const Grid& grid) {
  int64_t position = 0;
  bool is_inside = program.is_array() && program.size() <= grid.size();
  for (size_t axis = program.size(); is_inside && axis-- > 0;) {
    const int64_t id = count_from(program[axis], "a program id");
    is_inside = id < grid[axis];
    position = position * grid[axis] + (is_inside ? id : 0);
  }
  if (is_inside) return position;
  throw error("IndexError", "the grid ({}) has no program {}", join(grid), dump(program));
}

std::vector<Breakpoint> breakpoints_from(const Json& question, const std::string& script) {
  std::vector<Breakpoint> breakpoints;
  for (const Json& json : question.value("breakpoints", Json::array())) {
    std::string condition = json.value("condition", "");
    condition.erase(0, condition.find_first_not_of(" \t\r\n"));
    breakpoints.push_back({json.value("file", script),
                           static_cast<uint32_t>(count_from(json.at("line"), "a line")),
                           std::move(condition)});
  }
  return breakpoints;
}

Move move_from(const Json& name) {
  constexpr const char* kNames[] = {"into", "over", "out", "continue"};
  for (size_t i = 0; i < std::size(kNames); ++i) {
    if (name == kNames[i]) return static_cast<Move>(i);
  }
  throw error("ValueError", "a move is one of {}, but not {}", join(kNames), dump(name));
}

Moment moment_from(const Json& place) {
  Moment moment{place.at("line"), place.value("accesses", int64_t{0}),
                place.value("rounds", int64_t{0})};
  if (place.contains("byte")) moment.byte = place["byte"].get<int64_t>();
  return moment;
}

/// A step's tiles are numbered: its probe's variables, then two for each access.
class StepTiles {
 public:
  StepTiles(const Debugger& debugger, const Snapshot& snapshot)
      : snapshot_(snapshot),
        viewer_(debugger.replay(), *debugger.kernel().kernel()),
        variable_count_(snapshot.operands.size() -
                        debugger.kernel().probes()[snapshot.visit.probe].tests.size()) {}

  size_t pointers_of(size_t access) const { return variable_count_ + 2 * access; }
  size_t values_of(size_t access) const { return pointers_of(access) + 1; }

  TileView view(size_t number) const {
    if (number < variable_count_) return viewer_.view(snapshot_.operands[number]);
    const size_t index = (number - variable_count_) / 2;
    if (index < snapshot_.accesses.size()) {
      const AccessCopy& access = snapshot_.accesses[index];
      if (number == pointers_of(index)) return viewer_.view(access.pointers, access.mask);
      if (access.values) return viewer_.view(*access.values, access.mask);
    }
    throw error("IndexError", "step {} has no tile {}", snapshot_.visit.step, number);
  }

 private:
  const Snapshot& snapshot_;
  TileViewer viewer_;
  size_t variable_count_;
};

bool are_equal(const tensor::Tensor& a, const tensor::Tensor& b) {
  return a.type == b.type && a.shape == b.shape &&
         std::memcmp(a.data(), b.data(), a.storage->allocation.size()) == 0;
}

/// Writes a `DebugState`.
class StateWriter {
 public:
  StateWriter(const Debugger& debugger, int64_t launch, const Snapshot& snapshot)
      : debugger_(debugger),
        kernel_(debugger.kernel()),
        snapshot_(snapshot),
        previous_(debugger.window().find(snapshot.visit.step - 1)),
        tiles_(debugger, snapshot),
        place_{{"launch", launch},
               {"program",
                vm::ProgramId::at(debugger.replay().grid(), debugger.window().position()).along},
               {"step", snapshot.visit.step}} {}

  Json state() const {
    constexpr const char* kKinds[] = {"statement", "return", "end"};
    const Probe& probe = probe_of(snapshot_);
    Json json = place_;
    json["kernel"] = kernel_.kernel()->name;
    json["grid"] = debugger_.replay().grid();
    json["kind"] = kKinds[static_cast<int>(probe.kind)];
    json["isAtBreakpoint"] = debugger_.is_at_breakpoint(snapshot_.visit);
    for (size_t i = 0; i < probe.frames.size(); ++i) {
      json["frames"].push_back(frame_json(probe.frames[i], probe.frames.size() - i));
    }
    Json& accesses = json["memoryAccesses"] = Json::array();
    for (size_t i = 0; i < snapshot_.accesses.size(); ++i) accesses.push_back(access_json(i));
    if (const std::optional<Ending>& ending = debugger_.window().ending()) {
      json["stepCount"] = ending->step_count;
      const bool is_last = snapshot_.visit.step + 1 == ending->step_count;
      if (is_last && ending->failure) json["failure"] = json_of(*ending->failure);
    }
    return json;
  }

 private:
  const Probe& probe_of(const Snapshot& snapshot) const {
    return kernel_.probes()[snapshot.visit.probe];
  }

  /// The kernel's own frame is at depth 1.
  Json frame_json(const ProbedFrame& frame, size_t depth) const {
    Json variables = Json::array();
    for (const ProbedVariable& variable : frame.variables) {
      Json json = {{"name", variable.name},
                   {"isParameter", variable.is_parameter},
                   {"hasChanged", has_changed(variable, depth)}};
      if (variable.operand) {
        json["tile"] = tile_json(*variable.operand, variable.text);
        json["text"] = json["tile"]["preview"];
      } else {
        json["text"] = variable.text;
      }
      variables.push_back(std::move(json));
    }
    return {{"site", json_of(kernel_.site_of(frame.location))}, {"variables", variables}};
  }

  bool has_changed(const ProbedVariable& now, size_t depth) const {
    if (previous_ == nullptr) return false;
    const std::vector<ProbedFrame>& frames = probe_of(*previous_).frames;
    if (depth > frames.size()) return false;
    const std::vector<ProbedVariable>& variables = frames[frames.size() - depth].variables;
    const auto then = std::ranges::find(variables, now.name, &ProbedVariable::name);
    if (then == variables.end() || then->text != now.text) return true;
    return now.operand && then->operand &&
           !are_equal(snapshot_.operands[*now.operand].elements,
                      previous_->operands[*then->operand].elements);
  }

  Json access_json(size_t index) const {
    const AccessCopy& access = snapshot_.accesses[index];
    const auto type_of = [&](const TileCopy& tile) {
      return to_string(kernel_.kernel()->type(tile.value));
    };
    Json json = {{"kind", access_noun(access.op->kind)},
                 {"pointers", tile_json(tiles_.pointers_of(index), type_of(access.pointers))}};
    if (access.values) json["values"] = tile_json(tiles_.values_of(index), type_of(*access.values));
    return json;
  }

  Json tile_json(size_t number, const std::string& type) const {
    const TileView view = tiles_.view(number);
    const tensor::Dims& shape = view.subject.shape();
    Json id = place_;
    id["tile"] = number;
    Json json = {{"id", std::move(id)},
                 {"type", type},
                 {"shape", std::vector<int64_t>(shape.begin(), shape.end())},
                 {"preview", view.preview},
                 {"maskedLanes", view.masked_lanes},
                 {"outsideLanes", view.outside_lanes}};
    if (view.outside_lanes > 0) json["firstOutside"] = view.first_outside;
    if (!view.tensor.empty()) json["tensor"] = view.tensor;
    return json;
  }

  const Debugger& debugger_;
  const ProbedKernel& kernel_;
  const Snapshot& snapshot_;
  const Snapshot* previous_;
  StepTiles tiles_;
  Json place_;
};

Json statuses_of(std::span<const Breakpoint> breakpoints, const ProbedKernel& kernel) {
  Json statuses = Json::array();
  for (const Breakpoint& breakpoint : breakpoints) {
    const auto is_at = [&](const Probe& probe) { return kernel.is_at(breakpoint, probe); };
    Json status = {{"isInKernel", std::ranges::any_of(kernel.probes(), is_at)}};
    const std::string problem = kernel.problem_with(breakpoint);
    if (!problem.empty()) status["problem"] = problem;
    statuses.push_back(std::move(status));
  }
  return statuses;
}

Place place_from(const Json& json, Debugger& debugger) {
  const Json step = json.value("step", Json());
  if (step == "failure") {
    if (const auto failing = find_failing_program(debugger.replay())) {
      return {*failing, Debugger::kLastStep};
    }
    throw error("RuntimeError", "the launch does not fail when its programs run in grid order");
  }
  const int64_t position =
      position_from(json.value("program", Json::array()), debugger.replay().grid());
  if (step == "breakpoint") return debugger.find_breakpoint(position).value_or(Place{position});
  if (step == "last") return {position, Debugger::kLastStep};
  if (!step.is_null()) return {position, count_from(step, "a step")};
  if (!json.contains("line")) return {position};
  if (const auto found = debugger.find(position, moment_from(json))) return {position, *found};
  throw error("IndexError", "the program does not come to that place on line {}",
              dump(json["line"]));
}

}  // namespace

Debugger& Debugging::open(int64_t launch, std::span<const Breakpoint> breakpoints,
                          Replays& replays) {
  const auto is_compiled = [&](const Breakpoint& breakpoint) {
    const ProbedKernel& kernel = debugger_->kernel();
    const auto is_at = [&](const Probe& probe) { return kernel.is_at(breakpoint, probe); };
    return breakpoint.condition.empty() || kernel.condition_of(breakpoint) ||
           std::ranges::none_of(kernel.probes(), is_at);
  };
  if (debugger_ && launch_ == launch && std::ranges::all_of(breakpoints, is_compiled)) {
    return *debugger_;
  }
  debugger_.reset();
  std::unique_ptr<const ProbedKernel> kernel;
  auto replay = replays.launch(launch, [&](const runtime::Specialization& specialization) {
    kernel = std::make_unique<const ProbedKernel>(specialization, breakpoints);
  });
  launch_ = launch;
  has_other_data_ = replays.has_other_data();
  return debugger_.emplace(std::move(replay), std::move(kernel));
}

Json Debugging::answer(const Json& question, Replays& replays) {
  const Json& place = question.at("place");
  const std::vector<Breakpoint> breakpoints = breakpoints_from(question, replays.script_name());
  Debugger& debugger = open(count_from(place.at("launch"), "a launch"), breakpoints, replays);
  debugger.set_breakpoints(breakpoints);
  auto [position, step] = place_from(place, debugger);
  if (question.contains("move")) {
    step = debugger.move(position, step, move_from(question["move"]),
                         question.value("backwards", false));
  }
  const Snapshot& snapshot = debugger.snapshot(position, step);
  Json state = StateWriter(debugger, launch_, snapshot).state();
  state["breakpoints"] = statuses_of(breakpoints, debugger.kernel());
  state["hasOtherData"] = has_other_data_;
  return state;
}

inspect::Subject Debugging::subject(const Json& tile, Replays& replays) {
  Debugger& debugger = open(count_from(tile.at("launch"), "a launch"), {}, replays);
  const Snapshot& snapshot =
      debugger.snapshot(position_from(tile.at("program"), debugger.replay().grid()),
                        count_from(tile.at("step"), "a step"));
  const int64_t number = std::min<int64_t>(count_from(tile.at("tile"), "a tile"), INT32_MAX);
  return StepTiles(debugger, snapshot).view(static_cast<size_t>(number)).subject;
}

}  // namespace kp::session
