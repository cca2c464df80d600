// A user's search in a shared library, with the interface that plugin.h declares.
#include "navbench/algorithms/plugin/plugin_planner.hpp"
#include "navbench/planner/octile_only.hpp"

namespace navbench::detail {
namespace {

Metric metric(const Rules& rules) {
  return rules.endpoints == Endpoints::corners ? Metric::euclidean : Metric::grid_moves;
}

Refusal refusal(const Problem& problem, const Options& options) {
  if (options.word("path").empty()) return "needs a shared library, as in plugin:path=FILE";
  const Extent extent = problem.world().extent();
  if (extent.width > UINT16_MAX || extent.height > UINT16_MAX) {
    return "takes sides of at most 65,535 cells";
  }
  if (problem.rules.budget.max_expanded) return "cannot be stopped by --max-expanded";
  if (auto refusal = refuse_all_but_octile(problem, options)) return refusal;
  if (auto refusal = refusal_of_endpoints(options.word("path"), problem.rules.endpoints))
    return refusal;
  if (options.word("guarantee") == "euclidean optimal" &&
      metric(problem.rules) != Metric::euclidean)
    return "can be held to euclidean optimal only as an any-angle entry, with --endpoints corners";
  return std::nullopt;
}

Claims claims(const Rules& rules, const Options& options) {
  Claims made{.metric = metric(rules)};
  if (options.word("guarantee") == "valid") {
    made.guarantee = Guarantee::valid_only;
  } else if (options.number("guarantee") > 1) {
    made.guarantee = Guarantee::bounded;
    made.bound = options.number("guarantee");
  }
  return made;
}

std::unique_ptr<Planner> prepare(const Problem& problem, const Options& options,
                                 const ProgressCallback& on_progress) {
  return plan_plugin(problem,
                     {options.word("path"), options.word("name"), options.number("query-limit"),
                      options.number("prepare-limit")},
                     on_progress);
}

OptionSpec seconds(const std::string& name, const std::string& help,
                   const std::string& by_default) {
  return {.name = name, .help = help, .default_value = by_default, .least = 0.1, .most = 1e6};
}

}  // namespace

Algorithm plugin_algorithm() {
  return {
      .name = "plugin",
      .summary = "your own search, or a competition entry, from a shared library",
      .twin = "boost-astar",
      .options = {{.name = "path",
                   .help = "the shared library, which runs with your rights",
                   .default_value = "",
                   .kind = OptionKind::file},
                  {.name = "name",
                   .help = "what tables call it, in place of the name that it gives itself",
                   .default_value = "",
                   .kind = OptionKind::text},
                  {.name = "guarantee",
                   .help = "what its answers are held to: the shortest path, any legal one, or one "
                           "within a factor",
                   .default_value = "optimal",
                   .choices = {"optimal", "euclidean optimal", "valid"},
                   .least = 1,
                   .most = 1000},
                  seconds("query-limit", "the seconds after which a query counts as hung", "10"),
                  seconds("prepare-limit", "the same for each step of preparing", "600")},
      .on_voxels = false,
      .honours = {"endpoints"},
      .refuses = refusal,
      .claims = claims,
      .prepare = prepare,
      .is_foreign = true};
}

}  // namespace navbench::detail
