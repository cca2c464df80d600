// Code that runs in a process of its own, so that it can crash or hang without harm to this one.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <string>

namespace navbench::detail {

/// One end of the link between parent and child.
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}

  /// Both are false if the other end has gone. `receive` also gives up when `keep_waiting`, which
  /// it asks many times a second, says so.
  bool send(const void* bytes, std::size_t size) const;
  bool receive(void* bytes, std::size_t size, const std::function<bool()>& keep_waiting = {}) const;

  int socket() const { return socket_; }

 private:
  int socket_;
};

class ChildProcess {
 public:
  /// The child is a copy of this process. It runs `work` and ends, with its stdout going to stderr.
  /// Should the parent die first, the child calls `if_orphaned` and ends at once.
  ChildProcess(const std::function<void(Channel)>& work, const std::function<void()>& if_orphaned);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  Channel channel() const { return channel_; }

  /// Gives the child a moment to end, and then kills it. Says how it ended, as in "crashed
  /// (Segmentation fault)".
  std::string finish();

 private:
  pid_t id_ = -1;
  Channel channel_{-1};
};

}  // namespace navbench::detail
