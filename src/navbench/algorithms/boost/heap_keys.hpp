// What Boost's A* sorts its heap by. Boost makes a key by combining a cost with an estimate, so a
// key of its own type is all that a tie-break takes.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace navbench::detail {

/// f alone, as our A* has on a weighted graph. It also suits real lengths, which seldom tie.
template <class Cost>
struct AnyTies {
  using Key = Cost;
  static Key key(Cost g, Cost h) { return g + h; }
};

/// f, and then h, so that of equal nodes the deepest goes first, as in our A* on cells. The two
/// share a word, since a pair would slow Boost's heap by more than the tie-break gains.
template <class Cost>
struct DeepestFirst;

template <>
struct DeepestFirst<std::uint32_t> {
  using Key = std::uint64_t;
  static Key key(std::uint32_t g, std::uint32_t h) { return Key{g + h} << 32 | h; }
};

/// It keeps the leading bits of h, and is as fast as 32-bit costs would be.
template <>
struct DeepestFirst<std::int64_t> {
  using Key = std::uint64_t;

  DeepestFirst(std::int64_t most_g, std::int64_t most_h)
      : tie_bits_(std::countl_zero(static_cast<Key>(most_g + most_h) | 1)),
        dropped_bits_(std::max(64 - std::countl_zero(static_cast<Key>(most_h)) - tie_bits_, 0)) {}

  Key key(std::int64_t g, std::int64_t h) const {
    return static_cast<Key>(g + h) << tie_bits_ | h >> dropped_bits_;
  }

 private:
  int tie_bits_;
  int dropped_bits_;
};

}  // namespace navbench::detail
