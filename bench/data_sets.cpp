#include "data_sets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <thread>

#include "navbench/algorithms/registry.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/core/text.hpp"
#include "navbench/load.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::bench {

namespace fs = std::filesystem;

std::vector<fs::path> files_in(const std::string& folder, const std::string& extension) {
  const char* root = std::getenv("NAVBENCH_DATA");
  if (root == nullptr || *root == '\0') {
    throw InputError("set NAVBENCH_DATA to the folder of benchmark files: see docs/sweep.md");
  }
  const fs::path top = fs::path(root) / folder;
  std::vector<fs::path> files;
  std::error_code absent;
  for (const auto& entry : fs::recursive_directory_iterator(top, absent)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  if (files.empty()) throw InputError(top.string(), "holds no " + extension + " file");
  std::ranges::sort(files);
  return files;
}

int cores() { return static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U)); }

std::string index_folder() {
  const char* folder = std::getenv("NAVBENCH_INDEX_DIR");
  return folder != nullptr ? folder : "";
}

fs::path file_named(const std::string& folder, const std::string& name) {
  for (const fs::path& file : files_in(folder, fs::path(name).extension())) {
    if (file.filename() == name) return file;
  }
  throw InputError(fmt::format("there is no {} under $NAVBENCH_DATA/{}", name, folder));
}

detail::Workload load_workload(const fs::path& map, std::size_t sample, const fs::path& scenario) {
  const auto file = scenario.empty() ? find_scenario(map) : scenario;
  if (!file) throw InputError(map.string(), "has no scenario beside it");
  return detail::choose_queries(load_world(map), map, {}, {.scenarios = {*file}, .sample = sample},
                                [](const std::string& /*note*/) {});
}

Results compare(const detail::Workload& workload, const std::vector<std::string>& algorithms,
                const detail::RunOptions& options, const Rules& rules) {
  const detail::Registry registry;
  std::vector<detail::Choice> lineup;
  lineup.reserve(algorithms.size());
  for (const std::string& typed : algorithms) lineup.push_back(registry.choose(typed));
  Results results = detail::run_experiment(workload, rules, lineup, options);
  // A sweep shares the cores among its own threads, and shows no ratio.
  if (options.threads == 1 && results.runs.front().disturbed)
    fmt::print("Other work disturbed the run on {}, so its times are less reliable.\n\n",
               workload.map_name);
  return results;
}

double times_faster(const Run& run, const Run& baseline) {
  Run ours{.updates = run.updates};
  Run theirs{.updates = baseline.updates};
  for (std::size_t i = 0; i < run.queries.size(); ++i) {
    if (!detail::ended_alike(run.queries[i], baseline.queries.at(i))) continue;
    ours.queries.push_back(run.queries[i]);
    theirs.queries.push_back(baseline.queries[i]);
  }
  if (ours.queries.size() < run.queries.size()) {
    fmt::print("`{}` on {}: the ratio covers the {} of {} queries that ended as with `{}`.\n\n",
               run.algo, fs::path(run.map).stem().string(), ours.queries.size(), run.queries.size(),
               baseline.algo);
  }
  return detail::speed_up(ours, theirs).value_or(detail::Ratio{NAN}).value;
}

int run_parts(const std::vector<Part>& parts, std::vector<std::string> names) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  std::vector<std::string> known(parts.size());
  std::ranges::transform(parts, known.begin(), &Part::name);
  if (names.empty()) names = known;
  try {
    for (const std::string& name : names) {
      if (std::ranges::count(known, name) == 0) throw InputError(unknown_name("part", name, known));
    }
    bool all_right = true;
    for (const std::string& name : names) {
      fmt::print("\n## {}\n\n", name);
      const Stopwatch clock;
      const bool right = std::ranges::find(parts, name, &Part::name)->run();
      // update_page.py takes only the parts that end in this line.
      fmt::print("\nFinished in {:.0f} s, with {}.\n",
                 1e-9 * static_cast<double>(clock.elapsed_ns()),
                 right ? "no wrong answer" : "WRONG answers");
      all_right &= right;
    }
    fmt::print("\n{}\n", all_right ? "Every answer was right." : "Some answers were WRONG.");
    return all_right ? 0 : 1;
  } catch (const InputError& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return 2;
  }
}

}  // namespace navbench::bench
