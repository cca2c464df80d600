#include <gtest/gtest.h>

#include <thread>

#include "navbench/algorithms/registry.hpp"
#include "navbench/sim/lost_time.hpp"
#include "navbench/tasks/task_queue.hpp"

namespace navbench::detail::sim {
namespace {

TEST(SimulationTiming, SmoothingThatSpendsTheTimeBudgetEndsTheTick) {
  const World world = Grid(4, 1, "....");
  const auto queue = std::make_shared<TaskQueue>(Engine(world, {}, Registry().choose("astar")),
                                                 TaskOptions{.frame_ms = 1});
  std::size_t smoothed = 0;
  const auto smooth = [&](const Path& path, const World& /*world*/) {
    EXPECT_EQ(path.points.back().x, 3);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    ++smoothed;
  };
  const Query query{{0, 0}, {3, 0}};
  const std::array tasks{queue->submit(query, {}, {}, smooth), queue->submit(query, {}, {}, smooth),
                         queue->submit(query, {}, {}, smooth)};
  for (std::size_t tick = 1; tick <= tasks.size(); ++tick) {
    EXPECT_EQ(queue->tick().pending, tasks.size() - tick);
    EXPECT_EQ(smoothed, tick);
  }
}

TEST(SimulationTiming, AnInterruptionComesOffThePartThatItMadeLong) {
  Load load{.search_ns = 3'000, .update_ns = 500, .smooth_ns = 8'002'000};
  leave_out(8'000'000, load);
  EXPECT_EQ(load.smooth_ns, 2'000);
  EXPECT_EQ(load.pathfinding_ns(), 5'500);
  // The two clocks never quite agree.
  leave_out(900, load);
  EXPECT_EQ(load.pathfinding_ns(), 5'500);
}

}  // namespace
}  // namespace navbench::detail::sim
