// The formats that reports come in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace navbench::detail {

/// Every command has those up to `latex`. One that has others names them as its `extras`.
enum class Format : std::uint8_t {
  table,
  json,
  csv,
  markdown,
  latex,
  html,
  junit,
  google_benchmark,
  github_action_benchmark,
  obj,
};

using Formats = std::vector<Format>;

std::vector<std::string> format_names(const Formats& extras = {});
/// With their dots.
std::vector<std::string> format_extensions(const Formats& extras = {});

/// Throws InputError, with the nearest name.
Format parse_format(std::string_view name, const Formats& extras = {});

/// The format that a file's extension stands for, in any case.
std::optional<Format> format_of(const std::filesystem::path& file, const Formats& extras = {});
/// The same, but throws InputError if it stands for none.
Format required_format_of(const std::filesystem::path& file, const Formats& extras = {});

}  // namespace navbench::detail
