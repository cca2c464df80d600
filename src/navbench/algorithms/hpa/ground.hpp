// What each step costs, in a box of a grid.
//
// An entry cost is paid half on the way into a letter and half on the way out. That changes all
// paths between two cells by the same amount, and makes a step cost the same in both directions.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <numbers>
#include <vector>

#include "navbench/core/rules.hpp"
#include "navbench/domain/cells/compass.hpp"
#include "navbench/world/changes.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail::hpa {

class Ground {
 public:
  /// A cell's number. There is a border all round, so each cell of the box has eight neighbours.
  using Node = std::uint32_t;

  /// Of each move. A step's price is a float, so that sums in a double are exact, and equal routes
  /// tie.
  static constexpr float length(unsigned move) {
    return move < Compass::straight_moves ? 1 : std::numbers::sqrt2_v<float>;
  }

  /// The box must be on the map.
  Ground(const World& world, const Rules& rules, Box box);
  /// Only for the ground of a whole map.
  void update(const World& world, const Rules& rules, Changes changes);

  Box box() const { return box_; }
  std::size_t node_count() const { return spots_.size(); }
  Node node(Cell cell) const {
    return (cell.y - box_.low.y + 1) * stride_ + cell.x - box_.low.x + 1;
  }
  Cell cell(Node node) const {
    return box_.low +
           Cell{static_cast<int>(node % stride_) - 1, static_cast<int>(node / stride_) - 1};
  }
  Node after(Node node, unsigned move) const { return node + offsets_[move]; }
  Node before(Node node, unsigned move) const { return node - offsets_[move]; }

  /// A bit for each legal move. A blocked cell has none.
  unsigned moves(Node node) const { return spots_[node].moves; }
  bool allows(Node node, unsigned move) const { return (moves(node) >> move & 1U) != 0; }

  bool has_tolls() const { return has_tolls_; }
  /// The price of a step, less any entry cost.
  double walk(Node from, unsigned move) const {
    return length(move) * (spots_[from].half_factor + spots_[after(from, move)].half_factor);
  }
  double price(Node from, unsigned move) const {
    const std::uint8_t here = spots_[from].letter;
    const std::uint8_t there = spots_[after(from, move)].letter;
    return walk(from, move) + (here == there ? 0 : half_tolls_[here] + half_tolls_[there]);
  }

  /// Of the free cells of a box.
  struct Factors {
    double least = std::numeric_limits<double>::infinity();
    /// Their harmonic mean, which a few dear cells do not sway.
    double typical = 1;
  };
  Factors factors_in(Box box) const;
  /// The length of the shortest way across open ground.
  double span(Cell offset) const {
    const int x = std::abs(offset.x);
    const int y = std::abs(offset.y);
    return x + y - diagonal_saving_ * std::min(x, y);
  }

  std::size_t bytes() const { return sizeof(*this) + spots_.size() * sizeof(Spot); }

 private:
  struct Spot {
    /// 0 if it is blocked.
    float half_factor = 0;
    std::uint8_t moves = 0;
    std::uint8_t letter = 0;
  };

  void fill_factors(const Grid& grid, const Rules& rules, Box box);
  void fill_moves(const Rules& rules, Box box);

  Box box_;
  std::uint32_t stride_;
  double diagonal_saving_;
  bool has_tolls_;
  std::array<Node, Compass::moves> offsets_{};
  std::array<double, 256> half_tolls_{};
  std::vector<Spot> spots_;
};

}  // namespace navbench::detail::hpa
