#include "navbench/support/input_file.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "navbench/core/error.hpp"
#include "navbench/support/unpack.hpp"

namespace navbench::detail {
namespace {

/// Reads in blocks, because a pipe has no size to ask for.
std::string read_bytes(const std::filesystem::path& path, const Limits& limits, Limit limit) {
  const auto check_size = [&](std::uint64_t size) {
    if (size <= limits.*limit) return;
    throw InputError(path.string(),
                     "the file is larger than " + limit_and_remedy(limits, limit, size));
  };
  std::error_code error;
  if (is_directory(path, error)) throw InputError(path.string(), "this is a folder, not a file");
  std::string bytes;
  if (const auto size = file_size(path, error); !error) {
    check_size(size);
    bytes.reserve(size);
  }
  std::ifstream stream(path, std::ios::binary);
  std::string block(std::size_t{1} << 16, '\0');
  while (stream) {
    stream.read(block.data(), std::ssize(block));
    const auto count = static_cast<std::size_t>(stream.gcount());
    check_size(bytes.size() + count);
    bytes.append(block, 0, count);
  }
  if (!stream.eof()) {
    throw InputError(path.string(), "cannot read: " + std::generic_category().message(errno));
  }
  return bytes;
}

}  // namespace

InputFile read_input(const std::filesystem::path& path,
                     const std::vector<std::string_view>& extensions, const Limits& limits,
                     Limit own) {
  if (path.empty()) throw InputError("a file name is empty");
  InputFile file{path.string(), read_bytes(path, limits, own ? own : &Limits::file_bytes)};
  for (std::uint64_t depth = 0; is_packed(file); ++depth) {
    if (depth == limits.nesting) {
      throw InputError(file.name, "archives are nested deeper than " +
                                      limit_and_remedy(limits, &Limits::nesting, depth + 1));
    }
    file = unpack(file, extensions, limits, own ? own : &Limits::unpacked_bytes);
  }
  return file;
}

}  // namespace navbench::detail
