// Taking one file out of a .gz, .zip or .tar.
#pragma once

#include "navbench/support/input_file.hpp"

namespace navbench::detail {

/// Goes by the contents, because browsers unpack some downloads and keep their names.
bool is_packed(const InputFile& file);

/// Of an archive's members this takes the only one, else the only one with one of `extensions`,
/// else the one that the archive is named after. Throws InputError if that leaves no single choice,
/// if the archive is damaged, or if the result would exceed `limit`.
InputFile unpack(const InputFile& file, const std::vector<std::string_view>& extensions,
                 const Limits& limits, Limit limit);

}  // namespace navbench::detail
