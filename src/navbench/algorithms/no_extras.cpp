// The one file that is in navbench::core and not in navbench::navbench.
#include "navbench/algorithms/extras.hpp"

namespace navbench::detail {

const Extras* navbench_extras() { return nullptr; }

}  // namespace navbench::detail
