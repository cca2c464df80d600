#include "navbench/algorithms/jps/jump_grid.hpp"

#include <algorithm>

#include "navbench/core/compiler.hpp"

namespace navbench::detail {

/// The cells of one block, worked out together, with a bit for each.
struct JumpGrid::Survey {
  Survey(const Grid& grid, const Terrain& terrain, Cell first) {
    // The rows above, at and below the block, from one cell before it to one after.
    std::array<unsigned, 3> rows{};
    const auto [low, high] =
        clipped({first - Cell{1, 1}, first + Cell{Block::cells, 1}}, grid.extent());
    for (int y = low.y; y <= high.y; ++y) {
      const std::string_view letters = grid.row(y);
      for (int x = low.x; x <= high.x; ++x) {
        rows[y - first.y + 1] |= unsigned{terrain.is_free(letters[x])} << (x - first.x + 1);
      }
    }
    const auto is_free = [&](Cell offset) { return rows[offset.y + 1] >> (offset.x + 1); };
    free = is_free({});
    for (unsigned diagonal = Compass::straight_moves; diagonal < Compass::moves; ++diagonal) {
      for (const int part : {0, 1}) {
        const unsigned move = Compass::sides(diagonal)[part];
        const Cell back = Cell{} - Compass::step[move];
        const Cell side = Compass::step[Compass::sides(diagonal)[1 - part]];
        turns[move][diagonal] = free & is_free(back) & is_free(side) & ~is_free(back + side);
        points |= turns[move][diagonal];
      }
    }
  }

  Quadrants quadrants(unsigned cell) const {
    Quadrants found{};
    for (unsigned move = 0; move < found.size(); ++move) {
      for (unsigned diagonal = Compass::straight_moves; diagonal < Compass::moves; ++diagonal) {
        found[move] |= (turns[move][diagonal] >> cell & 1U) << diagonal;
      }
    }
    return found;
  }

  bool is_point(unsigned cell) const { return (points >> cell & 1U) != 0; }

  /// As Rays takes it.
  std::uint8_t mark(unsigned cell) const {
    if (!is_point(cell)) return (free >> cell & 1U) != 0 ? 0 : Rays::wall;
    const Quadrants found = quadrants(cell);
    unsigned stops = 0;
    for (unsigned move = 0; move < found.size(); ++move) stops |= found[move] != 0 ? 1U << move : 0;
    return stops;
  }

  std::uint16_t free = 0;
  std::uint16_t points = 0;
  /// By a straight move and a diagonal that has it as a part: where a wall on that side has ended.
  std::array<std::array<std::uint16_t, Compass::moves>, Compass::straight_moves> turns{};
};

JumpGrid::JumpGrid(const World& world, const Terrain& terrain)
    : extent_(world.extent()),
      blocks_a_row_(extent_.width / Block::cells + 1),
      blocks_(std::size_t{blocks_a_row_} * extent_.height),
      rays_(extent_, find_points(world, terrain)) {}

std::vector<std::uint8_t> JumpGrid::find_points(const World& world, const Terrain& terrain) {
  std::vector<std::uint8_t> marks(extent_.cells());
  std::vector<std::array<int, 2>> points;
  for (int y = 0; y < extent_.height; ++y) {
    for (int first = 0; first < extent_.width; first += Block::cells) {
      const Survey survey(*world.grid(), terrain, {first, y});
      blocks_[y * blocks_a_row_ + first / Block::cells] = {static_cast<Number>(points.size()),
                                                           survey.points};
      for (int x = first; x < std::min<int>(first + Block::cells, extent_.width); ++x) {
        marks[static_cast<std::size_t>(y) * extent_.width + x] = survey.mark(x - first);
        if (!survey.is_point(x - first)) continue;
        points.push_back({x, y});
        quadrants_.push_back(survey.quadrants(x - first));
      }
    }
  }
  points_ = Pool(std::move(points));
  return marks;
}

void JumpGrid::update(const World& world, const Rules& rules, Changes changes) {
  for_each_change(changes, extent_, 1, [&](Box box) {
    for (Cell first = box.low; first.y <= box.high.y; ++first.y) {
      constexpr int cells = Block::cells;
      for (first.x = box.low.x / cells * cells; first.x <= box.high.x; first.x += cells) {
        const Survey survey(*world.grid(), rules.terrain, first);
        update_block(survey, first);
        for (int x = std::max(first.x, box.low.x); x < std::min(first.x + cells, box.high.x + 1);
             ++x) {
          rays_.set_mark({x, first.y}, survey.mark(x - first.x));
        }
      }
    }
    rays_.join(box);
  });
}

void JumpGrid::update_block(const Survey& survey, Cell first) {
  Block& block = blocks_[first.y * blocks_a_row_ + first.x / Block::cells];
  points_.give_back(block.before, std::popcount(block.points));
  block = {survey.points == 0 ? 0 : points_.take(std::popcount(survey.points)), survey.points};
  quadrants_.resize(count());
  Number next = block.before;
  for (int cell = 0; cell < int{Block::cells}; ++cell) {
    if (!survey.is_point(cell)) continue;
    points_[next] = {first.x + cell, first.y};
    quadrants_[next++] = survey.quadrants(cell);
  }
}

NAVBENCH_CLONED JumpGrid::Scan JumpGrid::scan(int x, int y, unsigned quadrants, Jump* out) const {
  int longest = 0;
  for (; quadrants != 0; quadrants &= quadrants - 1) {
    const unsigned move = std::countr_zero(quadrants);
    const Cell step = Compass::diagonal_step(move);
    const int length = rays_.walk_diagonal({x, y}, move, [&](int steps, auto row, auto column) {
      const auto turn = [&](int side, auto sight) {
        if (!sight.leads_to_a_stop()) return;
        const Ray ray = sight.ray();
        const auto cost = steps * Route::diagonal_cost + ray.steps * Route::straight_cost;
        *out++ = {x + step.x * (steps + (side == 0 ? ray.steps : 0)),
                  y + step.y * (steps + (side == 1 ? ray.steps : 0)),
                  static_cast<std::uint32_t>(cost), Compass::sides(move)[side]};
      };
      turn(0, row);
      turn(1, column);
      return true;
    });
    longest = std::max(longest, length);
  }
  return {out, longest};
}

std::size_t JumpGrid::max_jumps() const {
  // Two from each cell of each diagonal.
  return std::size_t{Compass::moves} * std::min(extent_.width, extent_.height);
}

std::size_t JumpGrid::bytes() const {
  return rays_.bytes() + blocks_.size() * sizeof(Block) +
         count() * (sizeof(points_[0]) + sizeof(quadrants_[0]));
}

}  // namespace navbench::detail
