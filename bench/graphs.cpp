#include "graphs.hpp"

#include <fmt/format.h>

#include "data_sets.hpp"
#include "navbench/experiment/queries/generated_scenario.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::bench {

using namespace detail;

Table twin_table(const std::string& size, const Results& results) {
  Table table{{{"on " + size},
               {"query time", true},
               {"vs Boost", true},
               {"95% interval", true},
               {"expanded", true},
               {"memory", true},
               {"set-up", true}}};
  for (const Run& run : results.runs) {
    const Summary summary = summarize(run);
    const auto [ratio, doubt] = against_twin(run, results.runs, {});
    table.rows.push_back(
        {run.algo,
         duration(static_cast<double>(summary.time_ns) / static_cast<double>(summary.queries)),
         ratio, doubt, grouped(summary.expanded.value_or(0) / summary.queries),
         memory(total_bytes(run)),
         run.prepare_ns > 0 ? duration(static_cast<double>(run.prepare_ns)) : no_figure});
  }
  drop_empty_columns(table);
  return table;
}

bool print_graph_table(int repeat) {
  constexpr std::size_t queries = 40;
  const Map roads = generate_map(find_generator("roads"), {{1000, 1000}});
  const Results results = compare({"roads", roads, generate_scenario(roads, queries, 1)},
                                  {"boost-astar", "astar", "astar:open=heap", "bidirectional",
                                   "landmarks", "boost-dijkstra", "dijkstra", "boost-bfs", "bfs"},
                                  {.repeat = repeat});
  fmt::print("{}", to_markdown({twin_table(roads->size(), results)}));
  return count_wrong(results) == 0;
}

}  // namespace navbench::bench
