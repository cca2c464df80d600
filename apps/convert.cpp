// navbench convert: any map that can be read, as a plain .map or .3dmap.
#include "command.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "limits.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/support/output_file.hpp"

namespace navbench::cli {
namespace {

Exit convert(const Arguments& arguments) {
  const std::string out = *arguments.text("OUT");
  detail::check_writable(out);
  const World world = read_map(arguments, find_input(*arguments.text("IN")),
                               Terrain::parse(arguments.text("--costs").value_or("")));
  detail::check_map_extension(out, detail::Map(world)->kind());
  const std::string text = detail::format_map(world);
  detail::write_file(out, text);
  tell(fmt::format("wrote {} ({})", printable(out), to_string(world.extent(), world.dimensions())));
  return Exit::ok;
}

}  // namespace

Command convert_command() {
  return {"convert", "Write any map or level as a clean .3dmap or .map",
          joined({{{"IN", "", "whatever --map takes, plain or as .gz or .zip", true},
                   {"OUT", "", "the .3dmap or .map to write", true},
                   {"--costs", "LIST",
                    "meanings for a grid's own letters, such as \"E=1\"; the letters are kept"},
                   limits_flag()},
                  level_flags()}),
          "Example: navbench convert castle.vox castle.3dmap", convert};
}

}  // namespace navbench::cli
