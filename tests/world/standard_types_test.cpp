// What a compiler without GCC's extensions gets, against those extensions.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include "navbench/core/random.hpp"
#include "navbench/core/standard_int128.hpp"
#include "navbench/core/standard_vector.hpp"

namespace navbench::detail::standard {
namespace {

#ifdef __SIZEOF_INT128__
__extension__ using Native = __int128;

TEST(StandardTypes, Int128AgreesWithTheCompilers) {
  Random random(1);
  const auto below = [&](int limit) { return random.between(0, limit - 1); };
  const auto any = [&](int bits) {
    return (Native{static_cast<std::int64_t>(random.next())} << 64 | random.next()) >>
           (127 - below(bits));
  };
  const auto ours = [](Native value) { return std::bit_cast<Int128>(value); };
  for (int round = 0; round < 20'000; ++round) {
    const Native a = any(126);
    const Native b = any(126);
    const Native factor = any(50);
    const int shift = below(128);
    ASSERT_TRUE(ours(a) + ours(b) == ours(a + b) && ours(a) - ours(b) == ours(a - b)) << round;
    ASSERT_TRUE(ours(a >> 50) * ours(factor) == ours((a >> 50) * factor)) << round;
    ASSERT_TRUE((ours(a) & ~ours(b)) == ours(a & ~b) && (ours(a) | 5U) == ours(a | 5U)) << round;
    ASSERT_TRUE((ours(a) << shift) == ours(a << shift)) << round;
    ASSERT_TRUE((ours(a) >> shift) == ours(a >> shift)) << round;
    ASSERT_TRUE((ours(a) <=> ours(b)) == (a <=> b)) << round;
    ASSERT_TRUE(Int128{static_cast<std::int64_t>(factor)} == ours(factor)) << round;
    ASSERT_EQ(static_cast<double>(ours(a)), static_cast<double>(a)) << round;
    const double real = static_cast<double>(b) / 3;
    ASSERT_TRUE(static_cast<Int128>(real) == ours(static_cast<Native>(real))) << round;
  }
}
#endif

TEST(StandardTypes, VectorsWorkLaneByLane) {
  using Floats = Vector<float, 4>;
  using Wholes = Vector<std::int32_t, 4>;
  using testing::PrintToString;
  const Floats a{1, 5, -2, 8};
  const Floats b{2, 4, -2};
  EXPECT_EQ(PrintToString((a > b).lanes), "{ 0, -1, 0, -1 }");
  EXPECT_EQ(PrintToString(select(a < b, a, b).lanes), "{ 1, 4, -2, 0 }");
  EXPECT_EQ(PrintToString((1 - a * b / 2).lanes), "{ 0, -9, -1, 1 }");
  EXPECT_EQ(PrintToString(shuffle<3, 4, 0>(a, b).lanes), "{ 8, 2, 1 }");
  EXPECT_EQ(PrintToString((convert<Wholes>(-a) & 6).lanes), "{ 6, 2, 2, 0 }");
}

}  // namespace
}  // namespace navbench::detail::standard
