// The closed positions are the walls, dilated by the body. That is done a tile at a time, so the
// work follows the walls and not the map's volume.
#include "navbench/world/body.hpp"

#include <cmath>
#include <utility>

#include "navbench/core/boxes.hpp"
#include "navbench/world/clearance.hpp"

namespace navbench::detail {
namespace {

/// Along an axis, the centre that is n cells from a wall is n - 0.5 from its face.
int cells_within(double gap) { return std::max(static_cast<int>(std::ceil(gap + 0.5)) - 1, 0); }
double squared_gap(int cells) { return std::pow(std::max(std::abs(cells) - 0.5, 0.0), 2); }

/// A bit for each cell of a box, in one unbroken string, so a move along any axis is a shift. What
/// a shift brings in from the next row spoils only the cells at the box's high sides.
class BitBox {
 public:
  explicit BitBox(Extent size) : size_(size), words_(size.cells() / word_bits + 2) {}

  std::size_t words() const { return words_.size(); }

  void set_run(Cell first, int count) {
    for (std::size_t at = index(first), end = at + count; at < end;) {
      const std::size_t taken = std::min(end - at, word_bits - at % word_bits);
      words_[at / word_bits] |= ~Word{0} >> (word_bits - taken) << at % word_bits;
      at += taken;
    }
  }

  /// Sets each cell for which `other`, which may be this, has the cell `offset` further on set.
  void add(const BitBox& other, Cell offset) {
    const std::size_t skipped = index(offset) / word_bits;
    const std::size_t shift = index(offset) % word_bits;
    const Word* from = other.words_.data() + skipped;
    Word* to = words_.data();
    for (std::size_t i = 0, count = words() - skipped - 1; i < count; ++i) {
      to[i] |= from[i] >> shift | from[i + 1] << 1 << (word_bits - 1 - shift);
    }
  }

  /// Sets each cell that has a set one within `cells` after it along the axis.
  void spread(int Cell::* axis, int cells) {
    for (int done = 0; done < cells;) {
      Cell step;
      step.*axis = std::min(done + 1, cells - done);
      add(*this, step);
      done += step.*axis;
    }
  }

  /// Calls `visit(first, last)` with the x of each run of set cells among a row's first `count`.
  template <class Visit>
  void for_each_run(int y, int z, int count, Visit visit) const {
    const std::size_t begin = index({0, y, z});
    const std::size_t end = begin + count;
    for (std::size_t at = find(begin, end, 0); at < end; at = find(at, end, 0)) {
      const std::size_t first = std::exchange(at, find(at, end, ~Word{0}));
      visit(static_cast<int>(first - begin), static_cast<int>(at - begin) - 1);
    }
  }

 private:
  using Word = std::uint64_t;
  static constexpr std::size_t word_bits = 64;

  std::size_t index(Cell cell) const {
    return (static_cast<std::size_t>(cell.z) * size_.height + cell.y) * size_.width + cell.x;
  }

  /// The first bit from `at` on that is not like those of `passed`, or `end`.
  std::size_t find(std::size_t at, std::size_t end, Word passed) const {
    for (; at < end; at += word_bits - at % word_bits) {
      const Word rest = (words_[at / word_bits] ^ passed) >> at % word_bits;
      if (rest != 0) return std::min(at + std::countr_zero(rest), end);
    }
    return end;
  }

  Extent size_;
  std::vector<Word> words_;
};

Box common_part(Box a, Box b) {
  for (const auto axis : cell_axes) {
    a.low.*axis = std::max(a.low.*axis, b.low.*axis);
    a.high.*axis = std::min(a.high.*axis, b.high.*axis);
  }
  return a;
}

/// Covers all of `box` but `hole`, which lies within it.
void close_all_but(Box hole, Box box, const Body::Close& close) {
  for (const auto axis : {&Cell::z, &Cell::y, &Cell::x}) {
    Box near = box;
    Box far = box;
    near.high.*axis = hole.low.*axis - 1;
    far.low.*axis = hole.high.*axis + 1;
    if (!near.empty()) close(near);
    if (!far.empty()) close(far);
    box.low.*axis = hole.low.*axis;
    box.high.*axis = hole.high.*axis;
  }
}

/// Tiles are large beside the margin that each must read, and small enough for the cache.
template <class Visit>
void for_each_tile(Box box, Cell margin, Visit visit) {
  const int least = box.low.z == box.high.z ? 256 : 64;
  const auto side = [least](int beyond) { return std::max(least, 2 * beyond); };
  const Cell size{side(margin.x), side(margin.y), side(margin.z)};
  for (int z = box.low.z; z <= box.high.z; z += size.z) {
    for (int y = box.low.y; y <= box.high.y; y += size.y) {
      for (int x = box.low.x; x <= box.high.x; x += size.x) {
        visit(common_part({{x, y, z}, Cell{x - 1, y - 1, z - 1} + size}, box));
      }
    }
  }
}

}  // namespace

Body::Body(const Rules& rules, int dimensions)
    : radius_(std::min<double>(rules.radius, Grid::max_side) - radius_slack),
      reach_{cells_within(radius_), cells_within(radius_),
             dimensions == 3 ? cells_within(radius_) : 0},
      span_(box_of(rules.footprint).high) {}

std::vector<Body::Row> Body::rows() const {
  if (reach_ == Cell{}) return {Row{}};
  std::vector<Row> rows;
  for_each_cell({{0, -reach_.y, -reach_.z}, {0, reach_.y, reach_.z}}, [&](Cell row) {
    const double left = radius_ * radius_ - squared_gap(row.y) - squared_gap(row.z);
    if (left > 0) rows.push_back({cells_within(std::sqrt(left)), row.y, row.z});
  });
  std::ranges::sort(rows);
  return rows;
}

void Body::find_closed(const Walls& walls, Box region, const Close& close) const {
  const Box all = box_of(walls.world().extent());
  const Box inner = common_part(region, {all.low + reach_, all.high - reach_ - span_});
  if (inner.empty()) return close(region);
  close_all_but(inner, region, close);

  const std::vector<Row> near_rows = rows();
  std::vector<Box> runs;
  for_each_tile(inner, margin(), [&](Box tile) {
    runs.clear();
    walls.for_each_run(seen_from(tile), [&](Box run) {
      runs.push_back(run);
      return true;
    });
    if (runs.empty()) return;
    Box bounds = runs.front();
    for (const Box run : runs) bounds = hull(bounds, run);
    tile = common_part(tile, affected_by(bounds));
    // For each row, stamping a run takes about as long as shifting this many cells.
    constexpr std::uint64_t cells_a_stamp = 2048;
    const std::uint64_t stamps = runs.size() * (span_.y + 1) * (span_.z + 1);
    const bool are_few = stamps * cells_a_stamp < extent_of(seen_from(tile)).cells();
    are_few ? stamp(runs, near_rows, tile, close) : dilate(runs, near_rows, tile, close);
  });
}

void Body::stamp(std::span<const Box> runs, std::span<const Row> rows, Box tile,
                 const Close& close) const {
  for (const Box run : runs) {
    for (const Row row : rows) {
      const Box closed =
          common_part({run.low - span_ + Cell{-row.x, row.y, row.z}, run.high + row}, tile);
      if (!closed.empty()) close(closed);
    }
  }
}

void Body::dilate(std::span<const Box> runs, std::span<const Row> rows, Box tile,
                  const Close& close) const {
  const Box seen = seen_from(tile);
  BitBox walls(extent_of(seen));
  BitBox closed = walls;
  for (const Box run : runs) walls.set_run(run.low - seen.low, extent_of(run).width);
  for (const auto axis : cell_axes) walls.spread(axis, span_.*axis);
  // A position's bit is that of the lowest cell that it sees, so every shift is forwards.
  int spread_for = 0;
  for (const Row row : rows) {
    walls.spread(&Cell::x, 2 * (row.x - std::exchange(spread_for, row.x)));
    closed.add(walls, reach_ + Cell{-row.x, row.y, row.z});
  }
  const Extent size = extent_of(tile);
  for (int z = 0; z < size.depth; ++z) {
    for (int y = 0; y < size.height; ++y) {
      closed.for_each_run(y, z, size.width, [&](int first, int last) {
        close({tile.low + Cell{first, y, z}, tile.low + Cell{last, y, z}});
      });
    }
  }
}

}  // namespace navbench::detail
