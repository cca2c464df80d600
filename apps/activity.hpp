// Says on stderr what the command is busy with, even if the work itself never reports.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace navbench::cli {

/// Between two lines of progress, where stderr is not a terminal.
inline constexpr std::int64_t log_interval_ns = 30'000'000'000;
inline constexpr int bar_width = 20;
inline constexpr const char* erase_line = "\r\x1b[K";

/// While it lives, a terminal has a line such as "3 s: loading city.obj", and a log gets one now
/// and then. Quick work shows nothing. It is for the main thread, and the newest one is shown.
class Activity {
 public:
  explicit Activity(std::string_view doing);
  /// Erases the line.
  ~Activity();
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;

  /// Adds a bar to the line, for work that knows how far it has come.
  static void advance(double share);

 private:
  std::string outer_;
};

/// Returns `work()`.
template <class Work>
auto busy_with(std::string_view doing, Work work) {
  const Activity activity(doing);
  return work();
}

/// Whether stderr is a terminal that can erase a line.
bool is_terminal();
/// Makes way for a line of text.
void erase_activity();

}  // namespace navbench::cli
