#include "navbench/world/plane.hpp"

#include <array>
#include <cstddef>

namespace navbench::detail::any_angle {
namespace {

/// A sum kept as doubles whose bits do not overlap, smallest first.
class ExactSum {
 public:
  void add_product(double a, double b) {
    const double rounded = a * b;
    add(std::fma(a, b, -rounded));
    add(rounded);
  }

  double largest_part() const { return count_ == 0 ? 0 : parts_[count_ - 1]; }

 private:
  void add(double value) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      const double sum = value + parts_[i];
      const double taken = sum - value;
      const double lost = (value - (sum - taken)) + (parts_[i] - taken);
      if (lost != 0) parts_[kept++] = lost;
      value = sum;
    }
    if (value != 0) parts_[kept++] = value;
    count_ = kept;
  }

  std::array<double, 12> parts_{};
  std::size_t count_ = 0;
};

}  // namespace

double exact_side(Point a, Point b, Point c) {
  if (c == a || c == b) return 0;
  ExactSum sum;
  for (const auto& [from, to] : {std::array{a, b}, std::array{b, c}, std::array{c, a}}) {
    sum.add_product(from.x, to.y);
    sum.add_product(-from.y, to.x);
  }
  return sum.largest_part();
}

}  // namespace navbench::detail::any_angle
