#include "navbench/support/file_names.hpp"

#include "navbench/core/text.hpp"

namespace navbench::detail {

std::string_view base_name(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::string extension_of(std::string_view path) {
  const auto name = base_name(path);
  const auto dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : lowercase(name.substr(dot));
}

std::string unpacked_name(std::string_view path) {
  for (const std::string_view packing : {".gz", ".zip", ".tgz", ".tar"}) {
    if (extension_of(path) == packing) path.remove_suffix(packing.size());
  }
  return std::string(path);
}

std::string map_key(std::string_view path) {
  const std::string name = lowercase(unpacked_name(base_name(path)));
  return name.substr(0, name.size() - extension_of(name).size());
}

bool is_litter(std::string_view path) {
  const std::string name = lowercase(base_name(path));
  return path.find("__MACOSX") != std::string_view::npos || name.starts_with("._") ||
         name == ".ds_store" || name == "thumbs.db" || name == "desktop.ini";
}

}  // namespace navbench::detail
