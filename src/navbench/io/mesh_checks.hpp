// What Assimp leaves unchecked. It takes a cut-off OBJ, STL or PLY file for a smaller mesh, or
// never comes back from it, and it names no lines.
#pragma once

#include "navbench/io/input_file.hpp"

namespace navbench::detail {

/// `file` in a form that Assimp can be trusted with: text is plain UTF-8, and of an OBJ file only
/// the vertices and faces are left. Throws InputError.
InputFile checked_mesh(InputFile file, std::string_view extension, const WarningHandler& warn);

}  // namespace navbench::detail
