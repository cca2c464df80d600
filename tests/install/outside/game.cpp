// Uses what a game would: edits, towers and path tasks. Add to it, and change nothing.
#include <navbench/search.hpp>
#include <navbench/tasks.hpp>
#include <navbench/towers.hpp>

int main() {
  const navbench::World field = navbench::Grid(3, 2, "......");
  const navbench::Box door{{1, 0}, {1, 0}};

  navbench::Pathfinder finder(field, "islands");
  finder.block(door);
  if (finder.search({0, 0}, {2, 0}).cost != 4 || finder.world().version() != 1) return 1;

  navbench::Towers towers(finder.world(), {{0, 0}, {2, 0}});
  if (towers.place({1, 1}) != navbench::Placement::parts_route) return 2;
  if (towers.forbidden().size() != 5) return 3;

  navbench::PathTasks tasks(field, "astar", {}, {.workers = 1, .expansions_per_tick = 100});
  const navbench::PathTask task = tasks.submit({0, 0}, {2, 0});
  tasks.tick();
  if (task.wait().result.cost != 2) return 4;
  tasks.block(door);
  return task.needs_replanning() ? 0 : 5;
}
