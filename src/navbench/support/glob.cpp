#include "navbench/support/glob.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

/// "*.map" takes ARENA.MAP too, which would otherwise be left out in silence.
bool matches(const char* pattern, const std::string& name) {
  const std::size_t dot = std::min(name.find('.'), name.size());
  const std::string lower = name.substr(0, dot) + lowercase(name.substr(dot));
  return fnmatch(pattern, name.c_str(), FNM_PERIOD) == 0 ||
         fnmatch(pattern, lower.c_str(), FNM_PERIOD) == 0;
}

/// The entries of `folder / parent` that match. One that cannot be listed is an error, because its
/// maps would be left out in silence.
Paths children(const fs::path& folder, const fs::path& parent, const char* pattern) {
  Paths found;
  std::error_code error;
  const fs::path listed = folder / parent / ".";
  if (!is_directory(listed, error)) return found;
  for (fs::directory_iterator entry(listed, error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path name = entry->path().filename();
    if (matches(pattern, name.native())) found.push_back(parent / name);
  }
  if (error) throw InputError((folder / parent).string(), "cannot read: " + error.message());
  return found;
}

/// Adds every folder below those in `paths`. Links are not followed, since they may form a loop.
void add_descendants(const fs::path& folder, Paths& paths) {
  std::error_code ignored;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    for (fs::path& child : children(folder, paths[i], "*")) {
      if (is_directory(symlink_status(folder / child, ignored))) paths.push_back(std::move(child));
    }
  }
}

}  // namespace

Paths glob(const fs::path& folder, const fs::path& pattern) {
  std::error_code ignored;
  Paths paths{fs::path()};
  for (const fs::path& part : pattern.filename() == "**" ? pattern / "*" : pattern) {
    if (part == "**") {
      add_descendants(folder, paths);
      continue;
    }
    Paths deeper;
    for (const fs::path& parent : paths) {
      if (exists(symlink_status(folder / parent / part, ignored))) {
        deeper.push_back(parent / part);
      } else if (is_glob(part.native())) {
        std::ranges::move(children(folder, parent, part.c_str()), std::back_inserter(deeper));
      }
    }
    paths = std::move(deeper);
  }
  std::erase_if(paths, [&](const fs::path& path) { return is_directory(folder / path, ignored); });
  std::ranges::sort(paths);
  return paths;
}

}  // namespace navbench::detail
