// Where D* Lite keeps each cell's cost to the goal: in one array on a grid of modest size, and
// elsewhere in pages for the cells that it touches.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstdint>
#include <memory>
#include <vector>

#include "navbench/core/compiler.hpp"
#include "navbench/core/prefetch.hpp"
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

/// A search mostly waits for its records, so they may be `Stored` in fewer bits than a `Cost`.
template <class Cost, class Stored>
class FlatGoalCosts {
 public:
  using Record = GoalCost<Stored>;
  static constexpr int dimensions = 2;

  static bool suits(Extent extent) { return count_for(extent) <= max_count; }

  FlatGoalCosts(Extent extent, const Moves& /*moves*/)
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
  static std::ptrdiff_t stride_for(Extent extent) {
    return std::ptrdiff_t{(extent.width + 9) / 8 | 1} * 8;
  }
  static std::size_t count_for(Extent extent) {
    return (stride_for(extent) * (extent.height + 2) / run + 1) * run;
  }
  std::size_t index(Cell cell) const { return (cell.y + std::int64_t{1}) * stride_ + cell.x + 1; }

  std::ptrdiff_t stride_;
  std::vector<Record> records_;
  /// A bit for each run of records.
  std::vector<Word> touched_;
};

/// The same for any world. Unlike `CellPages`, it can read all round a cell with no branch and no
/// new page, since the tiles that were never touched share one.
template <class Cost>
class PagedGoalCosts {
 public:
  using Record = GoalCost<Cost>;
  /// The formulas for three dimensions serve grids too, where z is 0.
  static constexpr int dimensions = 3;

  PagedGoalCosts(Extent extent, const Moves& moves) : is_deep_(extent.depth > 1) {
    const std::array lengths{extent.width, extent.height, extent.depth};
    const auto sides = is_deep_ ? std::array{8, 8, 8} : std::array{32, 16, 1};
    std::size_t tiles = 1;
    std::size_t within = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (int i = -1; i <= lengths[axis]; ++i) {
        const int on_map = std::clamp(i, 0, lengths[axis] - 1);
        terms_[axis].push_back(on_map / sides[axis] * tiles * volume +
                               on_map % sides[axis] * within);
      }
      tiles *= (lengths[axis] - 1) / sides[axis] + 1;
      within *= sides[axis];
    }
    directory_.assign(tiles, untouched_.get());
    for (unsigned move = 0; move < moves.count(); ++move) {
      const Cell by = moves.offset(move);
      auto& layer = moves_in_layer_[by.z + 1];
      for (unsigned cells = 0; cells < layer.size(); ++cells) {
        if ((cells & neighbour_bit({by.x, by.y, -1})) != 0) layer[cells] |= 1U << move;
      }
    }
  }

  void reset() {
    for (const std::size_t tile : touched_) directory_[tile] = untouched_.get();
    touched_.clear();
  }

  Record& at(Cell cell) {
    const std::size_t index = terms_[0][cell.x + 1] + terms_[1][cell.y + 1] + terms_[2][cell.z + 1];
    if (directory_[index / volume] == untouched_.get()) [[unlikely]]
      attach(index / volume);
    return record(index);
  }
  static void touch(Cell /*cell*/) {}
  static void look_ahead(Cell /*cell*/) {}

  std::uint32_t dearer(Cell cell, std::uint32_t moves, const std::array<Cost, 3>& bounds) {
    std::uint32_t found = dearer_in_layer<0>(cell, bounds);
    if (is_deep_) found |= dearer_in_layer<-1>(cell, bounds) | dearer_in_layer<1>(cell, bounds);
    return moves & found;
  }

  std::size_t bytes() const {
    return directory_.size() * sizeof(Page*) + (pages_.size() + 1) * sizeof(Page);
  }

 private:
  static constexpr std::size_t volume = 512;
  using Page = std::array<Record, volume>;

  Record& record(std::size_t index) { return (*directory_[index / volume])[index % volume]; }

  template <int z>
  std::uint32_t dearer_in_layer(Cell cell, const std::array<Cost, 3>& bounds) {
    unsigned cells = 0;
    for (int y = 1; y >= -1; --y) {
      const std::size_t row = terms_[2][cell.z + z + 1] + terms_[1][cell.y + y + 1];
      for (int x = 1; x >= -1; --x) {
        const Cost bound = bounds[std::max(x * x + y * y + z * z - 1, 0)];
        cells += cells + (bound < record(row + terms_[0][cell.x + x + 1]).rhs ? 1 : 0);
      }
    }
    return moves_in_layer_[z + 1][cells];
  }

  NAVBENCH_NOINLINE void attach(std::size_t tile) {
    if (touched_.size() == pages_.size()) pages_.push_back(std::make_unique<Page>());
    Page* page = pages_[touched_.size()].get();
    page->fill({});
    touched_.push_back(tile);
    directory_[tile] = page;
  }

  bool is_deep_;
  /// For each axis, from the coordinate -1 on. A cell's three add up to the number of its tile
  /// times `volume`, plus its place there.
  std::array<std::vector<std::size_t>, 3> terms_;
  /// By a layer of a Neighbourhood, and its nine bits: the moves to those cells.
  std::array<std::array<std::uint32_t, 512>, 3> moves_in_layer_{};
  std::unique_ptr<Page> untouched_ = std::make_unique<Page>();
  std::vector<Page*> directory_;
  std::vector<std::size_t> touched_;
  std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace navbench::detail
