#include "navbench/algorithms/jps_bb/flood.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "navbench/core/compiler.hpp"

namespace navbench::detail {
namespace {

using Number = JumpGrid::Number;

/// From here on a double's low bits are those of the whole number.
constexpr double zero_key = 0x1p52;
constexpr std::uint64_t way_mask = 0xffff;
constexpr double unit_cost = way_mask + 1;
/// Its low bits are 0, so the ways are numbered from 1.
constexpr double unreached = std::numeric_limits<double>::infinity();
constexpr std::uint64_t bucket_width = 2 * StepCosts::in(2).dijkstra_bucket();

/// By a cell's legal moves, what each move adds to a key.
constexpr auto step_keys = [] {
  std::array<std::array<double, Compass::moves>, 1U << Compass::moves> keys{};
  for (unsigned moves = 0; moves < keys.size(); ++moves) {
    for (unsigned move = 0; move < Compass::moves; ++move) {
      const auto cost =
          move < Compass::straight_moves ? Route::straight_cost : Route::diagonal_cost;
      keys[moves][move] = (moves >> move & 1U) != 0 ? unit_cost * cost : unreached;
    }
  }
  return keys;
}();

bool has_any(const Long4& words) {
  const auto pair = NAVBENCH_SHUFFLE(words, words, 0, 1) | NAVBENCH_SHUFFLE(words, words, 2, 3);
  return (pair[0] | pair[1]) != 0;
}

std::uint8_t legal_moves(const World& world, const Terrain& terrain, Cell from) {
  unsigned moves = 0;
  for (unsigned move = 0; move < Compass::moves; ++move) {
    if (move >= Compass::straight_moves) {
      const auto [across, along] = Compass::sides(move);
      if ((moves >> across & moves >> along & 1U) == 0) continue;
    }
    const Cell to = from + Compass::step[move];
    if (world.extent().contains(to) && world.is_free(to, terrain)) moves |= 1U << move;
  }
  return moves;
}

}  // namespace

FloodPlain::FloodPlain(const JumpGrid& jump_grid, const World& world, const Terrain& terrain,
                       const ProgressCallback& on_progress)
    : grid(jump_grid) {
  std::vector<Jump> jumps(grid.max_jumps());
  Number point = 0;
  for (int y = 0; y < grid.extent().height; ++y) {
    on_progress(static_cast<double>(y) / grid.extent().height);
    for (int x = 0; x < grid.extent().width; ++x) {
      if (world.is_free({x, y}, terrain))
        cells.push_back({static_cast<std::uint16_t>(x), legal_moves(world, terrain, {x, y})});
    }
    first_cell.push_back(cells.size());

    first_point.push_back(point);
    for (; point < grid.count() && grid.cell(point).y == y; ++point) {
      unsigned quadrants = 0;
      for (unsigned move = 0; move < Compass::straight_moves; ++move)
        quadrants |= grid.quadrants(point, move);
      const auto scan = grid.scan(grid.cell(point).x, y, quadrants, jumps.data());
      for (const Jump& jump : std::span(jumps.data(), scan.end))
        arcs.push_back({grid.number({jump.x, jump.y}), jump.cost});
      first_arc.push_back(arcs.size());
    }
  }
  first_point.push_back(point);
}

inline void WayFlood::Keys::fill(double key) { low = high = Half{} + key; }

inline void WayFlood::Keys::lower(std::size_t lane, double key) {
  Half& half = lane < lanes / 2 ? low : high;
  if (key < half[lane % (lanes / 2)]) half[lane % (lanes / 2)] = key;
}

inline void WayFlood::Keys::lower(const Keys& from, double step) {
  const Half first = from.low + step;
  const Half second = from.high + step;
  low = NAVBENCH_SELECT(first < low, first, low);
  high = NAVBENCH_SELECT(second < high, second, high);
}

inline bool WayFlood::Keys::is_lowered_by(const Keys& from, double step) const {
  return has_any(NAVBENCH_BIT_CAST(Long4, from.low + step < low) |
                 NAVBENCH_BIT_CAST(Long4, from.high + step < high));
}

inline bool WayFlood::Keys::has_ways_of(const Keys& other) const {
  const Long4 first = NAVBENCH_BIT_CAST(Long4, low) ^ NAVBENCH_BIT_CAST(Long4, other.low);
  const Long4 second = NAVBENCH_BIT_CAST(Long4, high) ^ NAVBENCH_BIT_CAST(Long4, other.high);
  return !has_any((first | second) & way_mask);
}

inline std::size_t WayFlood::Keys::way(std::size_t lane) const {
  return std::bit_cast<std::array<std::uint64_t, lanes>>(*this)[lane] & way_mask;
}

WayFlood::WayFlood(const FloodPlain& plain)
    : plain_(plain),
      points_(plain.grid.count()),
      strip_height_(static_cast<int>(std::sqrt(plain.grid.extent().height))) {
  const Extent extent = plain.grid.extent();
  const std::uint64_t dearest_jump = std::max(extent.width, extent.height) * Route::diagonal_cost;
  ring_.resize(std::bit_ceil(dearest_jump / bucket_width + 2));
  const std::size_t strips = (extent.height + strip_height_ - 1) / strip_height_;
  rows_.resize((strip_height_ + strips + 1) * (extent.width + 2));
}

inline void WayFlood::enqueue(Number point, std::uint64_t cost, std::uint32_t lowest_bucket) {
  Turn& turn = turns_[point];
  turn.cost = std::min(turn.cost, cost);
  // A point that a slower lane improves goes first, so that the change catches up with the front.
  const auto bucket = std::max(static_cast<std::uint32_t>(turn.cost / bucket_width), lowest_bucket);
  if (bucket >= turn.bucket) return;
  turn.bucket = bucket;
  ring_[bucket & (ring_.size() - 1)].push_back(point);
  ++waiting_;
}

void WayFlood::sow(const Sources& sources) {
  for (Keys& keys : points_) keys.fill(unreached);
  turns_.assign(points_.size(), {});
  seeds_.clear();
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    double number = 0;
    for (const Way& way : sources[lane]) {
      const double key = zero_key + unit_cost * way.cost + ++number;
      if (way.is_jump()) {
        points_[plain_.grid.number(way.to)].lower(lane, key);
        enqueue(plain_.grid.number(way.to), way.cost, 0);
      } else {
        seeds_.push_back({way.to, lane, key});
      }
    }
  }
  std::ranges::sort(seeds_, {}, [](const Seed& seed) { return seed.at.y; });
}

NAVBENCH_CLONED void WayFlood::spread() {
  for (std::uint32_t bucket = 0; waiting_ > 0; ++bucket) {
    auto& points = ring_[bucket & (ring_.size() - 1)];
    // NOLINTNEXTLINE(modernize-loop-convert): it grows
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Number point = points[i];
      if (turns_[point].bucket != bucket) continue;
      turns_[point].bucket = Turn().bucket;
      const std::uint64_t cost = turns_[point].cost;
      const Keys keys{points_[point].low, points_[point].high};
      for (const auto [to, step] : plain_.arcs_from(point)) {
        if (!points_[to].is_lowered_by(keys, unit_cost * step)) continue;
        points_[to].lower(keys, unit_cost * step);
        enqueue(to, cost + step, bucket);
      }
    }
    waiting_ -= points.size();
    points.clear();
  }
}

// What a row holds for a wall is never used, since no move to it is legal.

inline void WayFlood::step_down(int y, const Keys* above, Keys* row) const {
  for (const auto [x, moves] : plain_.row(y)) {
    const auto& steps = step_keys[moves];
    Keys keys{above[x].low + steps[Compass::vertical(false)],
              above[x].high + steps[Compass::vertical(false)]};
    keys.lower(above[x - 1], steps[Compass::diagonal(false, false)]);
    keys.lower(above[x + 1], steps[Compass::diagonal(true, false)]);
    row[x].low = keys.low;
    row[x].high = keys.high;
  }
  for (Number point = plain_.first_point[y]; point < plain_.first_point[y + 1]; ++point)
    row[plain_.grid.cell(point).x].lower(points_[point], 0);
  const auto row_of = [](const Seed& seed) { return seed.at.y; };
  for (const Seed& seed : std::ranges::equal_range(seeds_, y, {}, row_of))
    row[seed.at.x].lower(seed.lane, seed.key);
}

inline void WayFlood::step_up(int y, const Keys* below, Keys* row) const {
  const auto cells = plain_.row(y);
  Keys right{};
  for (std::size_t i = cells.size(); i-- > 0;) {
    const auto [x, moves] = cells[i];
    const auto& steps = step_keys[moves];
    Keys keys{row[x].low, row[x].high};
    keys.lower(below[x], steps[Compass::vertical(true)]);
    keys.lower(below[x - 1], steps[Compass::diagonal(false, true)]);
    keys.lower(below[x + 1], steps[Compass::diagonal(true, true)]);
    keys.lower(right, steps[Compass::horizontal(true)]);
    row[x].low = right.low = keys.low;
    row[x].high = right.high = keys.high;
  }
}

/// Takes the moves to the right, which are the last. An octagon is convex, so it needs only the two
/// ends of each stretch of cells that take one way.
inline void WayFlood::collect(int y, const Keys* row, Sources& sources) const {
  const auto change = [&](const Keys before, int last_x, const Keys after, int x) {
    const Octagon last(last_x, y);
    const Octagon next(x, y);
    unsigned changed = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane)
      changed |= unsigned{before.way(lane) != after.way(lane)} << lane;
    for (; changed != 0; changed &= changed - 1) {
      const int lane = std::countr_zero(changed);
      if (before.way(lane) != 0) sources[lane][before.way(lane) - 1].goals.add(last);
      if (after.way(lane) != 0) sources[lane][after.way(lane) - 1].goals.add(next);
    }
  };
  Keys left{};
  int left_x = 0;
  for (const auto [x, moves] : plain_.row(y)) {
    Keys keys{row[x].low, row[x].high};
    keys.lower(left, step_keys[moves][Compass::horizontal(false)]);
    if (!keys.has_ways_of(left)) [[unlikely]] {
      change({left.low, left.high}, left_x, {keys.low, keys.high}, x);
    }
    left.low = keys.low;
    left.high = keys.high;
    left_x = x;
  }
  change({left.low, left.high}, left_x, Keys(), 0);
}

NAVBENCH_CLONED void WayFlood::sweep(Sources& sources) {
  const int height = plain_.grid.extent().height;
  const std::size_t pitch = plain_.grid.extent().width + 2;
  const auto row = [&](int number) { return rows_.data() + number * pitch + 1; };
  const auto copy = [&](const Keys* from, Keys* to) { std::copy_n(from - 1, pitch, to - 1); };
  Keys* const below_strip = row(strip_height_);
  const auto above_strip = [&](int top) { return row(strip_height_ + 1 + top / strip_height_); };

  int top = 0;
  for (; top + strip_height_ < height; top += strip_height_) {
    const Keys* above = above_strip(top);
    for (int i = 0; i < strip_height_; ++i) {
      Keys* const into = i + 1 == strip_height_ ? above_strip(top + strip_height_) : row(i % 2);
      step_down(top + i, above, into);
      above = into;
    }
  }
  for (; top >= 0; top -= strip_height_) {
    const int rows = std::min(strip_height_, height - top);
    for (int i = 0; i < rows; ++i)
      step_down(top + i, i == 0 ? above_strip(top) : row(i - 1), row(i));
    for (int i = rows; i-- > 0;) {
      step_up(top + i, i + 1 == rows ? below_strip : row(i + 1), row(i));
      collect(top + i, row(i), sources);
    }
    copy(row(0), below_strip);
  }
}

void WayFlood::run(Sources& sources) {
  sow(sources);
  spread();
  sweep(sources);
}

}  // namespace navbench::detail
