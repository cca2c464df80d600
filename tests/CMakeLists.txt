if(NAVBENCH_CORE_ONLY)
  include(core.cmake)
  return()
endif()

include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC navbench GTest::gmock GTest::gtest rapidcheck
                                          nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PUBLIC NAVBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests spend their time in the library, and optimising them would triple the time to build them.
target_compile_options(test_support PUBLIC -O0)
# The oracles are the exception: they search as much as the library does.
set_source_files_properties(support/oracle.cpp PROPERTIES COMPILE_OPTIONS -O2)

# Each folder of *_test.cpp files is one program.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
list(GET folders 0 first_folder)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support)
  set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  if(folder STREQUAL first_folder)
    navbench_precompile(${folder}_tests <filesystem> <gmock/gmock.h>)
  else()
    target_precompile_headers(${folder}_tests REUSE_FROM ${first_folder}_tests)
  endif()
endforeach()

# It searches maps of a million cells.
set_source_files_properties(zoo/buggy_search.cpp PROPERTIES COMPILE_OPTIONS -O2
                                                            SKIP_PRECOMPILE_HEADERS ON)

# It looks at every pair of agents in every tick.
set_source_files_properties(sim/frames.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

set(core_sources ${CMAKE_CURRENT_BINARY_DIR}/core_sources.txt)
file(GENERATE OUTPUT ${core_sources}
     CONTENT "$<JOIN:$<FILTER:$<TARGET_PROPERTY:navbench_objects,SOURCES>,INCLUDE,/src/navbench/.*\\.cpp$>,\n>\n")
set_source_files_properties(layering/portable_core_test.cpp PROPERTIES
                            COMPILE_DEFINITIONS NAVBENCH_CORE_SOURCES="${core_sources}")

foreach(program cli_tests explore_tests)
  add_dependencies(${program} navbench_cli)
  target_compile_definitions(${program} PRIVATE NAVBENCH_COMMAND="$<TARGET_FILE:navbench_cli>")
endforeach()

add_test(NAME Install.ServesTheCommandAndAnOutsideProject
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
                 ${CMAKE_CXX_COMPILER} "${CMAKE_CXX_FLAGS}")
# The longest test starts first, or it would end alone.
set_tests_properties(Install.ServesTheCommandAndAnOutsideProject PROPERTIES COST 100)
# It gets every object of the core, so it links only if none of them needs another library.
add_executable(core_game install/outside/game.cpp)
target_link_libraries(core_game PRIVATE navbench_objects navbench::core)
set_target_properties(core_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME Core.ServesAGameWithNoFileLibrary COMMAND core_game)
# Never built here: it tells clang-tidy how to read the outside project.
add_library(outside_sources OBJECT EXCLUDE_FROM_ALL install/outside/main.cpp install/game/main.cpp
            install/both/main.cpp install/both/part.cpp)
target_link_libraries(outside_sources PRIVATE navbench)

add_test(NAME Gate.HoldsTheBundledMapsToTheBaseline
         COMMAND sh -c [["$0" suite "$1/ci.toml" --format json | "$0" gate "$1/baseline.json" /dev/stdin]]
                 $<TARGET_FILE:navbench_cli> ${CMAKE_CURRENT_SOURCE_DIR}/batch)

foreach(source plugins/entries/faulty.cpp plugins/entries/classic.cpp plugins/entries/empty.cpp
               plugins/entries/any_angle.cpp plugins/entries/featured.cpp plugins/entries/ideas.cpp
               ${PROJECT_SOURCE_DIR}/docs/plugin/astar.cpp
               ${PROJECT_SOURCE_DIR}/docs/plugin/example.cpp)
  cmake_path(GET source STEM name)
  add_library(${name}_entry MODULE ${source})
  target_link_libraries(${name}_entry PRIVATE navbench::plugin)
  add_dependencies(plugins_tests ${name}_entry)
  add_dependencies(cli_tests ${name}_entry)
endforeach()
add_dependencies(explore_tests example_entry)
foreach(program plugins_tests cli_tests explore_tests)
  target_compile_definitions(${program} PRIVATE NAVBENCH_PLUGINS="${CMAKE_CURRENT_BINARY_DIR}")
endforeach()
