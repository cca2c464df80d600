# The parsers, compiled again for libFuzzer and the sanitizers. What they call comes from
# NAVBENCH_FUZZ_LIBRARY, an ordinary build's libnavbench.a, so that this takes a fraction of a whole
# build. `./dev fuzz` runs it.
set(library ${PROJECT_SOURCE_DIR}/src/navbench)
file(GLOB_RECURSE parsers CONFIGURE_DEPENDS
     ${library}/formats/*.cpp ${library}/support/*.cpp ${library}/core/load_options.cpp
     ${library}/load.cpp ${library}/core/costs.cpp ${library}/core/geometry.cpp
     ${library}/core/legend.cpp ${library}/core/terrain.cpp ${library}/core/text.cpp
     ${library}/planner/options.cpp ${library}/explore/atlas.cpp ${library}/explore/option_text.cpp
     ${library}/explore/request.cpp ${library}/explore/worktop.cpp
     ${library}/suite/suite_file.cpp ${library}/results/json_reader.cpp
     ${library}/results/shards.cpp ${library}/sim/scenario_file.cpp
     ${library}/sim/group_tables.cpp
     ${library}/world/grid.cpp ${library}/world/voxels.cpp)
list(FILTER parsers EXCLUDE REGEX "/(convert|glob|output_file|overwriting|[a-z_]*_writer)\\.cpp$")
if(NOT TINYGLTF IN_LIST navbench_optional OR NOT MESHOPTIMIZER IN_LIST navbench_optional)
  list(FILTER parsers EXCLUDE REGEX "/gltf_[a-z]*\\.cpp$")
endif()
# GCC and Clang lay out an ordered JSON object differently, so one must compile all that share any.
list(APPEND parsers ${library}/results/fields.cpp ${library}/results/options_json.cpp
     ${library}/results/json_writer.cpp ${library}/report/results_csv.cpp)

if(NOT NAVBENCH_FUZZ_LIBRARY)
  # Never built here: it tells clang-tidy how to read the targets.
  add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL targets.cpp)
  target_link_libraries(fuzz_sources PRIVATE navbench)
  return()
endif()

add_executable(navbench_fuzz targets.cpp ${parsers})
navbench_precompile(navbench_fuzz <filesystem>)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(navbench_fuzz PRIVATE -O1 -gline-tables-only ${sanitizers})
# A unit of the library holds parsers beside what they call. The linker keeps the first copy of each,
# which is the one compiled here.
target_link_options(navbench_fuzz PRIVATE ${sanitizers} LINKER:--allow-multiple-definition)
target_compile_definitions(navbench_fuzz PRIVATE _GLIBCXX_ASSERTIONS
                           $<TARGET_PROPERTY:navbench,COMPILE_DEFINITIONS>)
target_include_directories(navbench_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/src)
get_target_property(includes navbench INCLUDE_DIRECTORIES)
list(FILTER includes EXCLUDE REGEX "_INTERFACE:")
target_include_directories(navbench_fuzz SYSTEM PRIVATE ${includes})
foreach(source IN LISTS parsers)
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS)
    get_property(value SOURCE ${source} TARGET_DIRECTORY navbench PROPERTY ${property})
    set_property(SOURCE ${source} PROPERTY ${property} ${value})
  endforeach()
endforeach()
get_target_property(dependencies navbench LINK_LIBRARIES)
target_link_libraries(navbench_fuzz PRIVATE ${NAVBENCH_FUZZ_LIBRARY} ${dependencies})
