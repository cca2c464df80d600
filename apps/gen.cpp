// navbench gen: a map from a seed, with a scenario beside it.
#include <algorithm>

#include "activity.hpp"
#include "command.hpp"
#include "console.hpp"
#include "navbench/experiment/queries/generated_scenario.hpp"
#include "navbench/formats/dimacs/dimacs.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/formats/meshes/mesh_file.hpp"
#include "navbench/level/generate.hpp"
#include "navbench/support/output_file.hpp"
#include "navbench/world/generate.hpp"

namespace navbench::cli {
namespace {

namespace fs = std::filesystem;
using namespace detail;

constexpr std::size_t max_queries = 10'000'000;

/// A kind that is a mesh, and has no Generator.
struct MeshKind {
  const char* name;
  const char* summary;
  const char* usual_file;
  Extent default_size;
  Mesh (*generate)(Extent, std::uint64_t);

  bool has_storeys() const { return default_size.depth > 1; }
};

constexpr std::array<MeshKind, 2> mesh_kinds{
    {{"level", "a mesh of walled yards, in metres, as OBJ, glTF, STL, PLY or FBX", "level.obj",
      default_level_size, generate_level},
     {"storeys", "a mesh of a building with stairs; the depth is its number of storeys",
      "building.obj", default_storeys_size, generate_storeys}}};

/// One flag for each knob's name. Kinds that share a name share its meaning.
std::vector<Flag> knob_flags() {
  std::vector<Flag> flags;
  for (const Generator& generator : generators()) {
    for (const Knob& knob : generator.knobs) {
      if (std::ranges::count(flags, "--" + knob.name, &Flag::name) > 0) continue;
      flags.push_back({"--" + knob.name, knob.is_length ? "N" : "0..1", knob.help});
    }
  }
  return flags;
}

Recipe recipe_of(const Arguments& arguments, const Generator& generator) {
  const Extent size =
      arguments.size("--size", generator.dimensions()).value_or(generator.default_size);
  Recipe recipe{{arguments.number("--width", 1).value_or(size.width),
                 arguments.number("--height", 1).value_or(size.height),
                 arguments.number("--depth", 1).value_or(size.depth)},
                arguments.number<std::uint64_t>("--seed").value_or(Recipe::default_seed)};
  for (const Flag& flag : knob_flags()) {
    if (const auto value = arguments.number<double>(flag.name)) {
      recipe.knobs[flag.name.substr(2)] = *value;
    }
  }
  return recipe;
}

/// A name that the user did not choose must not cost them a file. The first of `usual` is the name.
fs::path output_path(const Arguments& arguments, const std::vector<fs::path>& usual) {
  if (const auto typed = arguments.text("--out")) return *typed;
  for (const fs::path& path : usual) {
    if (std::error_code error; exists(path, error)) {
      throw InputError(path.string(),
                       fmt::format("the file exists: choose another name with --out, "
                                   "or replace it with --out {}",
                                   usual.front().string()));
    }
  }
  return usual.front();
}

/// A level is a mesh, with no cells, and so with no scenario.
Exit gen_level(const Arguments& arguments, const MeshKind& kind) {
  for (const Flag& flag : joined({knob_flags(), {{"--queries", "", ""}}})) {
    if (arguments.has(flag.name)) throw InputError("a level takes no " + flag.name);
  }
  const Recipe recipe =
      recipe_of(arguments, {kind.name,
                            "",
                            kind.has_storeys() ? WorldKind::voxels : WorldKind::grid,
                            kind.default_size,
                            {},
                            nullptr});
  const fs::path path = output_path(arguments, {kind.usual_file});
  const Activity generating("generating " + path.filename().string());
  const Mesh mesh = kind.generate(recipe.size, recipe.seed);
  write_files(format_mesh(mesh, path));
  tell(fmt::format("wrote {} ({} triangles, seed {})", printable(path.string()),
                   mesh.triangles.size(), recipe.seed));
  return Exit::ok;
}

Exit gen(const Arguments& arguments) {
  for (const MeshKind& kind : mesh_kinds) {
    if (arguments.text("KIND") == kind.name) return gen_level(arguments, kind);
  }
  const Generator generator = find_generator(*arguments.text("KIND"));
  const Recipe recipe = recipe_of(arguments, generator);
  const fs::path usual = generator.name + map_extension(generator.kind);
  const bool is_graph = generator.kind == WorldKind::graph;
  std::vector usual_files{usual, scenario_path(usual, generator.kind)};
  if (is_graph) usual_files.emplace_back(coordinates_name(usual.string()));
  const fs::path map_file = output_path(arguments, usual_files);
  const fs::path scenario_file = scenario_path(map_file, generator.kind);
  // A stream, such as /dev/stdout, has no place beside it for a scenario.
  const std::size_t queries = arguments.number<std::size_t>("--queries", 0, max_queries)
                                  .value_or(is_stream(map_file) ? 0 : default_generated_queries);
  check_map_extension(map_file, generator.kind);
  check_writable(map_file);
  if (queries > 0) check_writable(scenario_file);

  const Activity generating("generating " + map_file.filename().string());
  const Map map = generate_map(generator, recipe);
  auto outputs = format_map_files(map, map_file);
  std::string report =
      fmt::format("wrote {} ({}, seed {})", printable(map_file.string()), map->size(), recipe.seed);
  if (outputs.size() > 1) report += ", " + printable(outputs[1].name);
  if (queries > 0) {
    const Activity solving("solving the queries (see --queries)");
    const Scenario scenario = generate_scenario(map, queries, recipe.seed, Activity::advance);
    outputs.push_back(
        {scenario_file.string(), format_scenario(scenario, map, map_file.filename().string())});
    report += fmt::format(" and {} ({} {})", printable(scenario_file.string()), queries,
                          queries == 1 ? "query" : "queries");
  } else if (std::error_code error; exists(scenario_file, error)) {
    report +=
        fmt::format(", but left {}, which may no longer fit", printable(scenario_file.string()));
  }
  write_files(outputs);
  tell(report);
  return Exit::ok;
}

std::string kinds_help() {
  std::string text = "Kinds, with their defaults:\n";
  for (const Generator& generator : generators()) {
    text += fmt::format(
        "  {:<11}{}: {}\n{:13}--size {}", generator.name,
        generator.kind == WorldKind::graph ? "a graph" : fmt::format("{}D", generator.dimensions()),
        generator.summary, "", to_string(generator.default_size, generator.dimensions()));
    for (const Knob& knob : generator.knobs) {
      text += fmt::format(" --{} {}", knob.name, knob.default_value);
    }
    text += '\n';
  }
  for (const MeshKind& kind : mesh_kinds) {
    text += fmt::format("  {:<11}{}\n{:13}--size {}\n", kind.name, kind.summary, "",
                        to_string(kind.default_size, kind.has_storeys() ? 3 : 2));
  }
  return text + "\nExample: navbench gen maze --size 512 --corridor 8 --seed 7 --out big.map";
}

}  // namespace

Command gen_command() {
  std::vector<Flag> flags{
      {"KIND", "", "one of the kinds below", true},
      {"--out", "FILE", "the map to write (default KIND.map, KIND.3dmap or KIND.gr)"},
      {"--seed", "K", fmt::format("one seed gives one map (default {})", Recipe::default_seed)},
      {"--queries", "N",
       fmt::format("the scenario's rows; 0 for no scenario (default {})",
                   default_generated_queries)},
      {"--size", "SIZE", "N for every side, or WxH, or WxHxD"},
      {"--width", "N", "the size along x"},
      {"--height", "N", "the size along y"},
      {"--depth", "N", "the size along z, which is up"}};
  for (const Generator& generator : generators()) flags.front().choices.push_back(generator.name);
  for (const MeshKind& kind : mesh_kinds) flags.front().choices.emplace_back(kind.name);
  for (Flag& flag : knob_flags()) flags.push_back(std::move(flag));
  return {"gen", "Generate a map from a seed, with a scenario beside it", flags, kinds_help(), gen};
}

}  // namespace navbench::cli
