#include "navbench/report/format.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

struct Spelling {
  Format format;
  std::string_view name;
  std::string_view extension{};
};

std::vector<Spelling> spellings(const Formats& extras) {
  std::vector<Spelling> all{{Format::table, "table", ".txt"},
                            {Format::json, "json", ".json"},
                            {Format::csv, "csv", ".csv"},
                            {Format::markdown, "markdown", ".md"},
                            {Format::latex, "latex", ".tex"},
                            {Format::html, "html", ".html"},
                            {Format::junit, "junit", ".xml"},
                            {Format::google_benchmark, "google-benchmark"},
                            {Format::github_action_benchmark, "github-action-benchmark"},
                            {Format::obj, "obj", ".obj"}};
  std::erase_if(all, [&extras](const Spelling& entry) {
    return entry.format > Format::latex && std::ranges::count(extras, entry.format) == 0;
  });
  return all;
}

}  // namespace

std::vector<std::string> format_names(const Formats& extras) {
  std::vector<std::string> names;
  for (const Spelling& entry : spellings(extras)) names.emplace_back(entry.name);
  return names;
}

std::vector<std::string> format_extensions(const Formats& extras) {
  std::vector<std::string> extensions;
  for (const Spelling& entry : spellings(extras)) {
    if (!entry.extension.empty()) extensions.emplace_back(entry.extension);
  }
  return extensions;
}

Format parse_format(std::string_view name, const Formats& extras) {
  for (const Spelling& entry : spellings(extras)) {
    if (entry.name == (name == "md" ? "markdown" : name)) return entry.format;
  }
  throw InputError(unknown_name("format", name, format_names(extras)));
}

std::optional<Format> format_of(const std::filesystem::path& file, const Formats& extras) {
  std::string extension = lowercase(file.extension().string());
  if (extension == ".markdown") extension = ".md";
  if (extension == ".htm") extension = ".html";
  for (const Spelling& entry : spellings(extras)) {
    if (!extension.empty() && entry.extension == extension) return entry.format;
  }
  return std::nullopt;
}

Format required_format_of(const std::filesystem::path& file, const Formats& extras) {
  if (const auto format = format_of(file, extras)) return *format;
  throw InputError(file.string(), fmt::format("unknown extension: use one of {}",
                                              fmt::join(format_extensions(extras), ", ")));
}

}  // namespace navbench::detail
