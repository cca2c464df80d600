#include "navbench/tasks.hpp"

#include "navbench/algorithms/registry.hpp"
#include "navbench/tasks/task_queue.hpp"

namespace navbench {

PathTasks::PathTasks(const World& world, std::string_view algorithm, const Rules& rules,
                     const TaskOptions& options)
    : queue_(std::make_shared<detail::TaskQueue>(
          detail::Engine(world, rules, detail::Registry().choose(algorithm)), options)) {}

PathTasks& PathTasks::operator=(PathTasks&& other) noexcept {
  PathTasks taken(std::move(other));
  std::swap(queue_, taken.queue_);
  return *this;
}

PathTasks::~PathTasks() {
  if (queue_) queue_->close();
}

PathTask PathTasks::submit(Cell start, Cell goal) {
  return submit(start, goal, queue_->rules().budget);
}

PathTask PathTasks::submit(Cell start, Cell goal, const Budget& budget) {
  return queue_->submit({start, goal}, budget);
}

PathTask PathTasks::submit(TaskRequest request) { return queue_->submit(std::move(request)); }

TickReport PathTasks::tick() { return queue_->tick(); }

void PathTasks::edit(std::span<const Edit> edits) { queue_->edit(edits); }

World PathTasks::world() const { return queue_->world(); }

}  // namespace navbench
