// Where D* Lite keeps each cell's cost to the goal: in one array on a grid of modest size, and
// elsewhere in pages for the cells that it touches.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "navbench/core/prefetch.hpp"
#include "navbench/domain/cells/cell_pages.hpp"
#include "navbench/domain/cells/compass.hpp"

namespace navbench::detail {

template <class Stored>
struct GoalCost {
  /// A search adds in 64 bits or more, where a step can be added to this without overflow.
  static constexpr Stored infinite = sizeof(Stored) == sizeof(std::uint32_t)
                                         ? UINT32_MAX
                                         : Stored{1} << (sizeof(Stored) * CHAR_BIT - 2);

  /// The cost when the cell was last expanded, and by its best neighbour now.
  Stored g = infinite;
  Stored rhs = infinite;
};

/// A search mostly waits for its records, so lengths are stored in 32 bits.
template <class Cost>
class FlatGoalCosts {
 public:
  using Record = GoalCost<std::conditional_t<sizeof(Cost) == 8, std::uint32_t, Cost>>;
  static constexpr int dimensions = 2;

  static bool suits(Extent extent) { return count_for(extent) <= max_count; }

  explicit FlatGoalCosts(Extent extent)
      : stride_(stride_for(extent)),
        records_(count_for(extent)),
        touched_(records_.size() / run / word_bits + 1) {}

  /// Clears the runs of records that were touched.
  void reset() {
    for (std::size_t word = 0; word < touched_.size(); ++word) {
      for (Word& bits = touched_[word]; bits != 0; bits &= bits - 1) {
        std::fill_n(&records_[(word * word_bits + std::countr_zero(bits)) * run], run, Record{});
      }
    }
  }

  Record& at(Cell cell) { return records_[index(cell)]; }
  /// This must be told of each cell whose record is changed.
  void touch(Cell cell) {
    const std::size_t bit = index(cell) / run;
    touched_[bit / word_bits] |= Word{1} << bit % word_bits;
  }
  /// The cell will be expanded later, and need the rows beside its own.
  void look_ahead(Cell cell) const {
    prefetch(records_.data(), index(cell) - stride_);
    prefetch(records_.data(), index(cell) + stride_);
  }

  /// Those of `moves` whose cells have an `rhs` above the bound for their slant. It takes no
  /// branch, where testing each neighbour in turn would often mispredict.
  std::uint32_t dearer(Cell cell, std::uint32_t moves, const std::array<Cost, 3>& bounds) {
    const Record* centre = &at(cell);
    std::uint32_t found = 0;
    for (unsigned move = Compass::moves; move-- > 0;) {
      const Cell step = Compass::step[move];
      const Cost bound = bounds[move < Compass::straight_moves ? 0 : 1];
      found += found + (bound < centre[step.y * stride_ + step.x].rhs ? 1 : 0);
    }
    return moves & found;
  }

  std::size_t bytes() const {
    return records_.size() * sizeof(Record) + touched_.size() * sizeof(Word);
  }

 private:
  using Word = std::uint64_t;
  static constexpr std::size_t word_bits = 64;
  static constexpr std::size_t run = 32;
  static constexpr std::size_t max_count = 1'250'000;
  static_assert(max_count * StepCosts::in(dimensions).dearest() < UINT32_MAX);

  /// There is a border all round. The stride spreads a column over all the cache's sets.
  static std::ptrdiff_t stride_for(Extent extent) { return ((extent.width + 9) / 8 | 1) * 8; }
  static std::size_t count_for(Extent extent) {
    return (stride_for(extent) * (extent.height + 2) / run + 1) * run;
  }
  std::size_t index(Cell cell) const { return (cell.y + 1L) * stride_ + cell.x + 1; }

  std::ptrdiff_t stride_;
  std::vector<Record> records_;
  /// A bit for each run of records.
  std::vector<Word> touched_;
};

/// The same for any world.
template <class Cost>
class PagedGoalCosts {
 public:
  using Record = GoalCost<Cost>;
  /// The formulas for three dimensions serve grids too, where z is 0.
  static constexpr int dimensions = 3;

  explicit PagedGoalCosts(Extent extent) : pages_(extent) {}

  void reset() { pages_.clear(); }

  Record& at(Cell cell) { return pages_.at(cell); }
  static void touch(Cell /*cell*/) {}
  static void look_ahead(Cell /*cell*/) {}

  static std::uint32_t dearer(Cell /*cell*/, std::uint32_t moves,
                              const std::array<Cost, 3>& /*bounds*/) {
    return moves;
  }

  std::size_t bytes() const { return pages_.bytes(); }

 private:
  CellPages<Record> pages_;
};

}  // namespace navbench::detail
