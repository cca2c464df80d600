#include "navbench/support/named_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/support/file_names.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

/// What is left to compare of a name, whatever its folder, case and packing.
std::string plain_name(std::string_view name) { return lowercase(unpacked_name(base_name(name))); }

std::optional<InputFile> read_member(const std::string& name, const fs::path& archive,
                                     const Limits& limits) {
  const std::string wanted = plain_name(name);
  try {
    InputFile member = read_input(archive, {wanted}, limits);
    if (plain_name(member.name) == wanted) return member;
  } catch (const NoSuchMember&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

std::optional<fs::path> find_in_folder(std::string name, const fs::path& folder) {
  std::error_code error;
  if (is_regular_file(folder / name, error)) return folder / name;
  // A caller may have checked that the name stays inside the folder, which this must not undo.
  if (!name.starts_with('\\') && name.find("..") == std::string::npos)
    std::ranges::replace(name, '\\', '/');
  fs::path place = folder / name;
  if (is_regular_file(place, error)) return place;
  const std::string wanted = lowercase(place.filename().string());
  std::vector<fs::path> alike;
  for (fs::directory_iterator entry(place.has_parent_path() ? place.parent_path() : ".", error),
       end;
       !error && entry != end; entry.increment(error)) {
    const std::string found = lowercase(entry->path().filename().string());
    if (std::error_code ignored;
        (found == wanted || unpacked_name(found) == wanted) && entry->is_regular_file(ignored)) {
      alike.push_back(entry->path());
    }
  }
  return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
}

std::optional<InputFile> read_file_beside(const std::string& name, const InputFile& naming,
                                          const fs::path& path, const LoadOptions& options) {
  const Limits limits = limits_of(options);
  if (auto member = naming.name != path.string() ? read_member(name, path, limits) : std::nullopt)
    return member;
  const auto file = find_in_folder(name, path.parent_path());
  if (!file) return std::nullopt;
  if (options.on_named_file) options.on_named_file(*file);
  return read_input(*file, {extension_of(unpacked_name(name))}, limits);
}

InputFile read_named_file(const std::string& name, const InputFile& naming, const fs::path& path,
                          const LoadOptions& options) {
  const auto refusal = [&](const std::string& why) {
    return InputError(naming.name, fmt::format("it names {}, which {}", quote(name), why));
  };
  if (name.find("://") != std::string::npos) throw refusal("is not a local file");
  if (auto file = read_file_beside(name, naming, path, options)) return *std::move(file);
  if (naming.name != path.string()) throw refusal("is not in the archive");
  // Files that are sent on often lose their folders.
  const auto namesake = find_in_folder(std::string(base_name(name)), path.parent_path());
  if (!namesake) throw refusal("is not a file that exists");
  throw refusal(
      fmt::format("is not a file that exists; {} lies beside it, so name that if it is meant",
                  quote(namesake->filename().string())));
}

}  // namespace navbench::detail
