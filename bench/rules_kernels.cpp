// A* against Boost's under each kind of cost.
#include "game_rules.hpp"
#include "navbench/core/random.hpp"
#include "navbench/results/statistics.hpp"
#include "ratio_table.hpp"

namespace navbench::bench {
namespace {

/// Under these rules Boost is slow.
constexpr std::size_t sample = 20;

void add_ratio(Ratios& ratios, const detail::Workload& workload, const Rules& rules, int repeat) {
  const Results results = compare(workload, {"astar", "boost-astar"}, {.repeat = repeat}, rules);
  ratios.values.push_back(times_faster(results.runs[0], results.runs[1]));
  ratios.wrong_answers += detail::count_wrong(results);
}

/// Each is on a seeded free cell.
Rules five_obstacles(const World& world) {
  Rules rules;
  for (const ScenarioQuery& drawn : detail::Map(world)->random_queries({}, 5, 1).queries)
    rules.obstacles.push_back({centre_of(drawn.query.start), 3});
  return rules;
}

Rules one_over_all(Extent map) {
  const Position centre = centre_of({map.width / 2, map.height / 2, map.depth / 2});
  return {.obstacles = {{centre, distance({}, centre)}}};
}

template <class Factor>
Rules with_array(Extent map, Factor factor) {
  std::vector<double> factors;
  factors.reserve(map.cells());
  detail::for_each_cell({{}, {map.width - 1, map.height - 1, map.depth - 1}},
                        [&](Cell cell) { factors.push_back(factor(cell)); });
  return {.cost_array = CostArray(map, std::move(factors))};
}

Ratios on_grid(detail::Workload workload, int repeat) {
  const Extent map = workload.world().extent();
  Ratios ratios;
  add_ratio(ratios, workload, {.turn_cost = 2}, repeat);
  add_ratio(ratios, workload, five_obstacles(workload.world()), repeat);
  add_ratio(ratios, workload, one_over_all(map), repeat);

  const Terrain uneven = Terrain::parse("1=1.0471,2=1.9319,3=3.1416,4=3.8729,5=4.6692");
  const World patches = with_patches(*workload.world().grid());
  add_ratio(ratios, workload,
            with_array(map, [&](Cell cell) { return uneven.factor(patches.letter(cell)); }),
            repeat);
  Random random(1);
  add_ratio(ratios, workload, with_array(map, [&](Cell) { return 1 + 4 * random.fraction(); }),
            repeat);
  workload.map = patches;
  add_ratio(ratios, workload, {.terrain = uneven}, repeat);
  return ratios;
}

bool print_among_voxels(const std::string& title, const MapSet& set, int repeat,
                        Rules (*rules_on)(const World&)) {
  return print_ratios({title}, set, [=](const detail::Workload& workload) {
    Ratios ratios;
    add_ratio(ratios, workload, rules_on(workload.world()), repeat);
    return ratios;
  });
}

}  // namespace

bool print_kernels_rules(int repeat) {
  bool right = print_ratios({"turn cost", "five obstacles", "huge obstacle", "patchy array",
                             "noisy array", "uneven terrain"},
                            sampled(grid_set, sample),
                            [=](const auto& workload) { return on_grid(workload, repeat); });
  MapSet voxels = sampled(voxel_set, sample);
  right &= print_among_voxels("five obstacles, in voxels", voxels, repeat, five_obstacles);
  // On A1, Boost needs more memory for a turn cost than most machines have.
  std::erase(voxels.maps, "A1");
  right &= print_among_voxels("turn cost, in voxels", voxels, repeat,
                              [](const World&) { return Rules{.turn_cost = 2}; });
  return right;
}

}  // namespace navbench::bench
