#include "remote/agent_fixture.h"

namespace kp::remote {
namespace {

using runtime::Agreement;

class BesideTriton : public OnAgent {
 protected:
  BesideTriton() {
    agent.triton = {.release = "3.6.0"};
    options.times_launches = true;
    options.triton = TritonUse::Beside;
    options.on_timing = [this](const TimedLaunch& launch) { timed.push_back(launch.figures); };
  }

  static constexpr const char* kTwoWorkloads =
      "for n in 4, 4, 2: add[(1,)](x, y, n)\nassert y.tolist() == [13, 26, 36, 48]";

  std::vector<runtime::GpuFigures> timed;
};

TEST_F(BesideTriton, BothAreTimedFromTheSameInputsAndTheScriptSeesOnlyOurs) {
  agent.time = [&](const protocol::Launch& launch) { return agent.is_tritons(launch) ? 3 : 1; };
  agent.launch = [&](const protocol::Launch& launch) {
    if (agent.is_tritons(launch) && launch.arguments[2] == 2) agent.at(launch.arguments[1])[1] += 1;
    return add(launch);
  };
  ASSERT_TRUE(passes(kTwoWorkloads));
  ASSERT_EQ(timed.size(), 2);
  EXPECT_DOUBLE_EQ(timed[0].timing.median_ms, 1);
  EXPECT_DOUBLE_EQ(timed[0].triton->timing.median_ms, 3);
  EXPECT_EQ(timed[0].triton->agreement, Agreement::Identical);
  EXPECT_EQ(timed[1].triton->agreement, Agreement::Different);
  EXPECT_EQ(timed[1].triton->difference,
            "1 of the 4 elements of `target` differ; most at element 1, 26 against Triton's 27");
}

TEST_F(BesideTriton, AFaultOfItsCodeCostsNeitherResultsNorAStopwatchsLaunches) {
  agent.launch = [&](const protocol::Launch& launch) -> protocol::Reply {
    if (!agent.is_tritons(launch) || launch.arguments[2] != 2) return add(launch);
    return protocol::Failure{.kind = "RuntimeError", .message = "illegal", .runner_lost = true};
  };
  ASSERT_TRUE(passes(R"(start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
start.record()
for n in 4, 2, 1: add[(1,)](x, y, n)
end.record()
assert start.elapsed_time(end) == 3
assert y.tolist() == [13, 24, 33, 44])"));
  EXPECT_EQ(timed.at(1).triton->problem, "illegal");
  EXPECT_EQ(timed.at(2).triton->problem, "illegal");
}

TEST_F(BesideTriton, AnAgentThatHasNoneRunsWithoutIt) {
  agent.triton = {};
  ASSERT_TRUE(passes(kTwoWorkloads));
  EXPECT_FALSE(timed.at(0).triton);
  EXPECT_EQ(reported, "");
}

TEST_F(OnAgent, TheAutotuneTableBlamesTheOddOneOutEvenIfItIsFirstAndFastest) {
  const auto has_width = [](const std::string& ttir, int width) {
    return ttir.find(kp::format("tensor<{}xi32>", width)) != ttir.npos;
  };
  agent.load = [&](const std::string& ttir) -> protocol::Reply {
    if (!has_width(ttir, 32)) return loaded;
    return protocol::Failure{.kind = "OutOfResources", .shortage = {{"shared memory", 2, 1}}};
  };
  agent.time = [&](const protocol::Launch& launch) {
    return has_width(agent.ttir_of(launch), 4) ? 1.0 : 2.0;
  };
  agent.launch = [&](protocol::Launch launch) {
    if (has_width(agent.ttir_of(launch), 4)) launch.arguments[2] = 3;
    return add(launch);
  };
  runtime::Tuning table;
  options.on_tuning = [&](const runtime::Tuning& tuning) { table = tuning; };
  ASSERT_TRUE(passes(R"(configs = [triton.Config({"UNUSED": size}) for size in (1, 2, 4, 8, 16)]
pruning = {"early_config_prune": lambda configs, *_, **__: configs[:4]}
triton.autotune(configs, key=["n"], prune_configs_by=pruning)(add)[(1,)](x, y, 4)
assert y.tolist() == [11, 22, 33, 40])"));
  EXPECT_EQ(table.key, "n=4");
  EXPECT_EQ(table.reference, 1);
  ASSERT_EQ(table.configs.size(), 5);
  const runtime::TunedConfig& first = table.configs[0];
  EXPECT_EQ(first.config, "UNUSED=1, num_warps=4, num_stages=3");
  EXPECT_TRUE(first.is_chosen);
  EXPECT_DOUBLE_EQ(first.timing.median_ms, 1);
  EXPECT_EQ(first.code.registers, 17);
  EXPECT_EQ(first.code.spill_bytes, 8);
  EXPECT_EQ(first.difference, "1 of the 4 elements of `target` differ; at [3], 40 against 44");
  EXPECT_EQ(table.configs[2].difference, "");
  EXPECT_NE(table.configs[3].refusal.find("2 bytes of shared memory"), std::string::npos);
  EXPECT_EQ(table.configs[4].refusal, "prune_configs_by left it out");
}

}  // namespace
}  // namespace kp::remote
