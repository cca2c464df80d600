# Nearly every source reads these headers, which takes a good part of a build.
# -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON turns this off, as ccache prefers.
function(navbench_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <functional> <map> <memory>
                            <optional> <span> <string> <variant> <vector> <fmt/format.h> ${ARGN})
endfunction()
