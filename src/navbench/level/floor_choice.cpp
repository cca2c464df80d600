#include "navbench/level/floor_choice.hpp"

#include <map>
#include <set>
#include <string>

#include "navbench/core/boxes.hpp"
#include "navbench/core/terrain.hpp"

namespace navbench::detail {
namespace {

/// There is at least one.
float commonest(std::span<const float> heights) {
  std::map<float, std::size_t> counts;
  auto last = counts.end();
  for (const float height : heights) {
    if (last == counts.end() || last->first != height) last = counts.try_emplace(height).first;
    ++last->second;
  }
  return std::ranges::max_element(counts, {}, [](const auto& pair) { return pair.second; })->first;
}

void drop_floors_outside(Floors& floors, Heights heights) {
  std::uint32_t count = 0;
  for (std::size_t cell = 0; cell + 1 < floors.first.size(); ++cell) {
    for (auto i = std::exchange(floors.first[cell], count); i < floors.first[cell + 1]; ++i) {
      if (is_within(floors.all[i], heights)) floors.all[count++] = floors.all[i];
    }
  }
  floors.first.back() = count;
  floors.all.resize(count);
}

/// A storey must begin between any two floors of one cell. Going up, each begins as late as it may,
/// which gives the fewest. It then moves down as far as is harmless, up to a step, so that an
/// uneven floor stays in one.
std::vector<Storey> empty_storeys(const Floors& floors) {
  std::set<std::pair<float, float>> tops_and_tops_below;
  for_each_cell(box_of(floors.extent), [&](Cell cell) {
    const auto column = floors.at(cell);
    for (std::size_t i = 1; i < column.size(); ++i)
      tops_and_tops_below.insert({column[i].high, column[i - 1].high});
  });
  std::vector<Storey> storeys(1);
  float latest = -INFINITY;
  for (const auto& [top, below] : tops_and_tops_below) {
    if (below >= latest) {
      latest = top;
      storeys.push_back({.from = top - static_cast<float>(floors.agent.step)});
    }
    storeys.back().from = std::max(storeys.back().from, std::nextafter(below, top));
  }
  return storeys;
}

}  // namespace

Choices choose_floors(Floors& floors, const Level& level, Heights heights) {
  const Grounds grounds(floors, level, heights);
  floors.chosen.assign(floors.extent.cells(), Floors::none);
  Choices choices;
  std::uint32_t heaviest = 0;
  std::vector<float> tops;
  for (std::size_t cell = 0; cell < floors.chosen.size(); ++cell) {
    std::uint32_t& best = floors.chosen[cell];
    int candidates = 0;
    std::uint32_t weight = 1;
    for (std::uint32_t floor = floors.first[cell]; floor < floors.first[cell + 1]; ++floor) {
      candidates += is_within(floors.all[floor], heights) ? 1 : 0;
      if (grounds.weight_of(floors.all[floor]) < weight) continue;
      best = floor;
      weight = grounds.weight_of(floors.all[floor]);
    }
    if (candidates < 2 || best == Floors::none) continue;
    ++choices.cells;
    if (weight > heaviest) tops.clear();
    heaviest = std::max(heaviest, weight);
    if (weight == heaviest) tops.push_back(floors.all[best].high);
  }
  if (!tops.empty()) choices.usual_height = commonest(tops);
  return choices;
}

Grid walkable_grid(const Floors& floors) {
  std::string letters;
  letters.reserve(floors.extent.cells());
  for_each_cell(box_of(floors.extent), [&](Cell cell) {
    letters += floors.is_free_on_grid(cell) ? Terrain::open_letter : Terrain::wall_letter;
  });
  return {floors.extent.width, floors.extent.height, letters};
}

void keep_all_floors(Floors& floors, Heights heights) {
  drop_floors_outside(floors, heights);
  if (floors.all.empty()) return;
  floors.storeys = empty_storeys(floors);
  std::vector<std::vector<float>> tops(floors.storeys.size());
  for (const Floor& floor : floors.all) tops[floors.storey_at(floor.high)].push_back(floor.high);
  for (std::size_t i = 0; i < tops.size(); ++i) {
    const auto [lowest, highest] = std::ranges::minmax(tops[i]);
    floors.storeys[i] = {floors.storeys[i].from, lowest, highest, commonest(tops[i]),
                         tops[i].size()};
  }
}

}  // namespace navbench::detail
