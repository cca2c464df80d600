// `navbench explore`: a page on which the searches run, served to this machine's browser.
#include "activity.hpp"
#include "browser.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "navbench/explore/page.hpp"
#include "navbench/explore/session.hpp"
#include "server/server.hpp"

namespace navbench::cli {
namespace {

namespace explore = detail::explore;

/// Under the page's own policy of no referrer, some browsers would send no Origin.
constexpr const char* mounting = R"js(
mountExplorer(document.body, async (request) => {{
  const gone = () => {{
    const again = `Run the same command with --port ${{location.port || 80}}`;
    const kept = "open its new address in this tab, which keeps your changes";
    throw new Error(`navbench explore has stopped. ${{again}}, and ${{kept}}.`);
  }};
  const response = await fetch("{}", {{
    method: "POST",
    headers: {{ "Content-Type": "application/json" }},
    referrerPolicy: "same-origin",
    body: JSON.stringify(request),
  }}).catch(gone);
  // A later run has the port, and another token.
  if (response.status === 403) gone();
  if (!response.ok) throw new Error(await response.text());
  return response.arrayBuffer().catch(gone);
}}, keepInTab);
)js";

std::optional<Query> read_query(const Arguments& arguments, const detail::Map& map) {
  const auto from = arguments.text("--from");
  const auto to = arguments.text("--to");
  if (from.has_value() != to.has_value()) throw InputError("give both --from and --to");
  if (!from) return std::nullopt;
  if (map->polygons() != nullptr) return map->parse_query(*from, *to);
  return Query{read_cell(arguments, *from, map), read_cell(arguments, *to, map)};
}

explore::Opening read_opening(const Arguments& arguments) {
  auto algos = read_algorithms(arguments, detail::Registry());
  const Rules typed_rules = read_rules(arguments);
  const std::string typed_file = *arguments.text("--map");
  const auto file = find_input(typed_file);
  const detail::Map map = read_map(arguments, file, typed_rules.terrain);
  std::vector<std::string> load_flags;
  if (const auto limits = arguments.text("--limits")) load_flags = {"--limits", *limits};
  return {.map = map,
          .name = file.filename().string(),
          .file = typed_file,
          .level = read_level_options(arguments),
          .load_flags = std::move(load_flags),
          .rules = rules_in_cells(arguments, typed_rules, map),
          .algos = std::move(algos),
          .query = read_query(arguments, map)};
}

Exit serve_explorer(const Arguments& arguments) {
  if constexpr (NAVBENCH_HAS_HTTPLIB != 0) {
    const int port = arguments.number("--port", 0, 65535).value_or(0);
    const explore::Opening opening = read_opening(arguments);
    auto session = busy_with("looking over the map", [&] { return explore::Session(opening); });
    const Site site{
        .page = explore::explorer_page(site_script),
        .script = explore::explorer_script() + fmt::format(mounting, site_requests),
        .max_request_bytes = session.limits().bytes,
        .answer = [&session](const std::string& request) { return session.answer(request); }};
    serve(site, port, [&arguments](const SiteAddresses& addresses) {
      print(addresses.page + "\n");
      check_printed();
      tell("the explorer is at that address until you press Ctrl-C");
      if (!arguments.has("--no-browser")) open_in_browser(addresses.single_use);
    });
  }
  throw InputError(
      "explore needs cpp-httplib, which this build lacks: install it (on Debian or Ubuntu, "
      "libcpp-httplib-dev and pkgconf), then configure and build again. In a notebook, nb.explore "
      "works without it");
}

}  // namespace

Command explore_command() {
  return {
      "explore", "Open a page on which to drag endpoints, paint walls and watch searches",
      joined({{map_flag(),
               {"--algo", "A[,B]",
                "One search, or two side by side (default: astar, or polyanya on polygons)",
                /*required=*/false, /*repeatable=*/true},
               {"--from", "X,Y[,Z]", "Where the start is at first (default: far from the goal)"},
               {"--to", "X,Y[,Z]", "Where the goal is at first"},
               {"--port", "N", "Listen on this port of 127.0.0.1 (default: a free one)"},
               {"--no-browser", "", "Only print the page's address"}},
              rule_flags(),
              level_flags(),
              {world_units_flag(), limits_flag()}}),
      "It prints the page's address, opens it in your browser, and runs until Ctrl-C.\n\n"
      "Examples:\n"
      "  navbench explore --map rooms.map\n"
      "  navbench explore --map maze.map --algo astar,jps\n"
      "  navbench explore --map building.obj --walk --port 8000 --no-browser",
      serve_explorer};
}

}  // namespace navbench::cli
