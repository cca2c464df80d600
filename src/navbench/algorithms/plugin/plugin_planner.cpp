#include "navbench/algorithms/plugin/plugin_planner.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>
#include <filesystem>
#include <optional>

#include "navbench/algorithms/plugin/prepared_entry.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/plugin.h"

namespace navbench::detail {
namespace {

Result failed(const std::string& failure) {
  return {.status = Status::error, .message = "the plug-in " + failure};
}

Position position_of(gppc_point point) { return centre_of(Cell{point.x, point.y}); }
Position position_of(navbench_real_point point) { return {point.x - 0.5, point.y - 0.5}; }

template <class Point>
Path path_of(PathKind kind, std::string_view bytes) {
  Path path{kind, {}};
  for (Point point{}; bytes.size() >= sizeof point; bytes.remove_prefix(sizeof point)) {
    bytes.copy(reinterpret_cast<char*>(&point), sizeof point);
    const Position at = position_of(point);
    if (path.points.empty() || at != path.points.back()) path.points.push_back(at);
  }
  return path;
}

Result result_of(const EntryReply& reply, std::string_view bytes, Query query,
                 Endpoints endpoints) {
  Result result{.status = Status::no_path};
  if (reply.has_counters != 0) {
    result.expanded = reply.expanded;
    result.generated = reply.generated;
  }
  Path path = endpoints == Endpoints::corners
                  ? path_of<navbench_real_point>(PathKind::free_segments, bytes)
                  : path_of<gppc_point>(PathKind::grid_moves, bytes);
  // The interface has one answer for "no path" and "there already".
  if (path.points.empty() && query.start == query.goal)
    path.points = {ends_of(query, {.endpoints = endpoints}).start};
  if (path.points.empty()) return result;
  if (!std::ranges::all_of(path.points, [](Position at) { return std::isfinite(dot(at, at)); }))
    return failed("gave a point that is not a number, or is far off the map");
  result.status = Status::found;
  result.cost = path.length();
  result.path = std::move(path);
  return result;
}

class PluginPlanner final : public Planner {
 public:
  PluginPlanner(std::shared_ptr<const PreparedEntry> prepared, std::optional<World> later)
      : entry(std::move(prepared)), edited(std::move(later)) {}

  std::unique_ptr<Searcher> make_searcher() const override;
  Preparation preparation() const override { return entry->preparation(); }
  std::string name() const override { return entry->settings().name; }
  std::unique_ptr<Planner> update(const Problem& next, Changes /*changes*/) const override {
    if (!entry->serves_later_versions()) return nullptr;
    return std::make_unique<PluginPlanner>(entry, next.world());
  }

  std::shared_ptr<const PreparedEntry> entry;
  /// The world, if it is not the one that was preprocessed.
  std::optional<World> edited;
};

class PluginSearcher final : public Searcher {
 public:
  explicit PluginSearcher(const PluginPlanner& planner)
      : planner_(&planner),
        entry_(*planner.entry),
        server_(entry_.take_first_server()),
        resident_when_ready_(entry_.resident_when_ready()) {
    if (!entry_.failure().empty()) last_word_ = entry_.failure() + " while preparing";
    catch_up([] { return true; });
  }

  ~PluginSearcher() override {
    const EntryRequest farewell;
    if (server_ && server_->child.channel().send(&farewell, sizeof farewell))
      server_->child.finish();
  }

  void expect(std::span<const Query> queries) override {
    expected_.assign(queries.begin(), queries.end());
    answered_.clear();
  }

  Result search(Query query, const Control& control) override {
    if (expected_.empty() || expected_.front() != query) expect({&query, 1});
    if (answered_.empty()) ask(control);
    auto [result, timing] = std::move(answered_.front());
    answered_.pop_front();
    expected_.pop_front();
    timing_ = timing;
    return std::move(result);
  }

  bool follow(const Planner& next, Changes changes) override {
    planner_ = &dynamic_cast<const PluginPlanner&>(next);
    expect({});
    const Stopwatch clock;
    const std::int64_t own_ns = tell_of(changes, [] { return true; });
    follow_overhead_ns_ = clock.elapsed_ns() - own_ns;
    return true;
  }
  std::int64_t follow_overhead_ns() const override { return follow_overhead_ns_; }

  std::optional<Timing> own_timing() const override { return timing_; }
  std::size_t scratch_bytes() const override { return scratch_bytes_; }

 private:
  /// Each costs a restart, and a hang its whole limit too.
  static constexpr int max_hangs = 3;
  static constexpr int max_crashes = 100;
  static constexpr std::size_t most_at_once = 1024;

  struct Timed {
    Result result;
    Timing timing{};
  };

  /// Gets an answer to at least the first of the expected queries.
  void ask(const Control& control) {
    const auto is_cancelled = [&] { return control.cancelled && control.cancelled(); };
    if (!server_ && last_word_.empty()) restart([&] { return !is_cancelled(); });
    if (!last_word_.empty()) return answered_.push_back({failed(last_word_)});
    if (!server_) return answered_.push_back({{.status = Status::cancelled}});

    const std::size_t count = std::min(expected_.size(), most_at_once);
    const std::vector<Query> queries(expected_.begin(), expected_.begin() + count);
    const EntryRequest request{
        control.is_cold ? EntryRequest::Kind::cold_queries : EntryRequest::Kind::queries,
        static_cast<std::uint32_t>(count)};
    server_->log.clear();
    server_->child.channel().send(&request, sizeof request);
    server_->child.channel().send(queries.data(), count * sizeof(Query));

    // A plug-in cannot be told to stop, only killed. A little patience saves most restarts.
    constexpr double patience_ns = 250e6;
    const double timeout_ns = 1e6 * control.budget.timeout_ms.value_or(INFINITY);
    const EntryAnswer last =
        server_->await(entry_.settings().query_limit_s, [&](std::int64_t silent_ns) {
          return !is_cancelled() && static_cast<double>(silent_ns) < timeout_ns + patience_ns;
        });
    std::string_view log = server_->log.contents();
    for (EntryReply reply; log.size() >= sizeof reply && answered_.size() + 1 < count;) {
      std::memcpy(&reply, log.data(), sizeof reply);
      const std::string_view path = log.substr(sizeof reply, reply.size);
      add_answer(reply, path, timeout_ns);
      log.remove_prefix(sizeof reply + path.size());
    }
    if (last.failure.empty()) {
      scratch_bytes_ =
          std::max<std::size_t>(scratch_bytes_, last.reply.peak_resident - resident_when_ready_);
      return add_answer(last.reply, last.bytes, timeout_ns);
    }
    server_.reset();
    const Timing waited{last.silent_ns, last.silent_ns};
    if (last.was_left && is_cancelled())
      return answered_.push_back({{.status = Status::cancelled}, waited});
    if (last.was_left && static_cast<double>(last.silent_ns) > timeout_ns)
      return answered_.push_back({{.status = Status::timeout}, waited});
    if (last.was_left ? ++hangs_ == max_hangs : ++crashes_ == max_crashes) {
      last_word_ = last.failure + " too often to be asked again";
    }
    answered_.push_back({failed(last.failure), waited});
  }

  void add_answer(const EntryReply& reply, std::string_view path, double timeout_ns) {
    const bool is_late = static_cast<double>(reply.timing.own_ns()) > timeout_ns;
    answered_.push_back(
        {is_late ? Result{.status = Status::timeout}
                 : result_of(reply, path, expected_[answered_.size()], entry_.endpoints()),
         reply.timing});
  }

  EntryAnswer await_slow_work(const std::function<bool()>& is_wanted) {
    return server_->await(entry_.settings().prepare_limit_s,
                          [&](std::int64_t /*silent_ns*/) { return is_wanted(); });
  }

  void restart(const std::function<bool()>& is_wanted) {
    server_ = entry_.start_server();
    const EntryAnswer ready = await_slow_work(is_wanted);
    resident_when_ready_ = ready.reply.peak_resident;
    if (ready.failure.empty()) return catch_up(is_wanted);
    server_.reset();
    if (is_wanted()) last_word_ = ready.failure + " while preparing";
  }

  /// A new server has the world that was preprocessed.
  void catch_up(const std::function<bool()>& is_wanted) {
    const Box everything{{}, {UINT16_MAX, UINT16_MAX}};
    if (planner_->edited) tell_of({&everything, 1}, is_wanted);
  }

  /// Returns the time that the entry took.
  std::int64_t tell_of(Changes changes, const std::function<bool()>& is_wanted) {
    const World& world = planner_->edited.value();
    std::vector<Box> boxes;
    for_each_change(changes, world.extent(), 0, [&](Box box) { boxes.push_back(box); });
    if (!server_ || boxes.empty()) return 0;
    const Channel channel = server_->child.channel();
    const EntryRequest heading{EntryRequest::Kind::patches,
                               static_cast<std::uint32_t>(boxes.size())};
    channel.send(&heading, sizeof heading);
    for (const Box& box : boxes) {
      const auto bits = patch_bits(world, entry_.terrain(), box);
      channel.send(&box, sizeof box);
      channel.send(bits.data(), bits.size());
    }
    const EntryAnswer answer = await_slow_work(is_wanted);
    if (answer.failure.empty()) return answer.reply.timing.own_ns();
    server_.reset();
    if (is_wanted()) last_word_ = answer.failure + " in gppc_map_change";
    return 0;
  }

  const PluginPlanner* planner_;
  const PreparedEntry& entry_;
  std::unique_ptr<EntryProcess> server_;
  std::uint64_t resident_when_ready_;
  std::size_t scratch_bytes_ = 0;
  /// The queries to come, and the answers that the first few of them have already.
  std::deque<Query> expected_;
  std::deque<Timed> answered_;
  /// Once set, it is the answer to every query.
  std::string last_word_;
  Timing timing_;
  std::int64_t follow_overhead_ns_ = 0;
  int hangs_ = 0;
  int crashes_ = 0;
};

std::unique_ptr<Searcher> PluginPlanner::make_searcher() const {
  return std::make_unique<PluginSearcher>(*this);
}

}  // namespace

std::optional<std::string> refusal_of_endpoints(const std::string& library, Endpoints endpoints) {
  constexpr double limit_s = 5;
  std::error_code ignored;
  const std::string file = std::filesystem::absolute(library, ignored).string();
  EntryProcess probe([&](Channel channel, SharedLog&) { probe_entry(file, endpoints, channel); },
                     [] {});
  const EntryAnswer answer = probe.await(limit_s, [](std::int64_t /*silent_ns*/) { return true; });
  if (!answer.failure.empty() || answer.bytes.empty()) return std::nullopt;
  return answer.bytes;
}

std::unique_ptr<Planner> plan_plugin(const Problem& problem, const PluginSettings& settings,
                                     const ProgressCallback& on_progress) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(settings.library, ignored)) {
    throw InputError(settings.library, "there is no such file");
  }
  return std::make_unique<PluginPlanner>(
      std::make_shared<const PreparedEntry>(problem, settings, on_progress), std::nullopt);
}

}  // namespace navbench::detail
