#include "browser.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

#include "console.hpp"
#include "navbench/core/text.hpp"

#ifdef __APPLE__
extern char** environ;
#endif

namespace navbench::cli {
namespace {

#ifdef __APPLE__
constexpr const char* opener = "open";
#else
constexpr const char* opener = "xdg-open";
#endif

void tell_failure(const std::string& program, const std::string& cause) {
  tell(fmt::format("cannot open a browser ({}: {}); open the address yourself", printable(program),
                   cause));
}

/// Returns 0 or an errno. The child has a process group of its own, so that Ctrl-C here does not
/// close the browser, and none of our streams, so that it keeps no pipe open.
int spawn_apart(pid_t& child, std::string program, std::string argument) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  sigset_t ignored;
  sigemptyset(&ignored);
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&ignored, signal);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  const std::array<char*, 3> words{program.data(), argument.data(), nullptr};
  const int error = posix_spawnp(&child, words[0], &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

}  // namespace

void open_in_browser(const std::string& address) {
  const char* named = std::getenv("BROWSER");
  const std::string program = named != nullptr && *named != '\0' ? named : opener;
  pid_t child = 0;
  if (const int error = spawn_apart(child, program, address)) {
    tell_failure(program, std::generic_category().message(error));
    return;
  }
  std::thread([child, program] {
    int status = 0;
    if (waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) != 0)
      tell_failure(program, fmt::format("exit code {}", WEXITSTATUS(status)));
  }).detach();
}

}  // namespace navbench::cli
