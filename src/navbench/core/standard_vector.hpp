// Short vectors in standard C++, for compilers without GCC's vector types: see compiler.hpp.
// They have only the operations that the searches use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace navbench::detail::standard {

template <class T, std::size_t count>
struct Vector {
  /// A lane is -1 where a comparison holds, and otherwise 0.
  using Mask =
      Vector<std::conditional_t<sizeof(T) == 2, std::int16_t,
                                std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>>,
             count>;

  T lanes[count];

  template <class Make>
  static constexpr Vector from(Make make) {
    Vector made{};
    for (std::size_t i = 0; i < count; ++i) made[i] = static_cast<T>(make(i));
    return made;
  }
  static constexpr Vector all(T value) {
    return from([value](std::size_t) { return value; });
  }

  constexpr T& operator[](std::size_t lane) { return lanes[lane]; }
  constexpr T operator[](std::size_t lane) const { return lanes[lane]; }
  constexpr Vector operator-() const {
    return from([this](std::size_t i) { return -lanes[i]; });
  }
  constexpr Vector& operator*=(const Vector& other) { return *this = *this * other; }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define NAVBENCH_LANEWISE(op, Result, sign)                                         \
  friend constexpr Result operator op(const Vector& a, const Vector& b) {           \
    return Result::from([&](std::size_t i) { return (sign) * (a[i] op b[i]); });    \
  }                                                                                 \
  friend constexpr Result operator op(const Vector& a, T b) { return a op all(b); } \
  friend constexpr Result operator op(T a, const Vector& b) { return all(a) op b; }
  // NOLINTEND(bugprone-macro-parentheses)

  NAVBENCH_LANEWISE(+, Vector, 1)
  NAVBENCH_LANEWISE(-, Vector, 1)
  NAVBENCH_LANEWISE(*, Vector, 1)
  NAVBENCH_LANEWISE(/, Vector, 1)
  NAVBENCH_LANEWISE(&, Vector, 1)
  NAVBENCH_LANEWISE(|, Vector, 1)
  NAVBENCH_LANEWISE(^, Vector, 1)
  NAVBENCH_LANEWISE(<, Mask, -1)
  NAVBENCH_LANEWISE(>, Mask, -1)
  NAVBENCH_LANEWISE(==, Mask, -1)

#undef NAVBENCH_LANEWISE
};

template <class Lanes>
constexpr Lanes select(const typename Lanes::Mask& mask, const Lanes& yes, const Lanes& no) {
  return Lanes::from([&](std::size_t i) { return mask[i] != 0 ? yes[i] : no[i]; });
}

template <std::size_t... picked, class T, std::size_t count>
constexpr Vector<T, sizeof...(picked)> shuffle(const Vector<T, count>& first,
                                               const Vector<T, count>& second) {
  return {(picked < count ? first : second)[picked % count]...};
}

template <class To, class From>
constexpr To convert(const From& vector) {
  return To::from([&](std::size_t i) { return vector[i]; });
}

}  // namespace navbench::detail::standard
