// One client's socket, as the stream from which cpp-httplib reads requests. The library's own
// stream would take headers and chunks of any size, for as long as they keep coming.
#pragma once

#include <httplib.h>

#include <array>
#include <chrono>
#include <cstddef>
#include <string>

namespace navbench::cli {

/// What only some releases of cpp-httplib ask of a stream. Reads and writes do their own waiting.
// NOLINTBEGIN(modernize-use-override)
class PortableStream : public httplib::Stream {
 public:
  virtual bool is_readable() const { return true; }
  virtual bool is_writable() const { return true; }
  virtual bool wait_readable() const { return true; }
  virtual bool wait_writable() const { return true; }
  virtual time_t duration() const { return 0; }
  virtual void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  virtual void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
};
// NOLINTEND(modernize-use-override)

class Connection final : public PortableStream {
 public:
  /// Takes over the socket.
  explicit Connection(int socket) : socket_(socket) {}
  ~Connection() override;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// From now on, reads fail once they have given `bytes` in all, or once `time` has passed.
  void allow(std::size_t bytes, std::chrono::seconds time);
  /// False if the client has left, or sends nothing in the time that is allowed.
  bool has_input();

  ssize_t read(char* bytes, std::size_t size) override;
  ssize_t write(const char* bytes, std::size_t size) override;
  int socket() const override { return socket_; }

 private:
  int socket_;
  std::size_t allowed_ = 0;
  std::chrono::steady_clock::time_point deadline_;
  std::array<char, 16384> buffer_{};
  std::size_t next_ = 0;
  std::size_t end_ = 0;
};

}  // namespace navbench::cli
