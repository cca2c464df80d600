// Finding files by a pattern, as a shell does.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace navbench::detail {

inline bool is_glob(std::string_view pattern) {
  return pattern.find_first_of("*?[") != std::string_view::npos;
}

/// The files that `pattern` names from `folder`, spelled as from there, in order of name. It takes
/// `*`, `?` and `[a-z]`, and `**` for any depth of folders. Those match no hidden name, and a part
/// that is some file's very name is no pattern.
std::vector<std::filesystem::path> glob(const std::filesystem::path& folder,
                                        const std::filesystem::path& pattern);

}  // namespace navbench::detail
