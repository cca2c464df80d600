// A file's bytes, unpacked if they came as .gz, .zip or .tar. Every reader starts from one.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "navbench/core/error.hpp"
#include "navbench/core/load_options.hpp"

namespace navbench::detail {

struct InputFile {
  /// For messages. A member of an archive is "maps.zip/folder/x.map".
  std::string name;
  std::string bytes;
};

/// An archive has none of the members that were asked for.
class NoSuchMember : public InputError {
 public:
  using InputError::InputError;
};

/// `extensions`, in lower case, tell which member of an archive is meant. One may be a whole file
/// name. Throws InputError if the file cannot be read, or is past the limits. `own` stands for both
/// of those on its size.
InputFile read_input(const std::filesystem::path& path,
                     const std::vector<std::string_view>& extensions, const Limits& limits,
                     Limit own = nullptr);

}  // namespace navbench::detail
