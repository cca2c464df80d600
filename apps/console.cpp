#include "console.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "activity.hpp"
#include "command.hpp"
#include "hints.hpp"
#include "navbench/support/shell_word.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace navbench::cli {
namespace {

/// Like the stream and the signals that they are about, these are one to a process.
int print_error = 0;
std::atomic<std::size_t> told = 0;
pthread_t main_thread;

// Files are written all or nothing, so there is nothing to clean up.
void stop(int signal) {
  // The main thread may be putting the signal off, while it writes a file.
  if (pthread_equal(pthread_self(), main_thread) == 0) {
    pthread_kill(main_thread, signal);
    return;
  }
  constexpr std::string_view message = "\nnavbench: interrupted\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  _exit(static_cast<int>(Exit::interrupted));
}

/// A file that took the number of a closed stream would get that stream's text. Writing to these
/// stand-ins fails, as it should.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

#ifdef __linux__
/// Shared libraries allocate as they start, which is before `main`, and only this runs earlier.
void guard_start() {
  std::set_terminate([] {
    if (errno != ENOMEM) std::abort();
    tell("out of memory");
    _exit(static_cast<int>(Exit::bad_input));
  });
}
[[gnu::used, gnu::section(".preinit_array")]] void (*const run_first)() = guard_start;
#endif

}  // namespace

void print(std::string_view text) {
  if (print_error != 0) return;
  erase_activity();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    print_error = errno;
  }
}

void check_printed() {
  if (print_error == 0) return;
  throw InputError("cannot write to standard output: " +
                   std::generic_category().message(print_error));
}

void tell(std::string_view message) {
  // "out of memory" must be told without allocating.
  const std::string fitted = message.find("--") == std::string::npos ? "" : followable(message);
  if (!fitted.empty()) message = fitted;
  erase_activity();
  std::fprintf(stderr, "navbench: %.*s\n", static_cast<int>(message.size()), message.data());
  ++told;
}

std::size_t lines_told() { return told; }

void warn(const std::string& warning) { tell("warning: " + warning); }

std::string shell_word(const std::string& text) { return detail::shell_word(text); }

void tell_current_exception() noexcept {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    tell("out of memory");
  } catch (const std::system_error& error) {
    const bool is_thread = error.code() == std::errc::resource_unavailable_try_again;
    tell(is_thread ? "cannot start a thread or a process: out of memory, or there are too many"
                   : error.what());
  } catch (const std::exception& error) {
    tell(error.what());
  } catch (...) {
    tell("something was thrown that is no std::exception");
  }
}

void guard_process() {
  fill_closed_streams();
  // Memory can run out where nothing may throw, such as in the destructor of a JSON value.
  std::set_terminate([] {
    if (std::current_exception()) {
      tell_current_exception();
    } else if (std::uncaught_exceptions() > 0 && errno == ENOMEM) {
      // Where the function was inlined, GCC does not say what was thrown.
      tell("out of memory");
    } else {
      std::abort();
    }
    _exit(static_cast<int>(Exit::bad_input));
  });
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  main_thread = pthread_self();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that the parent chose to ignore, as nohup does, stays ignored.
    if (std::signal(signal, stop) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

std::filesystem::path program_folder() {
#ifdef __APPLE__
  std::array<char, 4096> buffer{};
  std::uint32_t size = buffer.size();
  const char* program = _NSGetExecutablePath(buffer.data(), &size) == 0 ? buffer.data() : "";
#else
  const char* program = "/proc/self/exe";
#endif
  std::error_code ignored;
  return std::filesystem::canonical(program, ignored).parent_path();
}

}  // namespace navbench::cli
