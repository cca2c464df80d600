// Reading little-endian binary data. Running past the end is an InputError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "navbench/core/error.hpp"

namespace navbench::detail {

/// Holds views: the name and the bytes must outlive it.
class ByteReader {
 public:
  ByteReader(std::string_view file_name, std::string_view bytes)
      : file_name_(file_name), rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }
  /// At the end, but for a few line ends or zeros that an editor or a writer may have added.
  bool at_padding() const {
    using namespace std::string_view_literals;
    return rest_.size() <= 4 && rest_.find_first_not_of("\r\n\0"sv) == std::string_view::npos;
  }
  std::string_view rest() const { return rest_; }

  std::string_view bytes(std::uint64_t count) {
    if (count > rest_.size()) fail("the file is cut off or corrupt: its data ends too soon");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  /// The next `count` bytes, with an end of their own.
  ByteReader part(std::uint64_t count) { return {file_name_, bytes(count)}; }

  std::uint8_t uint8() { return static_cast<std::uint8_t>(bytes(1)[0]); }
  std::uint32_t uint32() {
    std::uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 8) value |= std::uint32_t{uint8()} << shift;
    return value;
  }
  std::int32_t int32() { return static_cast<std::int32_t>(uint32()); }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(std::string(file_name_), cause);
  }

 private:
  std::string_view file_name_;
  std::string_view rest_;
};

}  // namespace navbench::detail
