// Writing a file all or nothing: whatever goes wrong, what was there before is still there.
#pragma once

#include <csignal>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "navbench/support/input_file.hpp"

namespace navbench::detail {

/// Puts off Ctrl-C, and other requests to stop, on this thread while it lives. Writing a file holds
/// one, so that no part is left behind.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;

 private:
  sigset_t before_{};
};

/// Throws the InputError that `write_file` would, as far as that can be told beforehand, and
/// changes nothing. Call it before long work whose result is to be written.
void check_writable(const std::filesystem::path& path);

/// Writes beside `path`, then renames. A symbolic link is followed, and an existing file keeps its
/// permissions. A device, a FIFO, /dev/stdout or "-" for it is written to directly. Throws
/// InputError.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// Takes the next piece of a file.
using Append = std::function<void(std::string_view)>;

/// Like `write_file`, for contents that `produce` makes piece by piece.
void write_pieces(const std::filesystem::path& path,
                  const std::function<void(const Append&)>& produce);

struct Output {
  std::filesystem::path path;
  std::string_view contents;
};

/// For files that belong together: none is replaced until all are written.
void write_files(const std::vector<Output>& outputs);
inline void write_files(std::span<const InputFile> files) {
  std::vector<Output> outputs;
  outputs.reserve(files.size());
  for (const auto& [name, bytes] : files) outputs.push_back({name, bytes});
  write_files(outputs);
}

/// True for a device, a FIFO or /dev/stdout. Throws InputError if `path` cannot be written.
bool is_stream(const std::filesystem::path& path);

}  // namespace navbench::detail
