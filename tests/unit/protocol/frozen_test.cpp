// The released messages of tests/frozen/messages.inc, against today's codec.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "framing.h"
#include "protocol/codec.h"

namespace kp::protocol {
namespace {

using nlohmann::json;

template <typename Message>
struct Sample {
  std::string header;
  std::string payload;
  Message meaning;
};

#include "../../frozen/messages.inc"

/// Gives every object a field that no version has.
json with_more_fields(json value) {
  if (!value.is_structured()) return value;
  for (json& member : value) member = with_more_fields(member);
  if (value.is_object()) value["from_a_later_release"] = {1, 2};
  return value;
}

/// Each field of the sample must be written with the same value.
template <typename Message>
void expect_written(const Sample<Message>& sample) {
  const std::string message = encode(sample.meaning);
  const size_t header_size = message.size() - sizeof(uint32_t) - sample.payload.size();
  const std::string header = message.substr(sizeof(uint32_t), header_size);
  ASSERT_EQ(message, framed(header, sample.payload));
  for (const json& change : json::diff(json::parse(sample.header), json::parse(header))) {
    const bool is_addition = std::same_as<Message, Reply> && change["op"] == "add";
    EXPECT_TRUE(is_addition) << change;
  }
}

TEST(Frozen, RequestsKeepTheirBytesAndMeaning) {
  std::set<size_t> types;
  for (const Sample<Request>& sample : released_requests()) {
    SCOPED_TRACE(sample.header);
    EXPECT_EQ(encode(decode_request(framed(sample.header, sample.payload))),
              encode(sample.meaning));
    expect_written(sample);
    types.insert(sample.meaning.index());
  }
  EXPECT_EQ(types.size(), std::variant_size_v<Request>) << "a new request needs a sample";
}

TEST(Frozen, RepliesKeepTheirMeaningAndMayGainFields) {
  std::set<size_t> types;
  for (const Sample<Reply>& sample : released_replies()) {
    SCOPED_TRACE(sample.header);
    const std::string later = with_more_fields(json::parse(sample.header)).dump();
    for (const std::string& header : {sample.header, later}) {
      EXPECT_EQ(encode(decode_reply(framed(header, sample.payload))), encode(sample.meaning));
    }
    expect_written(sample);
    types.insert(sample.meaning.index());
  }
  EXPECT_EQ(types.size(), std::variant_size_v<Reply>) << "a new reply needs a sample";
}

}  // namespace
}  // namespace kp::protocol
