// A grid as jump point search scans it.
//
// A jump point is a cell at which a straight move must be able to turn, because a wall beside it
// has just ended. They are few and get numbers, so that records for them stay in the cache.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "navbench/domain/cells/rays.hpp"
#include "navbench/world/changes.hpp"
#include "navbench/world/pool.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// Some diagonal steps or none, and then some straight ones, that end on a jump point.
struct Jump {
  int x;
  int y;
  std::uint32_t cost;
  unsigned last_move;
};

class JumpGrid {
 public:
  using Number = std::uint32_t;
  /// The "move" by which the start is reached.
  static constexpr unsigned no_move = Compass::straight_moves;

  JumpGrid(const World& world, const Terrain& terrain);

  void update(const World& world, const Rules& rules, Changes changes);

  Extent extent() const { return extent_; }
  /// After an update, some of the numbers below it may be vacant.
  Number count() const { return static_cast<Number>(points_.size()); }

  bool is_jump_point(Cell cell) const {
    return (block(cell).points >> cell.x % Block::cells & 1U) != 0;
  }
  /// Of a jump point.
  Number number(Cell cell) const {
    const unsigned earlier =
        block(cell).points & ((1U << static_cast<unsigned>(cell.x) % Block::cells) - 1);
    return block(cell).before + ones[earlier % ones.size()] + ones[earlier / ones.size()];
  }
  Cell cell(Number number) const { return {points_[number][0], points_[number][1]}; }

  /// Having reached a jump point by a straight move, a search goes on, and turns to one side or
  /// both. This has a bit for the diagonal move between the two. From the start it goes all ways.
  unsigned quadrants(Number number, unsigned last_move) const {
    return last_move == no_move ? all_quadrants : quadrants_[number][last_move];
  }

  struct Scan {
    /// Just past the last jump.
    Jump* end;
    /// The steps of the longest diagonal that was tried.
    int longest_diagonal;
  };
  /// `out` has room for `max_jumps()`.
  Scan scan(int x, int y, unsigned quadrants, Jump* out) const;
  std::size_t max_jumps() const;

  /// May say no where the route passes a jump point.
  bool is_open(Cell from, const Route& route) const { return rays_.is_open(from, route); }

  const Rays& rays() const { return rays_; }

  std::size_t bytes() const;

 private:
  static constexpr unsigned all_quadrants =
      (1U << Compass::moves) - (1U << Compass::straight_moves);

  /// By the move that leads to a jump point.
  using Quadrants = std::array<std::uint8_t, Compass::straight_moves>;

  /// Its jump points have consecutive numbers.
  struct Block {
    static constexpr unsigned cells = 16;

    Number before = 0;
    std::uint16_t points = 0;
  };

  /// A portable build has no instruction that counts bits.
  static constexpr auto ones = [] {
    std::array<std::uint8_t, 256> counts{};
    for (unsigned byte = 0; byte < counts.size(); ++byte) counts[byte] = std::popcount(byte);
    return counts;
  }();

  const Block& block(Cell cell) const {
    return blocks_[cell.y * blocks_a_row_ + static_cast<unsigned>(cell.x) / Block::cells];
  }
  struct Survey;
  /// Fills in the members before `rays_`, and returns the marks for that.
  std::vector<std::uint8_t> find_points(const World& world, const Terrain& terrain);
  void update_block(const Survey& survey, Cell first);

  Extent extent_;
  unsigned blocks_a_row_;
  std::vector<Block> blocks_;
  Pool<std::array<int, 2>> points_;
  std::vector<Quadrants> quadrants_;
  Rays rays_;
};

}  // namespace navbench::detail
