// navbench convert: any map that can be read, as a plain .map or .3dmap, a DIMACS graph or a
// polygon mesh.
#include "navbench/formats/convert.hpp"

#include "activity.hpp"
#include "command.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "limits.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/support/output_file.hpp"

namespace navbench::cli {
namespace {

Flag endpoints_flag() {
  const std::vector<Flag> flags = rule_flags();
  Flag flag = *std::ranges::find(flags, "--endpoints", &Flag::name);
  flag.help = "A .mesh has whole coordinates at cells' centres (the default), or at their corners";
  return flag;
}

Exit convert(const Arguments& arguments) {
  const std::string out = *arguments.text("OUT");
  detail::check_writable(out);
  const Rules rules = read_rules(arguments);
  std::vector<std::string> given;
  for (const auto& rule : detail::rule_table()) {
    if (arguments.has(rule.flag())) given.push_back(rule.name);
  }
  const Activity converting("converting to " + out);
  const auto [map, files, remark, cautions] =
      convert_map(read_map(arguments, find_input(*arguments.text("IN")), rules.terrain), out, rules,
                  given, read_limits(arguments));
  detail::write_files(files);
  tell(fmt::format("wrote {}{} ({}{})", printable(out),
                   files.size() > 1 ? " and " + printable(files[1].name) : "", map->size(),
                   remark.empty() ? "" : "; " + remark));
  for (const std::string& caution : cautions) tell(caution);
  return Exit::ok;
}

}  // namespace

Command convert_command() {
  return {
      "convert", "Write any map or level as a clean .3dmap or .map, or as a graph or polygons",
      joined({{{"IN", "", "whatever --map takes, plain or as .gz or .zip", true},
               {"OUT", "", "the .3dmap, .map, .gr or .mesh to write", true},
               limits_flag(),
               endpoints_flag()},
              move_flags(),
              level_flags()}),
      "A .map keeps a grid's letters, and --costs only gives them a meaning. A .gr gets a vertex "
      "for\n"
      "each free cell and an arc for each legal move, with the cells in a .co beside it. A .mesh\n"
      "gets convex polygons that cover a grid's free cells.\n\n"
      "Examples:\n  navbench convert castle.vox castle.3dmap\n  navbench convert maze.map maze.gr\n"
      "  navbench convert maze.map maze.mesh",
      convert};
}

}  // namespace navbench::cli
