// navbench convert: any map that can be read, as a plain .map or .3dmap, or as a DIMACS graph.
#include <bit>

#include "command.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "limits.hpp"
#include "navbench/domain/cells/cells_as_graph.hpp"
#include "navbench/formats/dimacs/dimacs.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/support/output_file.hpp"
#include "navbench/world/bit_rows.hpp"

namespace navbench::cli {
namespace {

using detail::Map;
using detail::WorldKind;

/// The graph, and what to say of its weights.
std::pair<Map, std::string> as_graph(const World& world, const Rules& rules, const Limits& limits) {
  std::uint64_t cells = 0;
  const detail::BitRows free(world, rules.terrain);
  for (const auto word : free.words()) cells += std::popcount(word);
  detail::check_graph_size(std::max<std::uint64_t>(cells, 1), cells * rules.moves, limits);
  auto [graph, scale] = detail::cells_as_graph(world, rules);
  return {std::move(graph),
          scale == 1 ? "a weight is a move's cost"
                     : fmt::format("a weight is a move's cost times {}, rounded", scale)};
}

Exit convert(const Arguments& arguments) {
  const std::string out = *arguments.text("OUT");
  detail::check_writable(out);
  const Rules typed_rules = read_rules(arguments);
  Map map = read_map(arguments, find_input(*arguments.text("IN")), typed_rules.terrain);
  const Rules rules = map->resolved(typed_rules);
  std::string weights;
  if (map->graph() == nullptr && detail::extension_of(out) == map_extension(WorldKind::graph)) {
    std::tie(map, weights) = as_graph(map->cells(), rules, read_limits(arguments));
  }
  for (const Flag& flag : without(move_flags(), "--costs")) {
    if (arguments.has(flag.name) && weights.empty())
      throw InputError(flag.name + " is only for writing cells as a graph, in a .gr file");
  }
  detail::check_map_extension(out, map->kind());
  auto files = detail::format_map_files(map, out);
  if (!weights.empty()) files.front().bytes.insert(0, "c Made from cells: " + weights + "\n");
  detail::write_files(files);
  const auto scenario = detail::scenario_path(out, map->kind());
  if (std::error_code ignored; map->graph() != nullptr && exists(scenario, ignored))
    tell(printable(scenario.string()) + " is left as it was, and may not fit the new graph");
  tell(fmt::format("wrote {}{} ({}{})", printable(out),
                   files.size() > 1 ? " and " + printable(files[1].name) : "", map->size(),
                   weights.empty() ? "" : "; " + weights));
  return Exit::ok;
}

}  // namespace

Command convert_command() {
  return {
      "convert", "Write any map or level as a clean .3dmap or .map, or as a graph",
      joined({{{"IN", "", "whatever --map takes, plain or as .gz or .zip", true},
               {"OUT", "", "the .3dmap, .map or .gr to write", true},
               limits_flag()},
              move_flags(),
              level_flags()}),
      "A .map keeps a grid's letters, and --costs only gives them a meaning. A .gr gets a vertex "
      "for\n"
      "each free cell and an arc for each legal move, with the cells in a .co beside it.\n\n"
      "Examples:\n  navbench convert castle.vox castle.3dmap\n  navbench convert maze.map maze.gr",
      convert};
}

}  // namespace navbench::cli
