// The text of --help.
#pragma once

#include <string>
#include <vector>

#include "command.hpp"

namespace navbench::cli {

/// Its flags, and `MAP` before them if it takes --map and has no positional argument of its own.
std::vector<Flag> flags_with_map(const Command& command);

std::string help_of(const std::vector<Command>& commands);
/// The command's own flags come first, and then each group.
std::string help_of(const Command& command);

}  // namespace navbench::cli
