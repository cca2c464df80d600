#include "navbench/algorithms/plugin/prepared_entry.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {

namespace fs = std::filesystem;

EntryAnswer EntryProcess::await(double limit_s,
                                const std::function<bool(std::int64_t)>& is_wanted) {
  Stopwatch silence;
  std::size_t logged = 0;
  EntryAnswer answer;
  const auto keep_waiting = [&] {
    if (const std::size_t size = log.contents().size(); std::exchange(logged, size) != size)
      silence = {};
    const std::int64_t silent_ns = silence.elapsed_ns();
    answer.was_left = !is_wanted(silent_ns) || 1e-9 * static_cast<double>(silent_ns) > limit_s;
    return !answer.was_left;
  };
  bool has_come = child.channel().receive(&answer.reply, sizeof answer.reply, keep_waiting);
  if (has_come) {
    answer.bytes.resize(answer.reply.size);
    has_come = child.channel().receive(answer.bytes.data(), answer.bytes.size(), keep_waiting);
  }
  answer.silent_ns = silence.elapsed_ns();
  if (!has_come) {
    answer.failure =
        answer.was_left ? fmt::format("hung (no answer in {} s)", limit_s) : child.finish();
  } else if (answer.reply.kind != EntryReply::Kind::done) {
    answer.failure = printable(answer.bytes);
  }
  return answer;
}

TemporaryFolder::TemporaryFolder()
    : path_((fs::temp_directory_path() / "navbench-plugin-XXXXXX").string()) {
  if (mkdtemp(path_.data()) == nullptr) {
    throw InputError(path_, "cannot make a folder: " + std::generic_category().message(errno));
  }
}

void TemporaryFolder::remove() const {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::uint64_t TemporaryFolder::bytes() const {
  std::uint64_t sum = 0;
  for (const auto& entry : fs::recursive_directory_iterator(path_)) {
    if (entry.is_regular_file()) sum += entry.file_size();
  }
  return sum;
}

PreparedEntry::PreparedEntry(const Problem& problem, PluginSettings settings,
                             const ProgressCallback& on_progress)
    : settings_(std::move(settings)),
      job_{fs::absolute(settings_.library).string(), folder_.path() + "/index", problem.world(),
           problem.rules.terrain, problem.rules.endpoints} {
  const auto is_wanted = [&](std::int64_t /*silent_ns*/) { return on_progress(0), true; };
  EntryProcess preprocessor(
      [this](Channel channel, SharedLog&) { preprocess_entry(job_, channel); },
      [this] { folder_.remove(); });
  const EntryAnswer preprocessed = preprocessor.await(settings_.prepare_limit_s, is_wanted);
  if (preprocessed.reply.kind == EntryReply::Kind::not_a_plugin) {
    throw InputError(settings_.library, preprocessed.failure);
  }
  failure_ = preprocessed.failure;
  if (!failure_.empty()) return;
  if (settings_.name.empty()) settings_.name = trimmed(preprocessed.bytes);
  // It may still be writing out its files.
  preprocessor.child.finish();

  first_server_ = start_server();
  const EntryAnswer ready = first_server_->await(settings_.prepare_limit_s, is_wanted);
  failure_ = ready.failure;
  if (!failure_.empty()) first_server_.reset();
  preparation_ = {.prepare_ns = preprocessed.reply.timing.own_ns() + ready.reply.timing.own_ns(),
                  .index_bytes = std::max(folder_.bytes(), ready.reply.start_up_bytes)};
  resident_when_ready_ = ready.reply.peak_resident;
  takes_changes_ = ready.reply.takes_changes != 0;
}

std::unique_ptr<EntryProcess> PreparedEntry::take_first_server() const {
  const std::scoped_lock lock(mutex_);
  return std::move(first_server_);
}

std::unique_ptr<EntryProcess> PreparedEntry::start_server() const {
  return std::make_unique<EntryProcess>(
      [this](Channel channel, SharedLog& log) { serve_entry(job_, channel, log); },
      [this] { folder_.remove(); });
}

}  // namespace navbench::detail
