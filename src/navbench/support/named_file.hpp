// Reading a file that another one names, such as a ROS map's image or a scenario's patches.
#pragma once

#include <optional>

#include "navbench/support/input_file.hpp"

namespace navbench::detail {

/// `naming` was read from `path`. If it came out of an archive, the file is looked for there first.
/// Otherwise `name` is an ordinary file, from the folder of `path`. It may be written as on
/// Windows, with backslashes or in another case, and the file may be packed. Throws InputError.
InputFile read_named_file(const std::string& name, const InputFile& naming,
                          const std::filesystem::path& path, const LoadOptions& options);

/// The same for a file that need not be there.
std::optional<InputFile> read_file_beside(const std::string& name, const InputFile& naming,
                                          const std::filesystem::path& path,
                                          const LoadOptions& options);

/// The file of that name, in any case, packed or not. Only an ordinary file counts, since a device
/// or a FIFO could be read for ever.
std::optional<std::filesystem::path> find_in_folder(std::string name,
                                                    const std::filesystem::path& folder);

}  // namespace navbench::detail
