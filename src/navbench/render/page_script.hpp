// The drawing code that the replay page and the explorer share, from page/.
#pragma once

#include <string>

namespace navbench::detail {

/// The start of a JavaScript module. It has the colours of palette.hpp as `palette`.
std::string drawing_script();

}  // namespace navbench::detail
