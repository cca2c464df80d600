# Nearly every source reads these headers, which takes a good part of a build.
# tests/lint/tidy.py precompiles the same lists for clang-tidy. List none of our own headers: they
# would count as the system's, and lose their warnings.
# -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON turns this off, as ccache prefers.
function(navbench_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <functional> <map> <memory>
                            <optional> <span> <string> <variant> <vector> <fmt/format.h> ${ARGN})
endfunction()

# For a target that is made of units, which gain nothing by it.
function(navbench_precompile_apart target)
  if(NOT NAVBENCH_UNITY)
    navbench_precompile(${target} ${ARGN})
  endif()
endfunction()
