#include "navbench/explore/narrowing.hpp"

#include <cmath>
#include <cstring>

namespace navbench::detail::explore {
namespace {

double double_at(const char* bytes) {
  double value = 0;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

}  // namespace

bool fit_floats(std::span<const char> doubles, double tolerance) {
  for (std::size_t at = 0; at < doubles.size(); at += sizeof(double)) {
    const double value = double_at(&doubles[at]);
    if (std::abs(value) > 1e30 || std::abs(static_cast<float>(value) - value) > tolerance)
      return false;
  }
  return true;
}

void write_as_floats(std::span<const char> doubles, char* out) {
  for (std::size_t at = 0; at < doubles.size(); at += sizeof(double)) {
    const auto narrow = static_cast<float>(double_at(&doubles[at]));
    std::memcpy(out + at / 2, &narrow, sizeof narrow);
  }
}

}  // namespace navbench::detail::explore
