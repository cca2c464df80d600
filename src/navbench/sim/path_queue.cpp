#include "navbench/sim/path_queue.hpp"

#include <utility>

#include "navbench/process/deadline.hpp"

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

PathQueues::PathQueues(const Scenario& scenario, Record& record,
                       const ProgressCallback& on_preparing)
    : options_(options_for(scenario.search)) {
  for (const Rules& rules : scenario.all_rules()) {
    on_preparing(0);
    const Timer timer;
    Engine engine(scenario.world, rules, scenario.algo, on_preparing);
    record.setup_ns += timer.stop().own_ns();
    const Preparation preparation = engine.preparation();
    record.index_bytes += preparation.graph_bytes + preparation.index_bytes;
    if (record.fallback.empty()) record.fallback = engine.prepared()->planner->caveat();
    lanes_.push_back({std::make_shared<TaskQueue>(std::move(engine), options_)});
  }
}

PathTask PathQueues::submit(double radius, Query query, const Budget& budget, OwnSearch search,
                            OnPath on_path) {
  Lane& lane = *std::ranges::find(lanes_, radius,
                                  [](const Lane& each) { return each.queue->rules().radius; });
  ++lane.tasks;
  return lane.queue->submit(query, budget, std::move(search), std::move(on_path));
}

void PathQueues::edit(const World& next, std::span<const Box> changes) {
  for (const Lane& lane : lanes_) lane.queue->edit(next, changes);
}

TickReport PathQueues::tick() {
  std::optional<OwnDeadline> deadline;
  if (options_.frame_ms) deadline.emplace(*options_.frame_ms);
  const auto has_time = [&] { return !deadline || !deadline->has_passed(); };
  std::uint64_t tasks = 0;
  for (const Lane& lane : lanes_) tasks += lane.tasks;
  std::uint64_t left = options_.expansions_per_tick.value_or(0);
  TickReport all;
  for (Lane& lane : lanes_) {
    // With no task left to serve, the rest of the budget repays what was overdrawn.
    const std::uint64_t share =
        tasks == lane.tasks ? left : left / tasks * lane.tasks + left % tasks * lane.tasks / tasks;
    if (options_.expansions_per_tick) lane.queue->set_expansions_per_tick(share);
    const TickReport report = lane.queue->tick(has_time);
    left -= report.pending > 0 ? share : std::min(share, report.expanded);
    tasks -= std::exchange(lane.tasks, report.pending);
    all.expanded += report.expanded;
    all.search_ns += report.search_ns;
    all.update_ns += report.update_ns;
  }
  std::ranges::rotate(lanes_, lanes_.begin() + 1);
  return all;
}

}  // namespace navbench::detail::sim
