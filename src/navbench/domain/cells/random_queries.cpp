#include "navbench/domain/cells/random_queries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "navbench/core/error.hpp"
#include "navbench/core/random.hpp"
#include "navbench/world/bit_rows.hpp"
#include "navbench/world/passable.hpp"

namespace navbench::detail {
namespace {

/// Numbers the free cells, so that picking one is as quick on a nearly full map as on an open one.
class FreeCells {
 public:
  FreeCells(const World& world, const Terrain& terrain) : rows_(world, terrain) {
    for (int z = 0; z < world.extent().depth; ++z) {
      for (int y = 0; y < world.extent().height; ++y) {
        before_row_.push_back(count_);
        for (const BitRows::Word word : rows_.row(y, z)) count_ += std::popcount(word);
      }
    }
  }

  std::uint64_t count() const { return count_; }

  Cell at(std::uint64_t number) const {
    const auto row = std::ranges::upper_bound(before_row_, number) - before_row_.begin() - 1;
    const int height = rows_.extent().height;
    Cell cell{0, static_cast<int>(row % height), static_cast<int>(row / height)};
    auto to_skip = static_cast<int>(number - before_row_[row]);
    auto word = rows_.row(cell.y, cell.z).begin();
    for (; std::popcount(*word) <= to_skip; ++word) {
      to_skip -= std::popcount(*word);
      cell.x += BitRows::word_bits;
    }
    BitRows::Word bits = *word;
    for (; to_skip > 0; --to_skip) bits &= bits - 1;
    cell.x += std::countr_zero(bits);
    return cell;
  }

 private:
  BitRows rows_;
  std::vector<std::uint64_t> before_row_;
  std::uint64_t count_ = 0;
};

Scenario draw_queries(const FreeCells& cells, std::size_t count, std::uint64_t seed) {
  if (cells.count() == 0) throw InputError("the map has no free cell to put a query on");
  Random random(seed);
  Scenario scenario;
  scenario.queries.reserve(count);
  for (std::size_t id = 0; id < count; ++id) {
    const Cell start = cells.at(random.below(cells.count()));
    const Cell goal = cells.at(random.below(cells.count()));
    scenario.queries.push_back({id, {start, goal}});
  }
  return scenario;
}

}  // namespace

Scenario random_queries(const World& world, const Terrain& terrain, std::size_t count,
                        std::uint64_t seed) {
  return draw_queries(FreeCells(world, terrain), count, seed);
}

Scenario random_queries_for(const Rules& rules, const World& world, std::size_t count,
                            std::uint64_t seed) {
  const FreeCells cells(passable_world(world, rules), rules.terrain);
  if (cells.count() == 0 && rules.has_body() && FreeCells(world, rules.terrain).count() > 0) {
    throw InputError(
        fmt::format("an agent of this {} fits nowhere on the map, so it has no queries",
                    rules.has_footprint() ? "--footprint" : "--radius"));
  }
  return draw_queries(cells, count, seed);
}

}  // namespace navbench::detail
