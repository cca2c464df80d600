// Files that are no map that navbench reads: what each is not, and what would work.
#pragma once

#include "navbench/support/input_file.hpp"

namespace navbench::detail {

inline constexpr const char* not_a_map_but_tile_set =
    "this is not a map, but a tile set: give the .tmx or .tmj file that uses it";

/// Throws InputError, with the way to a format that is read, if the extension is another's.
void refuse_by_name(const std::string& name);

/// "this is not a map that navbench reads: it is WHAT", and then the formats that it does read.
std::string not_a_map(std::string_view what);

/// For a file that no binary format's reader takes. It may be XML. Throws InputError.
InputFile as_map_text(InputFile file);

/// Whether the text begins with Moving AI's header, or with a row of letters that have a meaning.
bool begins_as_moving_ai(const InputFile& text, const Terrain& terrain);

/// Throws InputError unless the text may be meant as a Moving AI map, with or without faults.
void refuse_other_text(const InputFile& text, const Terrain& terrain);

}  // namespace navbench::detail
