// A timer's signal draws the line. A thread would do too, but once a process has had a second
// thread its allocator takes locks, and the searches that are timed later would pay for that.
#include "activity.hpp"

#include <pthread.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdlib>

#include "navbench/core/stopwatch.hpp"
#include "navbench/core/text.hpp"

namespace navbench::cli {
namespace {

constexpr std::int64_t second_ns = 1'000'000'000;
/// Keeps the line within 80 columns, since one that wraps cannot be erased.
constexpr std::size_t longest_text = 40;

/// Like the stream and the signal, this is one to a process.
struct {
  /// The signal reads the rest only while this is set.
  std::atomic<bool> is_ready = false;
  std::atomic<bool> is_drawn = false;
  /// Below 0 if unknown.
  std::atomic<int> percent = -1;
  std::string doing;
  bool on_terminal = false;
  pthread_t thread{};
  Stopwatch clock;
  std::int64_t due_ns = 0;
} shown;

/// Builds a line without allocating, as a signal's handler must.
class Line {
 public:
  Line& operator<<(std::string_view text) {
    end_ = std::ranges::copy(text, end_).out;
    return *this;
  }
  Line& operator<<(std::int64_t number) {
    end_ = std::to_chars(end_, letters_.data() + letters_.size(), number).ptr;
    return *this;
  }
  void write() const {
    [[maybe_unused]] const auto written =
        ::write(STDERR_FILENO, letters_.data(), end_ - letters_.data());
  }

 private:
  std::array<char, 160> letters_{};
  char* end_ = letters_.data();
};

void draw_if_due() {
  if (!shown.is_ready.exchange(false)) return;
  if (const std::int64_t now_ns = shown.clock.elapsed_ns(); now_ns >= shown.due_ns) {
    shown.due_ns = now_ns + (shown.on_terminal ? second_ns / 5 : log_interval_ns);
    const int percent = shown.percent;
    Line line;
    line << (shown.on_terminal ? erase_line : "navbench: ");
    if (percent >= 0 && shown.on_terminal) {
      line << "[";
      for (int i = 0; i < bar_width; ++i) line << (i < percent * bar_width / 100 ? "#" : " ");
      line << "] ";
    }
    if (percent >= 0) line << percent << "% after ";
    (line << now_ns / second_ns << " s: " << shown.doing << (shown.on_terminal ? "" : "\n"))
        .write();
    shown.is_drawn = shown.on_terminal;
  }
  shown.is_ready = true;
}

void on_timer(int signal) {
  const int error = errno;
  if (pthread_equal(pthread_self(), shown.thread) != 0) {
    draw_if_due();
  } else {
    pthread_kill(shown.thread, signal);
  }
  errno = error;
}

/// It counts processor time, so it wakes no process that waits. 0 stops it.
void set_timer(int microseconds) {
  const itimerval timer{{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

void begin() {
  shown.on_terminal = is_terminal();
  shown.thread = pthread_self();
  shown.clock = {};
  shown.due_ns = shown.on_terminal ? second_ns / 2 : log_interval_ns;
  struct sigaction action{};
  action.sa_handler = on_timer;
  action.sa_flags = SA_RESTART;
  sigaction(SIGVTALRM, &action, nullptr);
  set_timer(50'000);
}

std::string shortened(std::string text) {
  if (text.size() <= longest_text) return text;
  std::size_t end = longest_text - 3;
  while ((static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) --end;
  return text.replace(end, std::string::npos, "...");
}

}  // namespace

Activity::Activity(std::string_view doing) : outer_(shortened(printable(doing))) {
  shown.is_ready = false;
  shown.doing.swap(outer_);
  shown.percent = -1;
  if (outer_.empty()) begin();
  shown.is_ready = true;
}

Activity::~Activity() {
  shown.is_ready = false;
  shown.doing.swap(outer_);
  shown.percent = -1;
  if (shown.doing.empty()) {
    set_timer(0);
    erase_activity();
  }
  shown.is_ready = !shown.doing.empty();
}

void Activity::advance(double share) {
  shown.percent = static_cast<int>(100 * std::clamp(share, 0.0, 1.0));
  draw_if_due();
}

bool is_terminal() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void erase_activity() {
  if (shown.is_drawn.exchange(false)) (Line() << erase_line).write();
}

}  // namespace navbench::cli
