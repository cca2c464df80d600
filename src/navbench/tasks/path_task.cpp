#include "navbench/tasks/path_task.hpp"

#include <cmath>

#include "navbench/tasks/task_queue.hpp"

namespace navbench {

PathTask& PathTask::operator=(PathTask&& other) noexcept {
  PathTask taken(std::move(other));
  std::swap(queue_, taken.queue_);
  std::swap(state_, taken.state_);
  return *this;
}

PathTask::~PathTask() {
  if (queue_) queue_->drop(*state_);
}

const TaskResult* PathTask::poll() const { return queue_->poll(*state_); }
const TaskResult& PathTask::wait() const { return *queue_->wait(*state_, INFINITY); }
const TaskResult* PathTask::wait_for(double milliseconds) const {
  return queue_->wait(*state_, milliseconds);
}
void PathTask::cancel() const { queue_->cancel(*state_); }
bool PathTask::needs_replanning() const { return state_->is_stale; }

}  // namespace navbench
