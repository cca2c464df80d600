#include "navbench/validate/flood.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace navbench::detail {

Flood::Flood(Extent extent, std::function<bool(Cell)> is_open, bool joins_corners)
    : extent_(extent), is_open_(std::move(is_open)), reach_(joins_corners ? 1 : 0) {}

std::vector<Flood::Stretch>& Flood::row(int y, int z) {
  const auto [known, is_new] = rows_.try_emplace(std::int64_t{z} * extent_.height + y);
  std::vector<Stretch>& stretches = known->second;
  for (Cell at{0, y, z}; is_new && at.x < extent_.width; ++at.x) {
    if (!is_open_(at)) continue;
    if (stretches.empty() || stretches.back().last_x < at.x - 1) stretches.push_back({at, at.x});
    stretches.back().last_x = at.x;
  }
  return stretches;
}

Flood::Stretch& Flood::stretch_at(Cell cell) {
  return *std::ranges::lower_bound(row(cell.y, cell.z), cell.x, {}, &Stretch::last_x);
}

bool Flood::spread(Wave& wave) {
  const Stretch from = *wave.reached[wave.done++];
  for (int side = 0; side < 9; ++side) {
    const Cell offset{0, side % 3 - 1, side / 3 - 1};
    const Cell beside = from.first + offset;
    if (!extent_.contains(beside) || (reach_ == 0 && offset.y * offset.z != 0)) continue;
    std::vector<Stretch>& stretches = row(beside.y, beside.z);
    for (auto next = std::ranges::lower_bound(stretches, beside.x - reach_, {}, &Stretch::last_x);
         next != stretches.end() && next->first.x <= from.last_x + reach_; ++next) {
      if (next->island == wave.island) continue;
      if (next->island != 0) return true;
      next->island = wave.island;
      wave.reached.push_back(&*next);
    }
  }
  return false;
}

bool Flood::joins(Cell a, Cell b) {
  Stretch& first = stretch_at(a);
  Stretch& second = stretch_at(b);
  if (&first == &second) return true;
  if (first.island != 0 || second.island != 0) return first.island == second.island;
  first.island = ++islands_;
  second.island = ++islands_;
  std::array waves{Wave{first.island, {&first}}, Wave{second.island, {&second}}};
  const auto is_filled = [](const Wave& wave) { return wave.done == wave.reached.size(); };
  bool have_met = false;
  for (std::size_t turn = 0; !have_met && std::ranges::none_of(waves, is_filled); ++turn)
    have_met = spread(waves[turn % 2]);
  // Only whole islands stay marked.
  for (const Wave& wave : waves) {
    if (is_filled(wave) && !have_met) continue;
    for (Stretch* stretch : wave.reached) stretch->island = 0;
  }
  return have_met;
}

}  // namespace navbench::detail
