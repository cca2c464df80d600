// `navbench info`: what a map holds.
#include "activity.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "navbench/report/floor_info.hpp"
#include "navbench/report/graph_info.hpp"
#include "navbench/report/map_info.hpp"
#include "navbench/report/polygon_info.hpp"
#include "output.hpp"

namespace navbench::cli {
namespace {

Exit describe_map(const Arguments& arguments) {
  const Rules rules = read_rules(arguments);
  const Output output(arguments);
  const auto file = find_input(*arguments.text("--map"));
  const detail::LoadedMap loaded = read_map_in_full(arguments, file, rules.terrain);
  const detail::Map& map = loaded.map;
  const std::string name = file.filename().string();
  if (!map->has_cells()) {
    const Rules resolved = map->resolved(rules);
    output.write([&](detail::Format format) {
      if (map->floors()) return render_floor_info(map, name, resolved, format);
      return map->graph() ? render_graph_info(*map->graph(), name, format)
                          : render_polygon_info(map, name, format);
    });
    return Exit::ok;
  }
  auto info = busy_with("surveying " + name,
                        [&] { return detail::survey(map->cells(), name, map->resolved(rules)); });
  info.unknown_cells = loaded.unknown_cells;
  output.write([&info](detail::Format format) { return detail::render(info, format); });
  return Exit::ok;
}

}  // namespace

Command info_command() {
  return {"info", "Show a map's size, free cells and islands, its terrain, floors, arcs or faces",
          joined({{map_flag()}, move_flags(), level_flags(), {limits_flag()}, Output::flags()}),
          "Example:\n  navbench info maze.map", describe_map};
}

}  // namespace navbench::cli
