// What a body costs: following an edit against preparing afresh, and the jump point searches.
#include <fmt/format.h>

#include <algorithm>

#include "game_rules.hpp"
#include "navbench/algorithms/registry.hpp"
#include "navbench/core/random.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/load.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/world/passable.hpp"
#include "ratio_table.hpp"

namespace navbench::bench {
namespace {

using namespace detail;

/// Blocks some boxes of 8³, and then frees them all.
std::vector<Edit> seeded_edits(const World& world, bool on_walls) {
  constexpr int boxes = 100;
  const auto [width, height, depth] = world.extent();
  Random random(1);
  std::vector<Edit> edits;
  while (std::ssize(edits) < boxes) {
    const Cell low{random.between(0, width - 8), random.between(0, height - 8),
                   random.between(0, depth - 8)};
    if (on_walls && world.is_free(low + Cell{4, 4, 4}, {})) continue;
    edits.push_back({{low, low + Cell{7, 7, 7}}, true});
  }
  for (int i = 0; i < boxes; ++i) edits.push_back({edits[i].box, false});
  return edits;
}

/// The least of each time over the passes.
struct EditTimes {
  std::int64_t passable_ns = INT64_MAX;
  std::int64_t afresh_ns = INT64_MAX;
  /// The mean over all the edits, of which the first copies the planner's tables.
  std::int64_t edit_ns = INT64_MAX;
  bool is_right = true;

  void add_pass(World world, const Rules& rules, const std::vector<Edit>& edits) {
    const Choice astar = Registry().choose("astar");
    const Stopwatch closing;
    passable_world(world, rules);
    passable_ns = std::min(passable_ns, closing.elapsed_ns());

    const Stopwatch preparing;
    Engine engine(world, rules, astar);
    afresh_ns = std::min(afresh_ns, preparing.elapsed_ns());

    const Stopwatch editing;
    for (const Edit& edit : edits) {
      world = world.edited(edit.box, edit.blocked);
      engine.update(world, {&edit.box, 1});
    }
    edit_ns = std::min(edit_ns, editing.elapsed_ns() / std::ssize(edits));
    is_right &= engine.prepared()->passable->hash() == passable_world(world, rules).hash();
  }
};

bool print_edits(int repeat) {
  const World world = load_world(file_named("voxel", "A1.3dmap"));
  Table table{{{"astar on A1"},
               {"edits"},
               {"clearance alone", true},
               {"full set-up", true},
               {"mean edit", true},
               {"edit vs set-up", true}}};
  const auto took = [](std::int64_t ns) { return duration(static_cast<double>(ns)); };
  bool right = true;
  for (const auto& [name, rules] : {std::pair("radius 2", Rules{.radius = 2}),
                                    std::pair("footprint 3x3x3", Rules{.footprint{3, 3, 3}})}) {
    for (const bool on_walls : {false, true}) {
      const std::vector<Edit> edits = seeded_edits(world, on_walls);
      EditTimes best;
      for (int pass = 0; pass < repeat; ++pass) best.add_pass(world, rules, edits);
      right &= best.is_right;
      table.rows.push_back(
          {name, on_walls ? "on a wall" : "anywhere", took(best.passable_ns), took(best.afresh_ns),
           took(best.edit_ns),
           rounded(static_cast<double>(best.afresh_ns) / static_cast<double>(best.edit_ns)) + "×"});
    }
  }
  fmt::print("{}\n", to_markdown({table}));
  return right;
}

bool print_jumps(int repeat) {
  constexpr std::size_t queries = 50;
  const auto measure = [repeat](Workload workload) {
    Ratios ratios;
    for (const Rules& rules : {Rules{.moves = 4}, Rules{.radius = 1}, Rules{.footprint{2, 2}}}) {
      if (rules.has_body()) workload.scenario = workload.map->random_queries(rules, queries, 1);
      const Results results = compare(workload, {"jps", "astar"}, {.repeat = repeat}, rules);
      ratios.values.push_back(times_faster(results.runs[0], results.runs[1]));
      ratios.wrong_answers += describe_faults(results.runs).size();
    }
    return ratios;
  };
  return print_ratios({"jps vs astar, 4 moves", "with radius 1", "with footprint 2x2"},
                      sampled(grid_set, queries), measure);
}

}  // namespace

bool print_body_rules(int repeat) {
  const bool right = print_edits(repeat);
  return print_jumps(repeat) && right;
}

}  // namespace navbench::bench
