// `navbench towers`: may I build here?
#include <algorithm>

#include "activity.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "navbench/core/random.hpp"
#include "navbench/towers/benchmark/report.hpp"
#include "output.hpp"
#include "tower_flags.hpp"

namespace navbench::cli {
namespace {

std::vector<std::string> read_methods(const Arguments& arguments) {
  std::vector<std::string> known = detail::tower_methods();
  std::vector<std::string> methods;
  for (const std::string& list : arguments.all("--method")) {
    for (const std::string_view part : split(list, ',')) {
      if (trimmed(part) == "all") return known;
      if (!std::ranges::count(known, methods.emplace_back(trimmed(part)))) {
        throw InputError(unknown_name("method", methods.back(), known));
      }
    }
  }
  return methods.empty() ? std::vector{known.front()} : methods;
}

void add_random_places(detail::TowerTrial& trial, const Arguments& arguments, Extent map) {
  const Limits limits = read_limits(arguments);
  const std::size_t count = arguments.number<std::size_t>("--random", 1).value_or(0);
  if (count > limits.queries) {
    throw InputError(fmt::format("{} random towers are more than {}", count,
                                 detail::limit_and_remedy(limits, &Limits::queries, count)));
  }
  Random random(arguments.number<std::uint64_t>("--seed").value_or(1));
  for (std::size_t i = 0; i < count; ++i) {
    trial.places.push_back({random.between(0, std::max(map.width - trial.size.width, 0)),
                            random.between(0, std::max(map.height - trial.size.height, 0))});
  }
}

void warn_if_slow(const detail::TowerTrial& trial, const std::vector<std::string>& methods,
                  Extent map) {
  constexpr double many_steps = 2e9;
  const auto cells = static_cast<double>(map.cells());
  const double checks = static_cast<double>(trial.places.size()) + (trial.all ? cells : 0);
  if (checks * cells < many_steps || methods == std::vector{detail::tower_methods().front()})
    return;
  tell("each method but incremental may search the whole map for each position: this will be slow");
}

Exit check_towers(const Arguments& arguments) {
  detail::TowerTrial trial = read_towers(arguments, "--size");
  trial.all = arguments.has("--all");
  for (const std::string& at : arguments.all("--remove"))
    trial.removals.push_back(parse_cell(at, 2));
  if (!trial.all && trial.places.empty() && !arguments.has("--random")) {
    throw InputError("say where to build, with --place X,Y or --random N, or ask for --all");
  }
  const auto methods = read_methods(arguments);
  const Rules rules = read_rules(arguments);
  const Output output(arguments);
  const auto file = find_input(*arguments.text("--map"));
  const World world = read_map(arguments, file, rules.terrain)->cells("towers");
  add_random_places(trial, arguments, world.extent());
  warn_if_slow(trial, methods, world.extent());

  const auto record = busy_with("checking towers", [&] {
    return detail::compare_tower_methods(world, file.filename().string(), rules, trial, methods,
                                         Activity::advance);
  });
  output.write([&record](detail::Format format) { return detail::render(record, format); });
  Exit exit = Exit::ok;
  for (const auto& method : record.methods) {
    if (method.disagreement.empty()) continue;
    tell(
        fmt::format("{} disagrees with {}: {}", method.name, methods.front(), method.disagreement));
    exit = Exit::check_failed;
  }
  return exit;
}

}  // namespace

std::vector<Flag> tower_flags(const std::string& size_flag) {
  return {
      {"--waypoint", "X,Y", "A point of the route that towers must leave open: give two or more",
       /*required=*/false, /*repeatable=*/true},
      {size_flag, "WxH", "The size of a tower (default: 1x1)"},
      {"--place", "X,Y", "Try a tower with its top left here. An accepted one stays",
       /*required=*/false, /*repeatable=*/true}};
}

detail::TowerTrial read_towers(const Arguments& arguments, const std::string& size_flag) {
  const auto cells = [&](const std::string& flag) {
    std::vector<Cell> list;
    for (const std::string& typed : arguments.all(flag)) list.push_back(parse_cell(typed, 2));
    return list;
  };
  if (arguments.all("--waypoint").size() < 2) {
    throw InputError("a route needs at least two waypoints: give --waypoint X,Y for each");
  }
  return {cells("--waypoint"), arguments.size(size_flag, 2).value_or(Extent{1, 1}),
          cells("--place")};
}

Command towers_command() {
  return {"towers", "Show where towers can be built without blocking the path",
          joined({{map_flag()},
                  tower_flags("--size"),
                  {{"--random", "N", "Then try N towers at random positions"},
                   {"--seed", "K", "The seed for those (default: 1)"},
                   {"--remove", "X,Y",
                    "Then take away the tower that covers this cell, as when it is sold",
                    /*required=*/false, /*repeatable=*/true},
                   {"--all", "", "Then list every position where one more tower is forbidden"},
                   {"--method", "A,B,...",
                    "Compare incremental (the default), astar, flood and boost, or all",
                    /*required=*/false, /*repeatable=*/true}},
                  move_flags(),
                  level_flags(),
                  {limits_flag()},
                  Output::flags()}),
          "Examples:\n"
          "  navbench towers --map maze.map --waypoint 1,1 --waypoint 253,253 --size 3x3 --all\n"
          "  navbench towers --map maze.map --waypoint 1,1 --waypoint 253,253 --random 1000 "
          "--method all",
          check_towers};
}

}  // namespace navbench::cli
