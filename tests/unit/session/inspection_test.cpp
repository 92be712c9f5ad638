#include <cmath>
#include <cstring>

#include "inspect/recorder.h"
#include "inspect/subject.h"
#include "session/workbench.h"

namespace kp::session {
namespace {

class Inspection : public Workbench {
 protected:
  Json id_of(const char* name) {
    for (const Json& tensor : findings["tensors"]) {
      if (tensor["name"] == name) return tensor["id"];
    }
    return {};
  }

  Json statistics(const Json& subject) {
    return ask({{"ask", "statistics"}, {"subject", subject}});
  }

  Json texts(const Json& subject, const Json& slice = Json::object()) {
    const Json window = ask({{"ask", "values"}, {"subject", subject}, {"slice", slice}});
    return window.is_object() ? window["texts"] : window;
  }

  std::vector<Json> charts_of(const std::string& text) {
    std::vector<Json> charts;
    const auto collect = [&](const std::string& json) {
      charts.push_back(Json::parse(json)["chart"]);
    };
    EXPECT_EQ(run(text, {.on_chart = collect}), 0) << output;
    return charts;
  }

  const std::string scale = script_of(kScale);
};

TEST_F(Inspection, EndlessChartsMeetTheLimitOnOutput) {
  const std::string script =
      "import matplotlib.pyplot as plt\n"
      "for _ in range(1000):\n"
      "    for line in range(200): plt.plot([1, 2], label='x' * 1000)\n"
      "    plt.show()\n";
  EXPECT_EQ(run(script, {.on_chart = [](const std::string&) {}}), 1);
  EXPECT_NE(output.find("too much output"), std::string::npos) << output;
}

TEST_F(Inspection, RecordsLaunchesAndMergesRepeats) {
  ASSERT_EQ(run(scale + "for n in range(2, 9): scale[(1, 2)](data[::2], n, 16, num_warps=2)\n"), 0);
  ASSERT_EQ(findings["launches"].size(), 2U);
  const Json& repeated = findings["launches"][1];
  EXPECT_EQ(repeated["line"], 11);
  EXPECT_EQ(repeated["grid"], Json({1, 2, 1}));
  EXPECT_EQ(repeated["count"], 7);
  EXPECT_EQ(repeated["clock"], "interpreter");
  EXPECT_EQ(repeated["arguments"][0]["layout"],
            Json({{"dtype", "float16"}, {"shape", {50}}, {"strides", {2}}}));
  EXPECT_EQ(repeated["arguments"][2],
            Json({{"name", "BLOCK"}, {"kind", "constexpr"}, {"text", "16"}}));
  EXPECT_EQ(findings["specializations"][1]["options"]["num_warps"], 2);
  EXPECT_EQ(findings["launches"][0]["arguments"][0]["tensor"], id_of("data"));
}

TEST_F(Inspection, BoundsItsRecordsButKeepsTheFailure) {
  ASSERT_EQ(run(scale +
                "for n in range(1100): scale[(0, n + 1)](data, 2, 16)\nscale[(9,)](data, 999, 16)"),
            1);
  EXPECT_EQ(findings["launchCount"], 1102);
  EXPECT_EQ(findings["launches"].size(), inspect::kMostLaunchRecords);
  EXPECT_EQ(findings["launches"].back()["failed"], true);
}

TEST_F(Inspection, KeepsArgumentsThatTheScriptHasFreed) {
  ASSERT_EQ(run(scale + "before = torch.cuda.memory_allocated()\n"
                        "scale[(1,)](torch.arange(3, device='cuda'), 3, 4)\n"
                        "assert torch.cuda.memory_allocated() == before\n"),
            0)
      << output;
  EXPECT_EQ(texts(id_of("scale: x_ptr")), Json({"0", "2", "4"}));
}

TEST_F(Inspection, FindsTheTensorBehindAWrapper) {
  ASSERT_EQ(run(scale + "scale[(1,)](triton.reinterpret(data, tl.int16), 3, 4)"), 0) << output;
  EXPECT_EQ(findings["launches"][1]["arguments"][0]["tensor"], id_of("data"));
}

TEST_F(Inspection, MapsTtirToSourceLines) {
  ASSERT_EQ(run(replaced(scale, "    tl.store", "    for i in range(n): x += x\n    tl.store")), 0);
  const Json listing = ask({{"ask", "ttir"}, {"specialization", 0}});
  const SourceFile text("", listing["text"]);
  const auto source_of = [&](const char* op) {
    return listing["sourceLines"].at(text.position(text.text().find(op)).line - 1);
  };
  EXPECT_EQ(source_of("tt.load"), 6);
  EXPECT_EQ(source_of("scf.for"), 7);
  EXPECT_EQ(source_of("tt.store"), 8);
  EXPECT_EQ(source_of("module"), 0);
}

TEST_F(Inspection, GivesStatisticsAndExactValues) {
  ASSERT_EQ(run(script_of(R"(import numpy as np
odd = torch.tensor([0, 1, float("nan"), -float("inf"), 2])
long = 1e9 + torch.arange(100_001, dtype=torch.float64)
big = torch.tensor([2**63 - 1, -2**63])
near = big - torch.tensor([1, 0])
cube = torch.arange(24).reshape(2, 3, 4).transpose(0, 2)
kinds = [torch.tensor(True), torch.tensor(0.1).half(), np.array([0.1]), torch.ones(0, 3)]
)")),
            0)
      << output;
  EXPECT_EQ(statistics(id_of("odd")),
            Json::parse(R"({"count": 5, "nans": 1, "infinities": 1, "zeros": 1,
      "finite": {"min": 0, "max": 2, "mean": 1, "standardDeviation": 1}})"));
  EXPECT_NEAR(statistics(id_of("long"))["finite"]["standardDeviation"], 28867.946472, 1e-5);
  EXPECT_EQ(texts(id_of("big")), Json::array({"9223372036854775807", "-9223372036854775808"}));
  EXPECT_EQ(texts({{"actual", id_of("big")}, {"expected", id_of("near")}}),
            Json::array({"1", "0"}));
  EXPECT_EQ(texts(id_of("cube"),
                  {{"rowAxis", 2}, {"columnAxis", 0}, {"index", {0, 1, 0}}, {"columns", {2, 9}}}),
            Json({"6", "7", "18", "19"}));
  EXPECT_EQ(texts(id_of("kinds[0]")), Json({"True"}));
  EXPECT_EQ(texts(id_of("kinds[1]")), Json({"0.099975586"}));
  EXPECT_EQ(texts(id_of("kinds[2]")), Json({"0.1"}));
  EXPECT_EQ(texts(id_of("kinds[3]")), Json::array());

  EXPECT_EQ(texts(99), "there is no tensor 99");
  EXPECT_EQ(texts(id_of("cube"), {{"index", {4}}}), "axis 0 has size 4, so no index 4");
  EXPECT_EQ(texts(id_of("odd"), {{"rowAxis", 1}}), "a tensor of shape [5] has no axis 1");
  EXPECT_EQ(statistics({{"actual", id_of("odd")}, {"expected", id_of("big")}}),
            "tensors of shapes [5] and [2] cannot be compared");
}

TEST_F(Inspection, AHeatMapAveragesCellsAndMarksEveryNan) {
  ASSERT_EQ(
      run(script_of("x = torch.arange(300.0)[:, None].repeat(1, 201)\nx[299, 200] = torch.nan")),
      0);
  const Json map = ask(
      {{"ask", "heatMap"}, {"subject", 0}, {"slice", Json::object()}, {"width", 2}, {"height", 3}});
  EXPECT_EQ(map["rowStep"], 100);
  EXPECT_EQ(map["columnStep"], 101);
  double values[6];
  ASSERT_EQ(bytes.size(), sizeof values + 6);
  std::memcpy(values, bytes.data(), sizeof values);
  EXPECT_EQ(values[1], 49.5);
  EXPECT_EQ(values[4], 249.5);
  EXPECT_EQ(bytes.substr(sizeof values), std::string(5, 0) + char{inspect::kNan});
}

TEST_F(Inspection, AFailedAssertionHandsOverItsTensors) {
  const std::string pair =
      script_of("import numpy\na = torch.ones(3, 4)\nb = a.clone()\nb[0, 1], b[2, 3] = 1.5, 9\n");
  for (const char* assertion :
       {"torch.testing.assert_close(a, b)", "triton.testing.assert_close(a, b)",
        "numpy.testing.assert_allclose(a.numpy(), b.numpy())", "assert torch.allclose(a, b), 'no'",
        "def f():\n  same = torch.equal(a + 0, b + 0)\n  assert same\nf()"}) {
    ASSERT_EQ(run(pair + assertion), 1);
    EXPECT_EQ(findings["mismatch"]["worstIndex"], Json({2, 3})) << assertion;
    EXPECT_EQ(statistics(findings["mismatch"])["mismatches"], 2) << assertion;
  }
  ASSERT_EQ(run(pair + "torch.allclose(a, b)\n\n\n\nassert False"), 1);
  EXPECT_FALSE(findings.contains("mismatch"));
}

TEST_F(Inspection, DrawsPlots) {
  const std::vector<Json> charts = charts_of(script_of(R"(import matplotlib.pyplot as plt
plt.plot(torch.tensor([1, 2]), [3, torch.nan], "r--", label="a")
plt.xlabel("n"); plt.yscale("log"); plt.legend(); plt.savefig("a.png"); plt.show()
figure, (left, middle, right) = plt.subplots(1, 3)
left.bar(["x", "y"], [4, 5])
middle.hist([0, 1, 1, 4], bins=2)
right.imshow(torch.arange(1024.0).reshape(2, 512))
right.axhline(1)
plt.show()
)"));
  ASSERT_EQ(charts.size(), 2U);
  EXPECT_EQ(charts[0]["plots"][0], Json::parse(R"({"title": "", "legend": true,
      "x": {"label": "n", "scale": "linear"}, "y": {"label": "", "scale": "log"},
      "series": [{"kind": "line", "label": "a", "x": [1, 2], "y": [3, null], "color": "red",
                  "dash": "dashed", "markers": false}]})"));
  const Json& plots = charts[1]["plots"];
  EXPECT_EQ(plots[0]["x"]["ticks"][1], Json({{"at", 1}, {"label", "y"}}));
  EXPECT_EQ(plots[1]["series"][0]["y"], Json({3, 1}));
  EXPECT_EQ(plots[2]["image"]["width"], 256);
  EXPECT_NE(output.find("`axhline` is unsupported"), std::string::npos);
}

TEST_F(Inspection, PlotsABenchmarkWithItsClock) {
  const std::vector<Json> charts = charts_of(script_of(R"(
sweep = triton.testing.Benchmark(["n"], [1, 2], "k", [3, 4], ["three", "four"], "t", {}, x_log=True)
triton.testing.perf_report(sweep)(lambda n, k: n * k).run()
)"));
  const Json& series = charts.at(0)["plots"][0]["series"][1];
  EXPECT_EQ(series["label"], "four");
  EXPECT_EQ(series["y"], Json({4, 8}));
  EXPECT_EQ(series["clock"], "the CPU");
}

TEST_F(Inspection, RunsTestsOnlyIfNothingElseDoes) {
  const std::string test = "def test_it(): print('ran')\n";
  const auto output_of = [&](const std::string& text) {
    run(text, {.mode = Options::Mode::Auto});
    return output;
  };
  EXPECT_EQ(output_of(test), "ran\n1 passed, 0 failed, 0 skipped\n");
  EXPECT_EQ(output_of(test + "test_it()"), "ran\n");
  EXPECT_EQ(output_of(test + "if __name__ == '__main__': print('main')"), "main\n");
}

}  // namespace
}  // namespace kp::session
