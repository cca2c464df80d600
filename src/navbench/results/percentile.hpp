// The one definition of a percentile that every table uses.
#pragma once

#include <algorithm>
#include <vector>

namespace navbench::detail {

/// By nearest rank, so it is one of the values. There is at least one, and they are reordered.
template <class Number>
Number percentile(std::vector<Number>& values, int percent) {
  const auto at = values.begin() + (std::ssize(values) * percent + 99) / 100 - 1;
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

}  // namespace navbench::detail
