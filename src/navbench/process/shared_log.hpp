// Bytes that a child process appends, and that its parent can still read if the child dies.
#pragma once

#include <atomic>
#include <cstddef>
#include <string_view>

namespace navbench::detail {

/// Make it before the child. Appending takes no call to the system, and wakes nobody.
class SharedLog {
 public:
  SharedLog();
  SharedLog(const SharedLog&) = delete;
  SharedLog& operator=(const SharedLog&) = delete;
  ~SharedLog();

  /// Adds both or, if they do not fit, neither.
  bool append(std::string_view heading, std::string_view body);
  std::string_view contents() const;
  void clear() { pages_->size = 0; }
  /// Makes all of it part of this process's memory now, and not when it is first written.
  void touch();

 private:
  static constexpr std::size_t capacity = std::size_t{256} * 1024;

  struct Pages {
    std::atomic<std::size_t> size;
    char bytes[capacity];
  };

  Pages* pages_;
};

}  // namespace navbench::detail
