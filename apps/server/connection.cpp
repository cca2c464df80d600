#include "connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

namespace navbench::cli {

// Closing with input unread resets the connection, and the client would never see why it was
// refused. So input is thrown away for a moment first.
Connection::~Connection() {
  shutdown(socket_, SHUT_WR);
  allow(0, std::chrono::seconds(1));
  while (has_input()) next_ = end_;
  close(socket_);
}

void Connection::allow(std::size_t bytes, std::chrono::seconds time) {
  allowed_ = bytes;
  deadline_ = std::chrono::steady_clock::now() + time;
}

bool Connection::has_input() {
  if (next_ < end_) return true;
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(deadline_ - std::chrono::steady_clock::now());
  pollfd wanted{.fd = socket_, .events = POLLIN, .revents = 0};
  if (left.count() <= 0 || poll(&wanted, 1, static_cast<int>(left.count())) <= 0) return false;
  next_ = 0;
  end_ = std::max<ssize_t>(recv(socket_, buffer_.data(), buffer_.size(), 0), 0);
  return end_ > 0;
}

ssize_t Connection::read(char* bytes, std::size_t size) {
  if (allowed_ == 0 || !has_input()) return -1;
  const std::size_t count = std::min({size, allowed_, end_ - next_});
  std::copy_n(buffer_.data() + next_, count, bytes);
  next_ += count;
  allowed_ -= count;
  return static_cast<ssize_t>(count);
}

ssize_t Connection::write(const char* bytes, std::size_t size) {
  return send(socket_, bytes, size, MSG_NOSIGNAL);
}

}  // namespace navbench::cli
