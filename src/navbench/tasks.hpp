// Searches that do not stall a frame, in a world that changes under them.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>

#include "navbench/core/error.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/tasks/path_task.hpp"
#include "navbench/world/from_walls.hpp"
#include "navbench/world/world.hpp"

namespace navbench {

/// One algorithm, serving tasks in turn. Any thread may call it.
class PathTasks {
 public:
  /// Throws InputError, as a Pathfinder does, and for an option that is out of range.
  explicit PathTasks(const World& world, std::string_view algorithm = "astar",
                     const Rules& rules = {}, const TaskOptions& options = {});
  PathTasks(PathTasks&& other) noexcept = default;
  PathTasks& operator=(PathTasks&& other) noexcept;
  /// Cancels the tasks that have not ended. They may outlive it.
  ~PathTasks();

  /// The budget is by default that of the rules. Its time-out counts from now.
  [[nodiscard]] PathTask submit(Cell start, Cell goal);
  [[nodiscard]] PathTask submit(Cell start, Cell goal, const Budget& budget);
  /// Throws InputError for an obstacle that is out of range, or if the algorithm takes none.
  [[nodiscard]] PathTask submit(TaskRequest request);

  /// Call it once a frame. It renews the caps, and with no workers it does the work.
  TickReport tick();

  /// Each edit gives a new version at once, and flags the paths that it touches. A search that has
  /// begun keeps its version. The indexes are brought up to date by a worker, or else by `tick`.
  void edit(std::span<const Edit> edits);
  void block(Box box) { edit(std::array{Edit{box, true}}); }
  void clear(Box box) { edit(std::array{Edit{box, false}}); }
  /// The newest version.
  World world() const;

 private:
  std::shared_ptr<detail::TaskQueue> queue_;
};

}  // namespace navbench
