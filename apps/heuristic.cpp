// `navbench heuristic`: whether a heuristic is admissible and consistent on a map, and where not.
#include "activity.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "navbench/experiment/heuristics/check_heuristic.hpp"
#include "navbench/render/graph_panel.hpp"
#include "navbench/render/picture.hpp"
#include "navbench/report/heuristic_report.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/support/output_file.hpp"
#include "output.hpp"
#include "progress.hpp"

namespace navbench::cli {
namespace {

using namespace detail;

/// Throws InputError if no picture can be saved there.
void check_picture(const Arguments& arguments, const std::string& file) {
  const std::string extension = extension_of(file);
  if (extension != ".png" && extension != ".svg")
    throw InputError(file, "unknown extension: use .png or .svg");
  if (arguments.text("--out") == file) throw InputError("--picture and --out name the same file");
  check_writable(file);
}

/// The map alone, if there is no such flaw.
TitledPanel draw_flaws(const Map& map, const HeuristicCheck& check, FlawKind kind) {
  constexpr int usual_size = 640;
  const Flaws& flaws = check.of(kind);
  const auto with_flaws = [&](auto panel) {
    if (!flaws.worst) return panel;
    const Flaw& worst = *flaws.worst;
    Panel::Shares shares = flaws.places;
    for (auto& [place, share] : shares) share = share == worst.excess ? 1 : share / worst.excess;
    std::ranges::sort(shares, {}, [](const auto& entry) { return entry.second; });
    panel.draw_flaws(shares, worst.place, worst.goal);
    return panel;
  };
  Lines title = flaws.worst ? caption_flaws(check, kind) : Lines{"Nothing failed"};
  if (map->graph()) return {with_flaws(GraphPanel(*map->graph(), usual_size)).panel(), title};
  const World& world = map->cells();
  if (world.dimensions() == 3) title.front() += ", " + View().caption();
  const int size =
      std::clamp(std::max(world.extent().width, world.extent().height), usual_size, 2048);
  return {with_flaws(Panel(world, check.rules, View(), size)), title};
}

void save_picture(const std::string& file, const Map& map, const HeuristicCheck& check) {
  std::vector<TitledPanel> panels;
  for (std::size_t kind = 0; kind < check.flaws.size(); ++kind) {
    if (check.flaws.at(kind).worst || (kind == 0 && check.passed()))
      panels.push_back(draw_flaws(map, check, static_cast<FlawKind>(kind)));
  }
  const Drawing drawing = lay_out(panels, /*with_legend=*/false);
  save(file, extension_of(file) == ".svg" ? to_svg(drawing) : to_png(drawing));
}

Exit heuristic(const Arguments& arguments) {
  const Choice choice = Registry().choose(arguments.text("--algo").value_or("astar"));
  const Output output(arguments);
  const auto picture = arguments.text("--picture");
  if (picture) check_picture(arguments, *picture);
  HeuristicRequest request{.count = arguments.text("--goals") == "all"
                                        ? UINT64_MAX
                                        : arguments.number<std::uint64_t>("--goals", 1),
                           .seed = arguments.number<std::uint64_t>("--seed"),
                           .within = arguments.number<double>("--within")};
  const Rules typed_rules = read_rules(arguments);
  const auto file = find_input(*arguments.text("--map"));
  const Map map = read_map(arguments, file, typed_rules.terrain);
  for (const std::string& goal : arguments.all("--goal"))
    request.goals.push_back(read_cell(arguments, goal, map));

  HeuristicCheck check = [&] {
    ProgressDisplay display;
    request.on_progress = [&](double share) {
      constexpr std::size_t whole = 1000;
      display.update({Progress::Stage::searching, choice.typed,
                      static_cast<std::size_t>(share * whole), whole});
    };
    return check_heuristic(map, rules_in_cells(arguments, typed_rules, map), choice, request);
  }();
  check.map = file.filename().string();
  output.write([&](Format format) { return render_check(check, format); });
  if (picture) {
    const Activity drawing("drawing " + *picture);
    save_picture(*picture, map, check);
  } else if (!check.passed() && output.shows_table()) {
    tell("to see where it fails, add --picture FILE.png");
  }
  return check.passed() ? Exit::ok : Exit::check_failed;
}

std::vector<Flag> flags_of_rules() {
  std::vector<Flag> flags;
  for (const Option<Rules>& rule : rule_table()) {
    if (rule.has(in_commands) && bears_on_heuristics(rule)) flags.push_back(flag_of(rule));
  }
  return flags;
}

}  // namespace

Command heuristic_command() {
  return {"heuristic",
          "Test a heuristic for admissibility and consistency on a map, and show where it fails",
          joined({{map_flag(),
                   {"--algo", "NAME", "The algorithm whose heuristic to test (default: astar)"},
                   {"--goal", "X,Y[,Z]", "Test it for this goal: a cell, or a graph's vertex",
                    /*required=*/false, /*repeatable=*/true},
                   {"--goals", "N|all",
                    "Test it for N random goals (default: enough for a million estimates)"},
                   {"--seed", "K", "The seed for those goals (default: 1)"},
                   {"--within", "C", "Test only the places within this cost of each goal"},
                   {"--picture", "FILE", "Draw where it fails, as .png or .svg"}},
                  flags_of_rules(),
                  level_flags(),
                  {world_units_flag(), limits_flag()},
                  Output::flags()}),
          "It exits with 1 if the heuristic fails.\n\nExamples:\n"
          "  navbench heuristic --map rooms.map --algo landmarks\n"
          "  navbench heuristic --map rooms.map --algo astar:heuristic=manhattan --picture h.png",
          heuristic};
}

}  // namespace navbench::cli
