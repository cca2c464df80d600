#include "navbench/sim/path_queue.hpp"

namespace navbench::detail::sim {
namespace {

/// A slice that has begun runs to its end. So under a time budget slices are short, and the last
/// one begins early enough to end in time.
TaskOptions options_for(const SearchSettings& search) {
  constexpr double share_to_begin_in = 0.9;
  constexpr double slice_a_ms = 256;
  constexpr double shortest_slice = 8;
  TaskOptions options{.expansions_per_tick = search.budget};
  if (!search.budget_ms) return options;
  options.frame_ms = share_to_begin_in * *search.budget_ms;
  options.slice = static_cast<std::uint64_t>(std::clamp(
      slice_a_ms * *search.budget_ms, shortest_slice, static_cast<double>(options.slice)));
  return options;
}

}  // namespace

std::shared_ptr<TaskQueue> make_path_queue(const Scenario& scenario, Record& record,
                                           const ProgressCallback& on_preparing) {
  on_preparing(0);
  const Stopwatch clock;
  Engine engine(scenario.world, scenario.rules(), scenario.algo, on_preparing);
  record.setup_ns = clock.elapsed_ns();
  const Preparation preparation = engine.preparation();
  record.index_bytes = preparation.graph_bytes + preparation.index_bytes;
  record.fallback = engine.prepared()->planner->caveat();
  return std::make_shared<TaskQueue>(std::move(engine), options_for(scenario.search));
}

}  // namespace navbench::detail::sim
