#include "protocol/codec.h"

#include <gtest/gtest.h>

#include <random>

#include "framing.h"
#include "protocol/agent_url.h"

namespace kp::protocol {
namespace {

std::string request(const std::string& fields, const std::string& payload = "") {
  return framed(R"({"version":1,)" + fields + "}", payload);
}

template <typename Action>
testing::AssertionResult fails_with(std::string_view words, const Action& action) {
  try {
    action();
  } catch (const Error& problem) {
    const std::string text = render(problem.diagnostic());
    if (text.find(words) != text.npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << text;
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

testing::AssertionResult is_refused(const std::string& message, std::string_view words) {
  return fails_with(words, [&] { decode_request(message); });
}

TEST(Codec, WritesTheDocumentedBytes) {
  EXPECT_EQ(encode(Write{.address = 7, .offset = 2, .bytes = std::string("a\0b", 3)}),
            framed(R"({"address":7,"offset":2,"type":"write","version":1})", {"a\0b", 3}));
}

TEST(Codec, KeepsAllBitsOfArguments) {
  const Launch launch{"abc", {INT32_MAX, 2, 1}, {0, UINT64_MAX, (Bits{1} << 53) + 1}};
  const auto time = std::get<Time>(decode_request(encode(Time{.launches = {launch}})));
  ASSERT_EQ(time.launches.size(), 1);
  EXPECT_EQ(time.launches[0].hash, "abc");
  EXPECT_EQ(time.launches[0].grid, launch.grid);
  EXPECT_EQ(time.launches[0].arguments, launch.arguments);
}

TEST(Codec, EveryMessageSurvivesARoundTrip) {
  for (const Request& sent :
       std::vector<Request>{Hello{}, Compile{90, "module"}, Load{"h", "module"}, Allocate{1, 2},
                            Free{1}, Write{1, 2, "xyz"}, Read{1, 2, 3}, Launch{"h", {1, 2, 3}, {4}},
                            Time{{Launch{"h"}}, 0.5, 2, 3, false}, Stop{}, FindTriton{},
                            Load{"h", "module", true}, Compile{90, "module", true, true}}) {
    const Request received = decode_request(encode(sent));
    EXPECT_EQ(received.index(), sent.index());
    EXPECT_EQ(encode(received), encode(sent));
  }
  const LogSite site{LogSite::Kind::Assert, "m", true, {4}, {ScalarType::BF16}, {{"a.py", 3, 4}}};
  for (const Reply& sent : std::vector<Reply>{
           Welcome{DeviceProfile{.name = "GPU", .total_memory = int64_t{1} << 40}, true},
           Welcome{.missing = "no driver"}, Compiled{"ptx"}, Compiled{"ptx", 1.5},
           TritonFound{"3.6.0", "w"},
           Loaded{"ptx", 1, 2, 3, {{8, true, false, true}}, {site}, true}, Data{"xyz"},
           Launched{"log", true}, Timed{{0.25, 3}},
           Failure{"K", "m", "h", {"n"}, true, Shortage{"threads", 2, 1}}}) {
    const Reply received = decode_reply(encode(sent));
    EXPECT_EQ(received.index(), sent.index());
    EXPECT_EQ(encode(received), encode(sent));
  }
}

TEST(Codec, LeavesOutExtensionsThatAreNotUsed) {
  EXPECT_EQ(encode(Load{"h", "m"}), framed(R"({"hash":"h","type":"load","version":1})", "m"));
  EXPECT_EQ(encode(Compiled{"p"}), framed(R"({"type":"compiled","version":1})", "p"));
  EXPECT_TRUE(std::get<Load>(decode_request(encode(Load{"h", "m", true}))).by_triton);
}

TEST(Codec, SaysWhichEndIsOlder) {
  EXPECT_TRUE(is_refused(framed(R"({"version":0,"type":"hello"})"), "update the client"));
  EXPECT_TRUE(is_refused(framed(R"({"version":2,"type":"novel"})"), "update the agent"));
  EXPECT_TRUE(
      fails_with("the agent speaks version 2", [] { decode_reply(framed(R"({"version":2})")); }));
}

TEST(Codec, RefusesBrokenFraming) {
  EXPECT_TRUE(is_refused("ab", "truncated"));
  EXPECT_TRUE(is_refused(encode(Hello{}).substr(0, 10), "truncated"));
  EXPECT_TRUE(is_refused("\xff\xff\xff\xff{}", "too large"));
  EXPECT_TRUE(is_refused(framed("[1]"), "not a JSON object"));
  EXPECT_TRUE(is_refused(framed(std::string(100'000, '[')), "not a JSON object"));
  EXPECT_TRUE(is_refused(request(R"("type":"hello")", "x"), "takes none"));
}

TEST(Codec, RefusesWrongFields) {
  EXPECT_TRUE(is_refused(request(R"("type":"dance")"), "unknown type 'dance'"));
  EXPECT_TRUE(is_refused(request(R"("type":"free")"), "lacks the field 'address'"));
  EXPECT_TRUE(is_refused(request(R"("type":"hello","extra":1)"), "unknown field 'extra'"));
  for (const std::string address : {"-1", "1.5", "\"1\"", "18446744073709551616"}) {
    EXPECT_TRUE(is_refused(request(R"("type":"free","address":)" + address), "whole number"));
  }
  const std::string launch = R"("type":"launch","hash":"h","arguments":[],"grid":)";
  EXPECT_TRUE(is_refused(request(launch + "[1,1]"), "three sizes"));
  EXPECT_TRUE(is_refused(request(launch + "[2147483648,1,1]"), "whole number"));
}

TEST(Codec, KeepsItsLimitsInBothDirections) {
  const std::string chunk(kMostChunkBytes + 1, 'x');
  EXPECT_TRUE(fails_with("too large", [&] { encode(Write{.bytes = chunk}); }));
  EXPECT_TRUE(is_refused(request(R"("type":"write","address":1,"offset":0)", chunk), "too large"));
  EXPECT_TRUE(fails_with("too large", [] { encode(Read{.size = kMostChunkBytes + 1}); }));
  EXPECT_TRUE(
      fails_with("too large", [] { encode(Load{"h", std::string(kMostMessageBytes, 0)}); }));
  EXPECT_TRUE(fails_with("1 to 256 launches", [] { encode(Time{}); }));
}

TEST(Codec, AnswersDamagedMessagesOnlyWithItsOwnErrors) {
  const std::string sound = encode(Time{{Launch{"h", {1, 2, 3}, {4, 5}}}, 1, 2, 3, true});
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::string damaged = sound;
    damaged[random() % damaged.size()] = static_cast<char>(random());
    refused += fails_with("Protocol", [&] { decode_request(damaged); }) ? 1 : 0;
  }
  EXPECT_GT(refused, 450);
}

TEST(AgentUrl, SplitsWhatAnAgentPrints) {
  const AgentUrl url = AgentUrl::parse("http://127.0.0.1:8123/?token=ab12#v1.x");
  EXPECT_EQ(url.host, "127.0.0.1");
  EXPECT_EQ(url.port, "8123");
  EXPECT_EQ(url.socket_target(), "/socket?token=ab12");
  EXPECT_EQ(AgentUrl::parse("ws://[::1]:9/socket?token=a").host, "::1");
  EXPECT_EQ(AgentUrl::parse("ws://[::1]:9/socket?token=a").authority, "[::1]:9");
}

TEST(AgentUrl, SaysWhatIsWrong) {
  EXPECT_TRUE(fails_with("start with http://", [] { AgentUrl::parse("localhost:1/?token=a"); }));
  EXPECT_TRUE(fails_with("no token", [] { AgentUrl::parse("http://localhost:1/"); }));
  EXPECT_TRUE(fails_with("valid port", [] { AgentUrl::parse("http://localhost:70000/?token=a"); }));
  EXPECT_TRUE(fails_with("valid token", [] { AgentUrl::parse("http://localhost/?token=a\r\nb"); }));
}

}  // namespace
}  // namespace kp::protocol
