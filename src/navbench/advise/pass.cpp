#include "navbench/advise/pass.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>

#include "navbench/process/deadline.hpp"
#include "navbench/results/percentile.hpp"
#include "navbench/tasks/task_queue.hpp"

namespace navbench::detail::advice {
namespace {

constexpr double warm_up_ms = 20;

/// The stream's trips backwards, which leave nothing behind that the stream could use.
Query warm_up_trip(const Stream& stream, std::size_t i) {
  Query trip = stream.trips[i % stream.trips.size()];
  std::swap(trip.start, trip.goal);
  if (trip.points) std::swap(trip.points->start, trip.points->goal);
  return trip;
}

class Player {
 public:
  Player(const Stream& stream, const Engine& engine, const Bounds& bounds, const TaskOptions& tasks,
         const PassOptions& options)
      : stream_(stream),
        bounds_(bounds),
        options_(options),
        budget_(stream.problem.rules.budget),
        queue_(std::make_shared<TaskQueue>(engine.fork(), tasks)) {
    // A game makes its searchers, and touches their memory, while it loads.
    for (std::size_t i = 0; i < tasks.max_open + 3; ++i)
      queue_->submit(warm_up_trip(stream, i), {.timeout_ms = warm_up_ms}).wait();
    queue_->tick();
    // A search that cannot be sliced must not hold up the others for minutes.
    if (!engine.claims().resumable && options.enough_ns != INT64_MAX)
      budget_.timeout_ms = 5000 + 4 * static_cast<double>(options.enough_ns) / 1e6;
  }
  Player(const Player&) = delete;
  ~Player() { queue_->close(); }

  Pass play() {
    const int frames = std::min(options_.frames, stream_.frames);
    for (; pass_.frames < frames && pass_.spent_ns < options_.enough_ns && !is_hopeless();
         ++pass_.frames) {
      play_frame(pass_.frames);
    }
    while (!waiting_.empty() && pass_.spent_ns / 2 < options_.enough_ns &&
           !(is_hopeless() && has_shown_its_speed()))
      play_frame(-1);
    return summary();
  }

 private:
  struct Waiting {
    PathTask task;
    std::uint32_t trip;
    double since_ns;
  };

  /// With -1, nothing new happens in it.
  void play_frame(int frame) {
    if (options_.between_frames) options_.between_frames();
    // Changing the cells is the game's own work.
    std::optional<World> next;
    std::vector<Box> boxes;
    for (; edits_ < stream_.edits.size() && stream_.edits[edits_].frame == frame; ++edits_) {
      const Change& change = stream_.edits[edits_].change;
      next = change.applied_to(next ? *next : queue_->world());
      boxes.push_back(clipped(change.edit.box, next->extent()));
    }
    const auto is_asked = [&] {
      return pass_.requests < stream_.requests.size() &&
             stream_.requests[pass_.requests].frame == frame;
    };
    std::int64_t own_ns = 0;
    if (next || is_asked() || !waiting_.empty()) {
      OwnDeadline deadline(bounds_.tick_ms());
      if (next) queue_->edit(*std::move(next), boxes);
      for (; is_asked(); ++pass_.requests) {
        const std::uint32_t trip = stream_.requests[pass_.requests].trip;
        waiting_.push_back({queue_->submit(stream_.trips[trip], budget_), trip, now_ns_});
      }
      const std::int64_t submit_ns = deadline.wall_ns();
      const TickReport report = queue_->tick([&] { return !deadline.has_passed(); });
      const Timing timing = deadline.timing();
      own_ns = timing.own_ns();
      // These two are by the wall, so they bear their share of what the frame lost.
      const double own_share =
          static_cast<double>(own_ns) / static_cast<double>(timing.wall_ns + 1);
      submit_ns_ += own_share * static_cast<double>(submit_ns);
      is_following_ |= !boxes.empty();
      if (is_following_) update_ns_ += own_share * static_cast<double>(report.update_ns);
      is_following_ &= report.ended == 0;
      collect(report.ended, now_ns_ + static_cast<double>(own_ns));
    }
    pass_.frame_ns.push_back(own_ns);
    pass_.spent_ns += own_ns;
    now_ns_ += std::max(1e9 / stream_.fps, static_cast<double>(own_ns));
  }

  void collect(std::size_t ended, double when_ns) {
    for (auto request = waiting_.begin(); ended > 0 && request != waiting_.end();) {
      const TaskResult* answer = request->task.poll();
      if (answer == nullptr) {
        ++request;
        continue;
      }
      --ended;
      note_wait(when_ns - request->since_ns);
      if (answer->result.status == Status::timeout) {
        pass_.left_waiting = true;
      } else {
        ++answered_;
        if (options_.on_answer) options_.on_answer(request->trip, *answer);
      }
      request = waiting_.erase(request);
    }
  }

  void note_wait(double ns) {
    waits_.push_back(std::llround(ns));
    late_ += ns > bounds_.wait_ms * 1e6 ? 1 : 0;
  }

  /// It is far behind, and too many paths are late for any later ones to make up for it.
  bool is_hopeless() const {
    if (pass_.left_waiting) return true;
    const double wait_ns = bounds_.wait_ms * 1e6;
    if (waiting_.empty() || now_ns_ - waiting_.front().since_ns < 5 * wait_ns) return false;
    const auto in_time = std::ranges::partition_point(
        waiting_, [&](const Waiting& request) { return now_ns_ - request.since_ns > wait_ns; });
    return 100 * (late_ + (in_time - waiting_.begin())) > stream_.requests.size();
  }

  double search_ns() const { return static_cast<double>(pass_.spent_ns) - update_ns_ - submit_ns_; }
  /// Until then, there is no telling how much time it would need.
  bool has_shown_its_speed() const {
    return pass_.left_waiting || answered_ >= 1000 || search_ns() > 2e8;
  }

  Pass summary() {
    pass_.left_waiting |= !waiting_.empty();
    for (const Waiting& request : waiting_) note_wait(now_ns_ - request.since_ns);
    if (!waits_.empty()) {
      pass_.wait_median_ns = percentile(waits_, 50);
      pass_.wait_p99_ns = percentile(waits_, 99);
    }
    std::vector<std::int64_t> frames = pass_.frame_ns;
    pass_.frame_p99_ns = percentile(frames, 99);
    pass_.frame_worst_ns = std::ranges::max(frames);
    pass_.frames_over_budget = std::ranges::count_if(
        frames, [&](std::int64_t ns) { return static_cast<double>(ns) > bounds_.frame_ms * 1e6; });
    if (edits_ > 0) pass_.edit_ns = update_ns_ / static_cast<double>(edits_);
    pass_.edit_work_ns = pass_.edit_ns.value_or(0) * stream_.edits_a_frame;
    const auto each = [](double ns, std::uint64_t count) {
      return ns / static_cast<double>(std::max<std::uint64_t>(count, 1));
    };
    const double request_ns = each(submit_ns_, pass_.requests) + each(search_ns(), answered_);
    pass_.work_ns = pass_.edit_work_ns + request_ns * stream_.requests_a_frame();
    pass_.scratch_bytes = queue_->scratch_bytes();
    return std::move(pass_);
  }

  const Stream& stream_;
  const Bounds& bounds_;
  const PassOptions& options_;
  Budget budget_;
  std::shared_ptr<TaskQueue> queue_;
  /// The oldest is first.
  std::deque<Waiting> waiting_;
  Pass pass_;
  /// The game's clock, which a frame that overruns holds up.
  double now_ns_ = 0;
  std::size_t edits_ = 0;
  /// A searcher catches up with an edit at its next search.
  bool is_following_ = false;
  double update_ns_ = 0;
  double submit_ns_ = 0;
  std::uint64_t answered_ = 0;
  std::uint64_t late_ = 0;
  std::vector<std::int64_t> waits_;
};

}  // namespace

double time_an_expansion(const Stream& stream, const Engine& engine) {
  Engine own = engine.fork();
  const Control control{.budget = {.timeout_ms = warm_up_ms}};
  own.search(warm_up_trip(stream, 0), control);
  std::uint64_t expanded = 0;
  const Timer timer;
  for (std::size_t i = 1; i <= 5; ++i)
    expanded += own.search(warm_up_trip(stream, i), control).expanded.value_or(0);
  return expanded == 0 ? 0
                       : static_cast<double>(timer.stop().own_ns()) / static_cast<double>(expanded);
}

TaskOptions pace(const Stream& stream, const Engine& engine, const Bounds& bounds,
                 double expansion_ns) {
  constexpr std::size_t max_kept_goals = 64;
  const double slice =
      std::clamp(bounds.frame_ms * 1e6 / 25 / std::max(expansion_ns, 1.0), 16.0, 0x1p20);
  const std::size_t goals = engine.claims().keeps_goal ? stream.count_goals() : 1;
  return {.max_open = goals <= max_kept_goals ? goals : 1,
          .slice = std::bit_floor(static_cast<std::uint64_t>(slice)),
          .frame_ms = bounds.tick_ms()};
}

Pass play(const Stream& stream, const Engine& engine, const Bounds& bounds,
          const TaskOptions& tasks, const PassOptions& options) {
  return Player(stream, engine, bounds, tasks, options).play();
}

}  // namespace navbench::detail::advice
