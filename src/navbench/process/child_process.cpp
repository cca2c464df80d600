#include "navbench/process/child_process.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>
#include <thread>

namespace navbench::detail {
namespace {

/// An inherited socket would keep another child's link open, and a pipe would keep its reader
/// waiting.
void close_all_above(int last) {
#ifdef __linux__
  if (close_range(last + 1, ~0U, 0) == 0) return;
#endif
  const long limit = std::min(sysconf(_SC_OPEN_MAX), 1L << 16);
  for (int file = last + 1; file < limit; ++file) close(file);
}

[[noreturn]] void be_the_child(int socket, const std::function<void(Channel)>& work,
                               const std::function<void()>& if_orphaned) noexcept {
  constexpr int link = STDERR_FILENO + 1;
  dup2(socket, link);
  close_all_above(link);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  // Ctrl-C reaches the whole group, and it is for the parent to say what it means.
  for (const int signal : {SIGINT, SIGHUP}) std::signal(signal, SIG_IGN);
  for (const int signal : {SIGTERM, SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL})
    std::signal(signal, SIG_DFL);
  std::thread([&if_orphaned] {
    pollfd parent{.fd = link, .events = 0, .revents = 0};
    while (poll(&parent, 1, -1) < 0) {
    }
    if_orphaned();
    _exit(1);
  }).detach();
  work(Channel(link));
  std::fflush(nullptr);
  _exit(0);
}

}  // namespace

bool Channel::send(const void* bytes, std::size_t size) const {
  for (const auto* next = static_cast<const char*>(bytes); size > 0;) {
    const ssize_t count = ::send(socket_, next, size, MSG_NOSIGNAL);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return false;
    next += count;
    size -= count;
  }
  return true;
}

bool Channel::receive(void* bytes, std::size_t size,
                      const std::function<bool()>& keep_waiting) const {
  constexpr int interval_ms = 20;
  for (auto* next = static_cast<char*>(bytes); size > 0;) {
    pollfd other{.fd = socket_, .events = POLLIN, .revents = 0};
    if (poll(&other, 1, keep_waiting ? interval_ms : -1) <= 0) {
      if (keep_waiting && !keep_waiting()) return false;
      continue;
    }
    const ssize_t count = recv(socket_, next, size, 0);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    next += count;
    size -= count;
  }
  return true;
}

ChildProcess::ChildProcess(const std::function<void(Channel)>& work,
                           const std::function<void()>& if_orphaned) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a process");
  }
  // Or the child would write out its copy of whatever is buffered.
  std::fflush(nullptr);
  id_ = fork();
  if (id_ == 0) be_the_child(ends[1], work, if_orphaned);
  const int error = errno;
  close(ends[1]);
  if (id_ < 0) {
    close(ends[0]);
    throw std::system_error(error, std::generic_category(), "cannot start a process");
  }
  channel_ = Channel(ends[0]);
}

ChildProcess::~ChildProcess() {
  if (id_ > 0) {
    kill(id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
  close(channel_.socket());
}

std::string ChildProcess::finish() {
  constexpr int grace_ms = 1000;
  pollfd child{.fd = channel_.socket(), .events = 0, .revents = 0};
  poll(&child, 1, grace_ms);
  // A process that has begun to end keeps its own status.
  kill(id_, SIGKILL);
  int status = 0;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = -1;
  if (WIFSIGNALED(status)) return fmt::format("crashed ({})", strsignal(WTERMSIG(status)));
  return fmt::format("exited with code {}", WEXITSTATUS(status));
}

}  // namespace navbench::detail
