// Parts of file names, as they are written on any system.
#pragma once

#include <string>
#include <string_view>

namespace navbench::detail {

/// What follows the last slash or backslash.
std::string_view base_name(std::string_view path);

/// In lower case, with its dot. Empty if there is none.
std::string extension_of(std::string_view path);

/// `path` less a final .gz, .zip, .tar, .tar.gz or .tgz.
std::string unpacked_name(std::string_view path);

/// The base name in lower case, less packing and extension: "dao/Arena.map.gz" gives "arena".
std::string map_key(std::string_view path);

/// What file managers add to a folder or an archive unasked.
bool is_litter(std::string_view path);

}  // namespace navbench::detail
