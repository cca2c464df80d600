file(GLOB parts CONFIGURE_DEPENDS *.cpp)
list(FILTER parts EXCLUDE REGEX "/(speed|sweep|micro).cpp$")
add_library(bench_data OBJECT ${parts} ../tests/sim/games.cpp ../tests/sim/frames.cpp)
target_include_directories(bench_data PRIVATE ../tests)
target_link_libraries(bench_data PUBLIC navbench)
navbench_precompile(bench_data <filesystem>)
set_source_files_properties(simulations.cpp PROPERTIES
                            COMPILE_DEFINITIONS NAVBENCH_MAPS="${PROJECT_SOURCE_DIR}/maps")

add_executable(navbench_speed speed.cpp)
add_executable(navbench_sweep sweep.cpp)
target_link_libraries(navbench_speed PRIVATE bench_data)
target_link_libraries(navbench_sweep PRIVATE bench_data)

add_library(octile_plugin MODULE plugins/octile.cpp)
target_link_libraries(octile_plugin PRIVATE navbench::plugin)
add_dependencies(navbench_speed octile_plugin)
target_compile_definitions(navbench_speed PRIVATE NAVBENCH_OCTILE="$<TARGET_FILE:octile_plugin>")

add_executable(navbench_micro micro.cpp)
target_link_libraries(navbench_micro PRIVATE navbench benchmark::benchmark)
target_compile_definitions(navbench_micro PRIVATE NAVBENCH_MAPS="${PROJECT_SOURCE_DIR}/maps")
