#include "protocol/codec.h"

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>

#include "protocol/schema.h"

namespace kp::protocol {
namespace {

using nlohmann::json;
using HeaderLength = uint32_t;

constexpr std::string_view kSiteKinds[] = {"print", "assert"};

template <typename T>
concept List = std::ranges::range<T> && !std::same_as<T, std::string>;
template <typename T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

void check_size(const char* what, uint64_t size, uint64_t most) {
  if (size > most) {
    throw error(kProtocolError, "{} of {} bytes is too large: the limit is {}", what, size, most);
  }
}

void check(const auto&) {}
void check(const Write& write) { check_size("a write", write.bytes.size(), kMostChunkBytes); }
void check(const Read& read) { check_size("a read", read.size, kMostChunkBytes); }

void check(const Time& time) {
  if (time.launches.empty() || time.launches.size() > kMostTimedLaunches) {
    throw error(kProtocolError, "a timing takes 1 to {} launches, not {}", kMostTimedLaunches,
                time.launches.size());
  }
  if (time.most_repeats < 1 || time.most_repeats > kMostRepeats) {
    throw error(kProtocolError, "a timing takes 1 to {} repeats, not {}", kMostRepeats,
                time.most_repeats);
  }
  if (!(time.warmup_ms >= 0 && time.repeat_ms >= 0)) {
    throw error(kProtocolError, "a timing's budgets must not be negative");
  }
}

void check(const Timed& timed) {
  if (timed.milliseconds.empty()) throw error(kProtocolError, "a timing has no times");
}

struct Writer {
  json object = json::object();
  std::string_view bytes;

  void field(const char* name, auto& value) { object[name] = write(value); }
  void extension(const char* name, auto& value) {
    if (value != 0) field(name, value);
  }
  void payload(const std::string& value) { bytes = value; }

  template <typename T>
  static json write(T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
      return value;
    } else if constexpr (std::same_as<T, ScalarType>) {
      return name_of(value);
    } else if constexpr (std::same_as<T, LogSite::Kind>) {
      return kSiteKinds[static_cast<int>(value)];
    } else if constexpr (Optional<T>) {
      return value ? write(*value) : json();
    } else if constexpr (List<T>) {
      json items = json::array();
      for (auto& item : value) items.push_back(write(item));
      return items;
    } else {
      Writer writer;
      describe(value, writer);
      return std::move(writer.object);
    }
  }
};

/// A client can do without what a later agent adds to a reply. An agent cannot tell whether what it
/// does not know of a request would change the answer.
enum class Unknown : uint8_t { Refused, Ignored };

/// Takes each field out of the object, so that what remains is unknown.
class Reader {
 public:
  Reader(json& object, Unknown unknown, std::string_view bytes = {})
      : object_(object), unknown_(unknown), bytes_(bytes) {}

  void field(const char* name, auto& value) {
    json given = take(name);
    read(name, given, value);
  }
  void extension(const char* name, auto& value) {
    if (object_.contains(name)) field(name, value);
  }
  void payload(std::string& value) { value = std::exchange(bytes_, {}); }

  void finish() const {
    if (unknown_ == Unknown::Ignored) return;
    if (!object_.empty()) {
      throw error(kProtocolError, "a message has the unknown field '{:.64}'", object_.begin().key())
          .help("if the client is newer, update the agent");
    }
    if (!bytes_.empty()) throw error(kProtocolError, "a message has a payload, but takes none");
  }

 private:
  json take(const char* name) {
    const auto found = object_.find(name);
    if (found == object_.end()) throw error(kProtocolError, "a message lacks the field '{}'", name);
    json value = std::move(*found);
    object_.erase(found);
    return value;
  }

  static void require(bool holds, const char* name, const char* expected) {
    if (!holds) throw error(kProtocolError, "the field '{}' must hold {}", name, expected);
  }

  template <typename Enum>
  static Enum read_name(const char* name, const json& given, int count, auto spelling) {
    int index = 0;
    while (index < count && given != spelling(static_cast<Enum>(index))) ++index;
    require(index < count, name, "a known name");
    return static_cast<Enum>(index);
  }

  template <typename T>
  void read(const char* name, json& given, T& value) const {
    if constexpr (std::same_as<T, bool>) {
      require(given.is_boolean(), name, "true or false");
      value = given.get<bool>();
    } else if constexpr (std::is_integral_v<T>) {
      require(given.is_number_unsigned() && std::in_range<T>(given.get<uint64_t>()), name,
              "a whole number that is neither negative nor too large");
      value = static_cast<T>(given.get<uint64_t>());
    } else if constexpr (std::same_as<T, double>) {
      require(given.is_number(), name, "a number");
      value = given.get<double>();
    } else if constexpr (std::same_as<T, std::string>) {
      require(given.is_string(), name, "a string");
      value = given.get<std::string>();
    } else if constexpr (std::same_as<T, ScalarType>) {
      value = read_name<T>(name, given, kScalarTypeCount, name_of);
    } else if constexpr (std::same_as<T, LogSite::Kind>) {
      value = read_name<T>(name, given, std::size(kSiteKinds),
                           [](T kind) { return kSiteKinds[static_cast<int>(kind)]; });
    } else if constexpr (Optional<T>) {
      if (!given.is_null()) read(name, given, value.emplace());
    } else if constexpr (List<T>) {
      require(given.is_array(), name, "a list");
      if constexpr (!std::same_as<T, Grid>) value.resize(given.size());
      require(given.size() == value.size(), name, "three sizes");
      for (size_t i = 0; i < value.size(); ++i) read(name, given[i], value[i]);
    } else {
      require(given.is_object(), name, "an object");
      Reader reader(given, unknown_);
      describe(value, reader);
      reader.finish();
    }
  }

  json& object_;
  Unknown unknown_;
  std::string_view bytes_;
};

std::string frame(const Writer& writer) {
  const std::string header = writer.object.dump(-1, ' ', false, json::error_handler_t::replace);
  const size_t size = sizeof(HeaderLength) + header.size() + writer.bytes.size();
  check_size("a header", header.size(), kMostHeaderBytes);
  check_size("a message", size, kMostMessageBytes);
  const auto length = static_cast<HeaderLength>(header.size());
  std::string message;
  message.reserve(size);
  message.append(reinterpret_cast<const char*>(&length), sizeof length);
  message.append(header).append(writer.bytes);
  return message;
}

/// Leaves the payload in `message`.
json take_header(std::string_view& message) {
  check_size("a message", message.size(), kMostMessageBytes);
  HeaderLength length = 0;
  if (message.size() < sizeof length) {
    throw error(kProtocolError, "a message of {} bytes is truncated", message.size());
  }
  std::memcpy(&length, message.data(), sizeof length);
  message.remove_prefix(sizeof length);
  check_size("a header", length, kMostHeaderBytes);
  if (length > message.size()) {
    throw error(kProtocolError, "a message is truncated: {} bytes of its header's {} came",
                message.size(), length);
  }
  json header = json::parse(message.substr(0, length), nullptr, /*allow_exceptions=*/false);
  if (!header.is_object()) throw error(kProtocolError, "a message's header is not a JSON object");
  message.remove_prefix(length);
  return header;
}

void check_version(int version, const char* sender, const char* receiver) {
  if (version == kVersion) return;
  throw error(kVersionError, "the {} speaks version {} of the protocol, and the {} version {}",
              sender, version, receiver, kVersion)
      .help(kp::format("update the {}, which is older", version < kVersion ? sender : receiver));
}

template <typename Message>
std::string encode_as(const Message& message, std::span<const std::string_view> types) {
  Writer writer{.object = {{"version", kVersion}, {"type", types[message.index()]}}};
  // `describe` also serves the reader, so it takes no constants. The writer changes nothing.
  std::visit(
      [&](auto& record) {
        check(record);
        describe(record, writer);
      },
      const_cast<Message&>(message));
  return frame(writer);
}

template <typename Message, size_t... Index>
Message blank_message(size_t index, std::index_sequence<Index...>) {
  Message message;
  ((index == Index ? void(message.template emplace<Index>()) : void()), ...);
  return message;
}

template <typename Message>
Message decode_as(std::string_view bytes, std::span<const std::string_view> types,
                  const char* sender, const char* receiver) {
  json header = take_header(bytes);
  Reader reader(header, std::same_as<Message, Reply> ? Unknown::Ignored : Unknown::Refused, bytes);
  int version = 0;
  reader.field("version", version);
  check_version(version, sender, receiver);
  std::string type;
  reader.field("type", type);
  const auto found = std::ranges::find(types, type);
  if (found == types.end()) {
    throw error(kProtocolError, "the {} sent a message of the unknown type '{:.64}'", sender, type)
        .help(kp::format("if the {} is newer, update the {}", sender, receiver));
  }
  auto message = blank_message<Message>(found - types.begin(),
                                        std::make_index_sequence<std::variant_size_v<Message>>());
  std::visit(
      [&](auto& record) {
        describe(record, reader);
        reader.finish();
        check(record);
      },
      message);
  return message;
}

}  // namespace

std::string encode(const Request& request) { return encode_as(request, kRequestTypes); }
std::string encode(const Reply& reply) { return encode_as(reply, kReplyTypes); }

Request decode_request(std::string_view message) {
  return decode_as<Request>(message, kRequestTypes, "client", "agent");
}

Reply decode_reply(std::string_view message) {
  return decode_as<Reply>(message, kReplyTypes, "agent", "client");
}

bool has_reply(const Request& request) {
  return !std::holds_alternative<Allocate>(request) && !std::holds_alternative<Free>(request) &&
         !std::holds_alternative<Write>(request) && !std::holds_alternative<Stop>(request);
}

Failure to_failure(const Error& error, bool runner_lost) {
  const Diagnostic& problem = error.diagnostic();
  return {.kind = problem.kind,
          .message = problem.message,
          .help = problem.help,
          .notes = problem.notes,
          .runner_lost = runner_lost};
}

Error to_error(const Failure& failure) {
  return Error(Diagnostic{.kind = failure.kind,
                          .message = failure.message,
                          .help = failure.help,
                          .notes = failure.notes});
}

}  // namespace kp::protocol
