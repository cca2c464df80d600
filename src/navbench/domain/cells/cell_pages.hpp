// Records for the cells that a search touches, on a grid or among voxels.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "navbench/core/compiler.hpp"
#include "navbench/core/geometry.hpp"

namespace navbench::detail {

/// Each cell has `slots` records, which start as `Record{}` and never move.
template <class Record>
class CellPages {
 public:
  explicit CellPages(Extent extent, unsigned slots = 1)
      : side_bits_(extent.depth == 1 ? 4 : 3),
        page_size_(std::size_t{slots} << side_bits_ * (extent.depth == 1 ? 2 : 3)),
        slots_(slots),
        pages_across_{covering(extent.width), covering(extent.height), covering(extent.depth)},
        directory_(pages_across_.cells()) {}

  Record& at(Cell cell, unsigned slot = 0) {
    const std::size_t row = static_cast<std::size_t>(cell.z >> side_bits_) * pages_across_.height +
                            (cell.y >> side_bits_);
    const std::size_t place = row * pages_across_.width + (cell.x >> side_bits_);
    Record* page = directory_[place];
    if (page == nullptr) [[unlikely]]
      page = attach(place);
    const int rest = (1 << side_bits_) - 1;
    const unsigned within =
        ((cell.z & rest) << side_bits_ | (cell.y & rest)) << side_bits_ | (cell.x & rest);
    return page[within * slots_ + slot];
  }

  /// Forgets every record, in time proportional to the pages that were touched.
  void clear() {
    for (const std::size_t place : touched_) directory_[place] = nullptr;
    touched_.clear();
  }

  std::size_t bytes() const {
    return directory_.size() * sizeof(Record*) + pages_.size() * page_size_ * sizeof(Record);
  }

 private:
  int covering(int length) const { return ((length - 1) >> side_bits_) + 1; }

  NAVBENCH_NOINLINE Record* attach(std::size_t place) {
    if (touched_.size() == pages_.size()) pages_.emplace_back();
    std::vector<Record>& page = pages_[touched_.size()];
    page.assign(page_size_, Record{});
    touched_.push_back(place);
    return directory_[place] = page.data();
  }

  int side_bits_;
  std::size_t page_size_;
  unsigned slots_;
  Extent pages_across_;
  std::vector<Record*> directory_;
  std::vector<std::size_t> touched_;
  std::vector<std::vector<Record>> pages_;
};

}  // namespace navbench::detail
