#include <array>

#include "python/builtins/arithmetic.h"
#include "python/stdlib/modules.h"

namespace kp::py {
namespace {

/// MT19937, seeded from an integer of any size in the way that gives CPython's sequence.
class MersenneTwister final : public Object {
 public:
  static Type py_type;
  static constexpr bool kIsLeaf = true;

  MersenneTwister() : Object(py_type) { seed(0); }

  void seed(const Value& integer) {
    std::vector<uint32_t> key;
    Value rest = magnitude(integer);
    do {
      key.push_back(static_cast<uint32_t>(low_bits(rest)));
      rest = shift_right(rest, 32);
    } while (integer_sign(rest) != 0);

    words_[0] = 19650218;
    for (uint32_t i = 1; i < kSize; ++i) words_[i] = 1812433253 * scrambled(i - 1) + i;
    uint32_t at = 1;
    const auto stir = [&](uint32_t factor, uint32_t addend) {
      words_[at] = (words_[at] ^ (scrambled(at - 1) * factor)) + addend;
      if (++at < kSize) return;
      words_[0] = words_[kSize - 1];
      at = 1;
    };
    for (size_t i = 0; i < std::max<size_t>(kSize, key.size()); ++i) {
      stir(1664525, key[i % key.size()] + static_cast<uint32_t>(i % key.size()));
    }
    for (uint32_t i = 1; i < kSize; ++i) stir(1566083941, -at);
    words_[0] = kTopBit;
    position_ = kSize;
  }

  double fraction() {
    const uint64_t high = draw() >> 5;
    return static_cast<double>(high << 26 | draw() >> 6) * 0x1p-53;
  }

  Value bits(int64_t count) {
    if (count < 0) throw error("ValueError", "number of bits must be non-negative");
    if (count <= 32) return count == 0 ? 0 : draw() >> (32 - count);
    check_size(count, 1);
    std::string digits(static_cast<size_t>((count + 31) / 32 * 8), '0');
    for (size_t end = digits.size(); end > 0; end -= 8, count -= 32) {
      digits.replace(end - 8, 8, kp::format("{:08x}", draw() >> std::max<int64_t>(32 - count, 0)));
    }
    return parse_integer(digits, 16);
  }

  Value state() const {
    std::vector<Value> items(words_.begin(), words_.end());
    items.emplace_back(position_);
    return Tuple::of(items);
  }

  void restore(Tuple& state) {
    if (state.size() != kSize + 1 || static_cast<uint64_t>(as_int(state.at(kSize))) > kSize) {
      throw error("ValueError", "invalid state");
    }
    for (uint32_t i = 0; i < kSize; ++i) words_[i] = static_cast<uint32_t>(as_int(state.at(i)));
    position_ = std::min(static_cast<uint32_t>(as_int(state.at(kSize))), kSize);
  }

 private:
  static constexpr uint32_t kSize = 624;
  static constexpr uint32_t kTopBit = 0x80000000;

  uint32_t scrambled(uint32_t index) const { return words_[index] ^ (words_[index] >> 30); }

  void twist() {
    for (uint32_t i = 0; i < kSize; ++i) {
      const uint32_t joined = (words_[i] & kTopBit) | (words_[(i + 1) % kSize] & ~kTopBit);
      words_[i] = words_[(i + 397) % kSize] ^ (joined >> 1) ^ (joined & 1 ? 0x9908B0DF : 0);
    }
    position_ = 0;
  }

  uint32_t draw() {
    if (position_ == kSize) twist();
    uint32_t word = words_[position_++];
    word ^= word >> 11;
    word ^= (word << 7) & 0x9D2C5680;
    word ^= (word << 15) & 0xEFC60000;
    return word ^ (word >> 18);
  }

  std::array<uint32_t, kSize> words_;
  uint32_t position_ = kSize;
};

Type MersenneTwister::py_type =
    Type::native<MersenneTwister>("_random.Random", [](Namespace& type) {
      type.constructor("Random()", [](const Args&) { return make<MersenneTwister>(); });
      type.def("seed(self, n, /)",
               [](MersenneTwister& self, Arg n) { self.seed(py::to_index(n)); });
      type.def("random(self)", [](MersenneTwister& self) { return self.fraction(); });
      type.def("getrandbits(self, k, /)",
               [](MersenneTwister& self, int64_t count) { return self.bits(count); });
      type.def("getstate(self)", [](MersenneTwister& self) { return self.state(); });
      type.def("setstate(self, state, /)",
               [](MersenneTwister& self, Tuple& state) { self.restore(state); });
    });

}  // namespace

void define_random(Namespace& module) { module.add(MersenneTwister::py_type); }

}  // namespace kp::py
