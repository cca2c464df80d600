// Keeps messages from advising a flag that the running command does not have. The library words
// them for `run` and `compare`, whichever command calls it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "command.hpp"

namespace navbench::cli {

/// Call it once, before the command runs. Until then, text stays as it is.
void fit_hints_to(const Command& running, const std::vector<Command>& commands);

/// A suite's keys take the place of flags. Advice that the command cannot follow is dropped if it
/// is a clause of its own, and otherwise the message ends by naming the commands that can.
std::string followable(std::string_view message);

/// The same for a table and its notes, where those commands are named on a last line.
std::string followable_report(std::string_view text);

}  // namespace navbench::cli
