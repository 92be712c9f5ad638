// Prints one message of each type, with every field filled in, as a line of hexadecimal digits.
// It follows the schema, so a new field or type is fuzzed as soon as it is added.

#include <cstdio>
#include <ranges>
#include <type_traits>
#include <utility>

#include "protocol/codec.h"
#include "protocol/schema.h"

namespace kp::protocol {
namespace {

struct Filler {
  void field(const char* /*name*/, auto& value) { fill(value); }
  void extension(const char* /*name*/, auto& value) { fill(value); }
  void payload(std::string& bytes) { fill(bytes); }

  template <typename T>
  void fill(T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      value = static_cast<T>(1);
    } else if constexpr (std::same_as<T, std::string>) {
      value = "text";
    } else if constexpr (std::ranges::range<T>) {
      if constexpr (requires { value.resize(2); }) value.resize(2);
      for (auto& item : value) fill(item);
    } else if constexpr (requires { value.emplace(); }) {
      fill(value.emplace());
    } else {
      describe(value, *this);
    }
  }
};

template <typename Record>
void print_one() {
  Record record;
  Filler().fill(record);
  for (const unsigned char byte : encode(record)) std::printf("%02x", byte);
  std::puts("");
}

template <typename... Records>
void print_each(const std::variant<Records...>& /*any*/) {
  (print_one<Records>(), ...);
}

}  // namespace
}  // namespace kp::protocol

int main() {
  kp::protocol::print_each(kp::protocol::Request{});
  kp::protocol::print_each(kp::protocol::Reply{});
}
