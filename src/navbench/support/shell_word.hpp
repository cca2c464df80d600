// Writing commands that users paste into a shell.
#pragma once

#include <string>
#include <string_view>

namespace navbench::detail {

/// One word to a POSIX shell, whatever it holds.
std::string shell_word(std::string_view text);

}  // namespace navbench::detail
