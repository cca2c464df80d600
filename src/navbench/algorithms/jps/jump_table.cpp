#include "navbench/algorithms/jps/jump_table.hpp"

#include <algorithm>
#include <utility>

namespace navbench::detail {

JumpTable::JumpTable(const JumpGrid& grid, const ProgressCallback& on_progress) {
  const std::size_t max_bytes = max_bytes_a_cell * grid.extent().cells();
  std::vector<Jump> scratch(grid.max_jumps());
  for (Number from = 0; from < grid.count(); ++from) {
    if (from % 4096 == 0) on_progress(static_cast<double>(from) / grid.count());
    if (add(grid, from, scratch.data()) && bytes() <= max_bytes) continue;
    longest_diagonals_.resize(from);
    first_entries_.resize(std::size_t{from} * Compass::straight_moves + 1);
    entries_.resize(first_entries_.back());
    break;
  }
  first_entries_.shrink_to_fit();
  entries_.shrink_to_fit();
}

/// False if a jump is too long for an Entry.
bool JumpTable::add(const JumpGrid& grid, Number from, Jump* scratch) {
  const Cell here = grid.cell(from);
  int longest = 0;
  for (unsigned move = 0; move < Compass::straight_moves; ++move) {
    const JumpGrid::Scan scan = grid.scan(here.x, here.y, grid.quadrants(from, move), scratch);
    longest = std::max(longest, scan.longest_diagonal);
    for (const Jump& jump : std::span(scratch, scan.end)) {
      const Cell to{jump.x, jump.y};
      const Cell offset = to - here;
      if (!std::in_range<std::int16_t>(offset.x) || !std::in_range<std::int16_t>(offset.y))
        return false;
      entries_.push_back({grid.number(to), jump.last_move, static_cast<std::int16_t>(offset.x),
                          static_cast<std::int16_t>(offset.y)});
    }
    first_entries_.push_back(static_cast<std::uint32_t>(entries_.size()));
  }
  longest_diagonals_.push_back(static_cast<std::uint16_t>(longest));
  return true;
}

std::size_t JumpTable::bytes() const {
  return first_entries_.size() * sizeof(std::uint32_t) + entries_.size() * sizeof(Entry) +
         longest_diagonals_.size() * sizeof(std::uint16_t);
}

}  // namespace navbench::detail
