// `navbench info`: what a map holds.
#include "inputs.hpp"
#include "levels.hpp"
#include "navbench/report/graph_info.hpp"
#include "navbench/report/map_info.hpp"
#include "output.hpp"

namespace navbench::cli {
namespace {

Exit describe_map(const Arguments& arguments) {
  if (arguments.has("MAP") == arguments.has("--map")) {
    throw InputError("name one map, as in: navbench info maze.map");
  }
  const Rules rules = read_rules(arguments);
  const Output output(arguments);
  const auto file = find_input(*arguments.text(arguments.has("MAP") ? "MAP" : "--map"));
  const detail::Map map = read_map(arguments, file, rules.terrain);
  if (const detail::WeightedGraph* graph = map->graph()) {
    map->resolved(rules);
    output.write([&](detail::Format format) {
      return render_graph_info(*graph, file.filename().string(), format);
    });
    return Exit::ok;
  }
  const auto info = detail::survey(map->cells(), file.filename().string(), rules);
  output.write([&info](detail::Format format) { return detail::render(info, format); });
  return Exit::ok;
}

}  // namespace

Command info_command() {
  return {"info", "Show a map's size, free cells, islands and terrain, its octree, or its arcs",
          joined({{{"MAP", "", map_flag().help}, {"--map", "FILE", "The same as MAP"}},
                  move_flags(),
                  level_flags(),
                  {limits_flag()},
                  Output::flags()}),
          "Example:\n  navbench info maze.map", describe_map};
}

}  // namespace navbench::cli
