// Reading a file that another one names, such as a ROS map's image or a glTF scene's buffer.
#pragma once

#include "navbench/io/input_file.hpp"

namespace navbench::detail {

/// `naming` was read from `path`. If it came out of a zip archive, so does the file that it names.
/// Otherwise `name` is an ordinary file, from the folder of `path`. Throws InputError.
InputFile read_named_file(const std::string& name, const InputFile& naming,
                          const std::filesystem::path& path, const Limits& limits);

}  // namespace navbench::detail
