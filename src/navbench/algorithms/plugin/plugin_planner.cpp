#include "navbench/algorithms/plugin/plugin_planner.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <mutex>
#include <optional>

#include "navbench/algorithms/plugin/entry_host.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

class TemporaryFolder {
 public:
  TemporaryFolder() : path_((fs::temp_directory_path() / "navbench-plugin-XXXXXX").string()) {
    if (mkdtemp(path_.data()) == nullptr) {
      throw InputError(path_, "cannot make a folder: " + std::generic_category().message(errno));
    }
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { remove(); }

  const std::string& path() const { return path_; }
  void remove() const {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  std::uint64_t bytes() const {
    std::uint64_t sum = 0;
    for (const auto& entry : fs::recursive_directory_iterator(path_)) {
      if (entry.is_regular_file()) sum += entry.file_size();
    }
    return sum;
  }

 private:
  std::string path_;
};

struct Answer {
  EntryReply reply{};
  std::string bytes{};
  /// What the plug-in did in place of answering, as a phrase that follows its name.
  std::string failure{};
  /// It was still at work when the wait ended.
  bool was_left = false;
};

/// Waits for at most `limit_s`, and for as long as `is_wanted`.
Answer await(ChildProcess& child, double limit_s, const std::function<bool()>& is_wanted) {
  const Stopwatch clock;
  Answer answer;
  const auto keep_waiting = [&] {
    answer.was_left = !is_wanted() || 1e-9 * static_cast<double>(clock.elapsed_ns()) > limit_s;
    return !answer.was_left;
  };
  bool has_come = child.channel().receive(&answer.reply, sizeof answer.reply, keep_waiting);
  if (has_come) {
    answer.bytes.resize(answer.reply.size);
    has_come = child.channel().receive(answer.bytes.data(), answer.bytes.size(), keep_waiting);
  }
  if (!has_come) {
    answer.failure =
        answer.was_left ? fmt::format("hung (no answer in {} s)", limit_s) : child.finish();
  } else if (answer.reply.kind != EntryReply::Kind::done) {
    answer.failure = printable(answer.bytes);
  }
  return answer;
}

Result result_of(const Answer& answer, Query query) {
  Result result{.status = Status::no_path};
  if (answer.reply.has_counters != 0) {
    result.expanded = answer.reply.expanded;
    result.generated = answer.reply.generated;
  }
  std::vector<Cell> cells(answer.bytes.size() / sizeof(Cell));
  if (!cells.empty()) std::memcpy(cells.data(), answer.bytes.data(), cells.size() * sizeof(Cell));
  // The interface has one answer for "no path" and "there already".
  if (cells.empty() && query.start == query.goal) cells = {query.start};
  if (cells.empty()) return result;
  for (const Cell cell : cells) result.path.points.push_back(centre_of(cell));
  result.status = Status::found;
  result.cost = result.path.length();
  return result;
}

/// A plug-in that has preprocessed one version of a world. Its servers all start from that one.
class PreparedEntry {
 public:
  PreparedEntry(const Problem& problem, PluginSettings settings,
                const ProgressCallback& on_progress)
      : settings_(std::move(settings)),
        job_{fs::absolute(settings_.library).string(), folder_.path() + "/index", problem.world(),
             problem.rules.terrain} {
    const auto is_wanted = [&] { return on_progress(0), true; };
    const auto preprocessor = start(preprocess_entry);
    const Answer preprocessed = await(*preprocessor, settings_.prepare_limit_s, is_wanted);
    if (preprocessed.reply.kind == EntryReply::Kind::not_a_plugin) {
      throw InputError(settings_.library, preprocessed.failure);
    }
    failure_ = preprocessed.failure;
    if (!failure_.empty()) return;
    // It may still be writing out its files.
    preprocessor->finish();

    first_server_ = start(serve_entry);
    const Answer ready = await(*first_server_, settings_.prepare_limit_s, is_wanted);
    failure_ = ready.failure;
    if (!failure_.empty()) first_server_.reset();
    preparation_ = {.prepare_ns = preprocessed.reply.time_ns + ready.reply.time_ns,
                    .index_bytes = std::max(folder_.bytes(), ready.reply.start_up_bytes)};
    resident_when_ready_ = ready.reply.peak_resident;
    takes_changes_ = ready.reply.takes_changes != 0;
  }

  Preparation preparation() const { return preparation_; }
  /// Empty if it is ready.
  const std::string& failure() const { return failure_; }
  /// An entry that failed to prepare would only fail again.
  bool serves_later_versions() const { return takes_changes_ || !failure_.empty(); }
  const Terrain& terrain() const { return job_.terrain; }

  /// Null after the first call.
  std::unique_ptr<ChildProcess> take_first_server() const {
    const std::scoped_lock lock(mutex_);
    return std::move(first_server_);
  }

  std::uint64_t resident_when_ready() const { return resident_when_ready_; }
  const PluginSettings& settings() const { return settings_; }

  std::unique_ptr<ChildProcess> start(void (*work)(const EntryJob&, Channel)) const {
    return std::make_unique<ChildProcess>([&](Channel channel) { work(job_, channel); },
                                          [this] { folder_.remove(); });
  }

 private:
  PluginSettings settings_;
  TemporaryFolder folder_;
  EntryJob job_;
  Preparation preparation_;
  std::uint64_t resident_when_ready_ = 0;
  std::string failure_;
  bool takes_changes_ = false;
  mutable std::unique_ptr<ChildProcess> first_server_;
  mutable std::mutex mutex_;
};

class PluginPlanner final : public Planner {
 public:
  PluginPlanner(std::shared_ptr<const PreparedEntry> prepared, std::optional<World> later)
      : entry(std::move(prepared)), edited(std::move(later)) {}

  std::unique_ptr<Searcher> make_searcher() const override;
  Preparation preparation() const override { return entry->preparation(); }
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
    const Query farewell{no_more_queries, {}};
    if (server_ && server_->channel().send(&farewell, sizeof farewell)) server_->finish();
  }

  Result search(Query query, const Control& control) override {
    time_ns_ = 0;
    const auto is_cancelled = [&] { return control.cancelled && control.cancelled(); };
    if (!server_ && last_word_.empty()) restart([&] { return !is_cancelled(); });
    if (!last_word_.empty()) return failed(last_word_);
    if (!server_) return {.status = Status::cancelled};

    // A plug-in cannot be told to stop, only killed. A little patience saves most restarts.
    constexpr double patience_ms = 250;
    const double timeout_ms = control.budget.timeout_ms.value_or(INFINITY);
    const Stopwatch clock;
    const auto waited_ms = [&] { return 1e-6 * static_cast<double>(clock.elapsed_ns()); };
    server_->channel().send(&query, sizeof query);
    const Answer answer = await(*server_, entry_.settings().query_limit_s, [&] {
      return !is_cancelled() && waited_ms() < timeout_ms + patience_ms;
    });
    time_ns_ = answer.failure.empty() ? answer.reply.time_ns : clock.elapsed_ns();
    if (answer.failure.empty()) {
      scratch_bytes_ =
          std::max<std::size_t>(scratch_bytes_, answer.reply.peak_resident - resident_when_ready_);
      if (1e-6 * static_cast<double>(time_ns_) > timeout_ms) return {.status = Status::timeout};
      return result_of(answer, query);
    }

    server_.reset();
    if (answer.was_left && is_cancelled()) return {.status = Status::cancelled};
    if (answer.was_left && waited_ms() > timeout_ms) return {.status = Status::timeout};
    if (answer.was_left ? ++hangs_ == max_hangs : ++crashes_ == max_crashes) {
      last_word_ = answer.failure + " too often to be asked again";
    }
    return failed(answer.failure);
  }

  bool follow(const Planner& next, Changes changes) override {
    planner_ = &dynamic_cast<const PluginPlanner&>(next);
    const Stopwatch clock;
    const std::int64_t own_ns = tell_of(changes, [] { return true; });
    follow_overhead_ns_ = clock.elapsed_ns() - own_ns;
    return true;
  }
  std::int64_t follow_overhead_ns() const override { return follow_overhead_ns_; }

  std::optional<std::int64_t> own_time_ns() const override { return time_ns_; }
  std::size_t scratch_bytes() const override { return scratch_bytes_; }

 private:
  /// Each costs a restart, and a hang its whole limit too.
  static constexpr int max_hangs = 3;
  static constexpr int max_crashes = 100;

  static Result failed(const std::string& failure) {
    return {.status = Status::error, .message = "the plug-in " + failure};
  }

  void restart(const std::function<bool()>& is_wanted) {
    server_ = entry_.start(serve_entry);
    const Answer ready = await(*server_, entry_.settings().prepare_limit_s, is_wanted);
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
    const Channel channel = server_->channel();
    const Query heading{patches_follow, {static_cast<int>(boxes.size())}};
    channel.send(&heading, sizeof heading);
    for (const Box& box : boxes) {
      const auto bits = patch_bits(world, entry_.terrain(), box);
      channel.send(&box, sizeof box);
      channel.send(bits.data(), bits.size());
    }
    const Answer answer = await(*server_, entry_.settings().prepare_limit_s, is_wanted);
    if (answer.failure.empty()) return answer.reply.time_ns;
    server_.reset();
    if (is_wanted()) last_word_ = answer.failure + " in gppc_map_change";
    return 0;
  }

  const PluginPlanner* planner_;
  const PreparedEntry& entry_;
  std::unique_ptr<ChildProcess> server_;
  std::uint64_t resident_when_ready_;
  std::size_t scratch_bytes_ = 0;
  /// Once set, it is the answer to every query.
  std::string last_word_;
  std::int64_t time_ns_ = 0;
  std::int64_t follow_overhead_ns_ = 0;
  int hangs_ = 0;
  int crashes_ = 0;
};

std::unique_ptr<Searcher> PluginPlanner::make_searcher() const {
  return std::make_unique<PluginSearcher>(*this);
}

}  // namespace

std::unique_ptr<Planner> plan_plugin(const Problem& problem, const PluginSettings& settings,
                                     const ProgressCallback& on_progress) {
  if (std::error_code ignored; !fs::is_regular_file(settings.library, ignored)) {
    throw InputError(settings.library, "there is no such file");
  }
  return std::make_unique<PluginPlanner>(
      std::make_shared<const PreparedEntry>(problem, settings, on_progress), std::nullopt);
}

}  // namespace navbench::detail
