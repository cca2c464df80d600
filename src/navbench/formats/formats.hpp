// Every format that a map comes in, each declared once, and what follows from that table: which
// reader a file needs, and how a map and its scenario are saved.
#pragma once

#include <filesystem>
#include <string>

#include "navbench/domain/domain.hpp"
#include "navbench/formats/level_file.hpp"
#include "navbench/support/text_reader.hpp"

namespace navbench::detail {

/// How one kind of world is saved, with its scenario.
struct NativeFormat {
  WorldKind kind;
  std::string (*write)(const Map&);
  std::string_view scenario_extension;
  /// What a scenario beside the map may be called, with {} for the map's stem. The first is the
  /// name that it is saved under.
  std::vector<std::string_view> scenario_names;
  Scenario (*read_scenario)(TextReader&, const Map&, const ScenarioOptions&);
  std::string (*write_scenario)(const Scenario&, const Map&, std::string_view map_name);
};

struct MapFormat {
  /// In lower case. A map is saved under the first.
  std::vector<std::string_view> extensions;
  FormatFamily family;
  /// `path` is where the file was read from, which may be an archive.
  std::function<LoadedMap(InputFile&& file, const std::filesystem::path& path, const LoadOptions&)>
      read;
  /// If set, tells it by its contents, whatever its name.
  bool (*recognises)(const InputFile&) = nullptr;
  /// Those of other files that go with it, and are no maps.
  std::vector<std::string_view> companions{};
  std::optional<NativeFormat> native{};
  /// As `recognises`, for decoded text that is no Moving AI map.
  bool (*recognises_text)(const InputFile&) = nullptr;
};

const std::vector<MapFormat>& map_formats();

/// Reads a map of any kind. These throw InputError.
Map load_map(const std::filesystem::path& path, const LoadOptions& options = {});
LoadedMap load_map_in_full(const std::filesystem::path& path, const LoadOptions& options);
TextReader open_scenario(const std::filesystem::path& path, const ScenarioOptions& options);
Scenario load_map_scenario(const std::filesystem::path& path, const Map& map,
                           const ScenarioOptions& options = {});

bool is_scenario_extension(std::string_view extension);
/// Whether files with this extension lie among maps without being one.
bool is_companion(std::string_view extension);

/// The names that the scenario for a map may have, best first.
std::vector<std::string> scenario_names(const std::string& map_name);

std::string map_extension(WorldKind kind);

/// Such as x.map.scen.
std::filesystem::path scenario_path(const std::filesystem::path& map, WorldKind kind);

/// Throws InputError if `path` has an extension, and it is not the one for such a map.
void check_map_extension(const std::filesystem::path& path, WorldKind kind);

std::string format_map(const Map& map);
/// That under the name `path`, and then any file that goes beside it. Throws InputError.
std::vector<InputFile> format_map_files(const Map& map, const std::filesystem::path& path);

/// Each query must have a reference, if the format holds them.
std::string format_scenario(const Scenario& scenario, const Map& map, std::string_view map_name);

}  // namespace navbench::detail
