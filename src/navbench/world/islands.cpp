#include "navbench/world/islands.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace navbench::detail {

Islands::Islands(const BitRows& free, bool cut_corners)
    : extent_(free.extent()), reach_(cut_corners ? 1 : 0) {
  find_runs(free);
  labels_.resize(runs_.size());
  std::iota(labels_.begin(), labels_.end(), 0);
  const int reach = reach_;
  std::size_t row = 0;
  for (int z = 0; z < extent_.depth; ++z) {
    for (int y = 0; y < extent_.height; ++y, ++row) {
      if (y > 0) join_rows(row, row - 1, reach);
      if (z == 0) continue;
      for (int near = std::max(y - reach, 0); near <= std::min(y + reach, extent_.height - 1);
           ++near) {
        join_rows(row, row - extent_.height - y + near, reach);
      }
    }
  }
  for (Id run = 0; run < labels_.size(); ++run) {
    labels_[run] = labels_[run] == run ? static_cast<Id>(count_++) : labels_[labels_[run]];
  }
}

void Islands::find_runs(const BitRows& free) {
  first_run_.push_back(0);
  for (int z = 0; z < extent_.depth; ++z) {
    for (int y = 0; y < extent_.height; ++y) {
      BitRows::Word carry = 0;
      int x = 0;
      bool inside = false;
      for (const BitRows::Word word : free.row(y, z)) {
        for (auto edges = word ^ (word << 1 | carry); edges != 0; edges &= edges - 1) {
          const int at = x + std::countr_zero(edges);
          if (inside)
            runs_.back().end = at;
          else
            runs_.push_back({at, at});
          inside = !inside;
        }
        carry = word >> 63;
        x += BitRows::word_bits;
      }
      first_run_.push_back(static_cast<Id>(runs_.size()));
    }
  }
}

void Islands::join_rows(std::size_t row, std::size_t earlier_row, int reach) {
  Id a = first_run_[row];
  Id b = first_run_[earlier_row];
  while (a < first_run_[row + 1] && b < first_run_[earlier_row + 1]) {
    if (runs_[a].begin < runs_[b].end + reach && runs_[b].begin < runs_[a].end + reach) {
      const Id x = find_root(a);
      const Id y = find_root(b);
      labels_[std::max(x, y)] = std::min(x, y);
    }
    if (runs_[a].end < runs_[b].end)
      ++a;
    else
      ++b;
  }
}

Islands::Id Islands::find_root(Id run) {
  while (labels_[run] != run) run = labels_[run] = labels_[labels_[run]];
  return run;
}

std::optional<Islands::Id> Islands::id(Cell cell) const {
  if (!extent_.contains(cell)) return std::nullopt;
  const std::size_t row = static_cast<std::size_t>(cell.z) * extent_.height + cell.y;
  const auto last = runs_.begin() + first_run_[row + 1];
  const auto run =
      std::ranges::upper_bound(runs_.begin() + first_run_[row], last, cell.x, {}, &Run::end);
  if (run == last || run->begin > cell.x) return std::nullopt;
  return labels_[run - runs_.begin()];
}

std::vector<std::uint64_t> Islands::sizes() const {
  std::vector<std::uint64_t> sizes(count_);
  for (std::size_t run = 0; run < runs_.size(); ++run)
    sizes[labels_[run]] += runs_[run].end - runs_[run].begin;
  return sizes;
}

std::optional<Cell> Islands::cell_of_largest() const {
  if (count_ == 0) return std::nullopt;
  const auto cells = sizes();
  const auto largest = static_cast<Id>(std::ranges::max_element(cells) - cells.begin());
  const auto run = static_cast<Id>(std::ranges::find(labels_, largest) - labels_.begin());
  const auto row = std::ranges::upper_bound(first_run_, run) - first_run_.begin() - 1;
  return Cell{runs_[run].begin, static_cast<int>(row % extent_.height),
              static_cast<int>(row / extent_.height)};
}

std::size_t Islands::bytes() const {
  return runs_.size() * sizeof(Run) + (first_run_.size() + labels_.size()) * sizeof(Id);
}

}  // namespace navbench::detail
