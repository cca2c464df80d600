#include "progress.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <utility>

#include "console.hpp"
#include "navbench/core/text.hpp"

namespace navbench::cli {
namespace {

using detail::Progress;

constexpr std::int64_t bar_interval_ns = 200'000'000;
/// Keeps the bar's line within 80 columns, since one that wraps cannot be erased.
constexpr std::size_t longest_name = 28;

/// Of one preparation, or else of all the searches.
double share_done(const Progress& progress) {
  if (progress.stage == Progress::Stage::preparing) return progress.prepared;
  return static_cast<double>(progress.done) / static_cast<double>(progress.total);
}

std::string doing(const Progress& progress) {
  const char* verb = progress.stage == Progress::Stage::preparing    ? "preparing"
                     : progress.stage == Progress::Stage::warming_up ? "warming up"
                                                                     : "running";
  return fmt::format("{} {}", verb, printable(progress.algo.substr(0, longest_name)));
}

std::string describe(const Progress& progress, std::int64_t elapsed_ns) {
  return fmt::format("{:.0f}% after {} s: {}", std::floor(100 * share_done(progress)),
                     elapsed_ns / 1'000'000'000, doing(progress));
}

}  // namespace

ProgressDisplay::ProgressDisplay()
    : on_terminal_(is_terminal()), due_ns_(on_terminal_ ? 0 : log_interval_ns) {}

ProgressDisplay::~ProgressDisplay() { erase(); }

void ProgressDisplay::erase() {
  if (std::exchange(has_drawn_, false)) std::fputs(erase_line, stderr);
}

void ProgressDisplay::watch(detail::RunOptions& options) {
  options.progress = [this](const Progress& progress) { update(progress); };
  options.note = [this](const std::string& note) {
    erase();
    tell(note);
  };
}

void ProgressDisplay::update(const Progress& progress) {
  const std::int64_t now_ns = clock_.elapsed_ns();
  // A preparation may take long, and report only its start.
  const bool is_urgent =
      on_terminal_ && progress.stage == Progress::Stage::preparing && progress.algo != drawn_algo_;
  const bool is_due = now_ns >= due_ns_ || is_urgent;
  if (is_due || progress.stage != stage_) {
    stage_ = progress.stage;
    stalled_.reset();
    if (on_terminal_ && stage_ != Progress::Stage::searching) stalled_.emplace(doing(progress));
  }
  if (!is_due) return;
  due_ns_ = now_ns + (on_terminal_ ? bar_interval_ns : log_interval_ns);
  if (!on_terminal_) return tell(describe(progress, now_ns));
  const std::string bar(static_cast<std::size_t>(bar_width * share_done(progress)), '#');
  const std::string line =
      fmt::format("{}[{:<{}}] {}", erase_line, bar, bar_width, describe(progress, now_ns));
  std::fputs(line.c_str(), stderr);
  has_drawn_ = true;
  drawn_algo_ = progress.algo;
}

}  // namespace navbench::cli
