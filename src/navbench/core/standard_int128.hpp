// A signed integer of 128 bits in standard C++, for compilers that have none: see compiler.hpp.
// It has only the operations that the searches use.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>

namespace navbench::detail::standard {

/// The upper half of the product.
constexpr std::uint64_t high_product(std::uint64_t a, std::uint64_t b) {
  constexpr std::uint64_t half = UINT32_MAX;
  const std::uint64_t first = (a >> 32) * (b & half) + ((a & half) * (b & half) >> 32);
  const std::uint64_t second = (a & half) * (b >> 32) + (first & half);
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

class Int128 {
 public:
  Int128() = default;
  template <std::integral Whole>
  constexpr Int128(Whole value)  // NOLINT(google-explicit-constructor): as integers widen
      : low_(static_cast<std::uint64_t>(value)), high_(value < Whole{0} ? UINT64_MAX : 0) {}
  /// Rounds towards 0.
  template <std::floating_point Real>
  constexpr explicit Int128(Real value) {
    const double size = value < 0 ? -value : value;
    high_ = static_cast<std::uint64_t>(size * 0x1p-64);
    low_ = static_cast<std::uint64_t>(size - static_cast<double>(high_) * 0x1p64);
    if (value < 0) *this = -*this;
  }

  template <std::integral Whole>
    requires(!std::same_as<Whole, bool>)
  constexpr explicit operator Whole() const {
    return static_cast<Whole>(low_);
  }
  constexpr explicit operator double() const {
    const Int128 size = *this < 0 ? -*this : *this;
    // Bits that are shifted out leave a trace, so that the one rounding sees them.
    int shift = 0;
    while (shift < 64 && size.high_ >> shift != 0) ++shift;
    const Int128 top = size >> shift;
    const auto rounded = static_cast<double>(top.low_ | ((top << shift) != size ? 1U : 0U));
    const double scale = shift == 64 ? 0x1p64 : static_cast<double>(std::uint64_t{1} << shift);
    return (*this < 0 ? -rounded : rounded) * scale;
  }

  friend constexpr bool operator==(const Int128&, const Int128&) = default;
  friend constexpr std::strong_ordering operator<=>(Int128 a, Int128 b) {
    return a.high_ == b.high_ ? a.low_ <=> b.low_ : a.signed_high() <=> b.signed_high();
  }

  constexpr Int128 operator~() const { return {~low_, ~high_}; }
  constexpr Int128 operator-() const { return ~*this + 1; }
  friend constexpr Int128 operator+(Int128 a, Int128 b) {
    const std::uint64_t low = a.low_ + b.low_;
    return {low, a.high_ + b.high_ + (low < a.low_ ? 1 : 0)};
  }
  friend constexpr Int128 operator-(Int128 a, Int128 b) { return a + -b; }
  friend constexpr Int128 operator*(Int128 a, Int128 b) {
    return {a.low_ * b.low_, high_product(a.low_, b.low_) + a.low_ * b.high_ + a.high_ * b.low_};
  }
  friend constexpr Int128 operator&(Int128 a, Int128 b) {
    return {a.low_ & b.low_, a.high_ & b.high_};
  }
  friend constexpr Int128 operator|(Int128 a, Int128 b) {
    return {a.low_ | b.low_, a.high_ | b.high_};
  }
  constexpr Int128 operator<<(int bits) const {
    if (bits == 0) return *this;
    if (bits >= 64) return {0, low_ << (bits - 64)};
    return {low_ << bits, high_ << bits | low_ >> (64 - bits)};
  }
  constexpr Int128 operator>>(int bits) const {
    if (bits == 0) return *this;
    if (bits >= 64) return signed_high() >> (bits - 64);
    return {low_ >> bits | high_ << (64 - bits), static_cast<std::uint64_t>(signed_high() >> bits)};
  }
  constexpr Int128& operator++() { return *this = *this + 1; }
  constexpr Int128& operator+=(Int128 other) { return *this = *this + other; }
  constexpr Int128& operator-=(Int128 other) { return *this = *this - other; }
  constexpr Int128& operator&=(Int128 other) { return *this = *this & other; }

 private:
  constexpr Int128(std::uint64_t low, std::uint64_t high) : low_(low), high_(high) {}
  constexpr std::int64_t signed_high() const { return static_cast<std::int64_t>(high_); }

  std::uint64_t low_;
  std::uint64_t high_;
};

}  // namespace navbench::detail::standard
