# The tests that need only navbench::core, as one program. `./dev windows` runs them under Wine.
set(sources any_angle/any_angle body/body_search costs/kernels edits/indexes hpa/hpa
            octree/octree octree/octree_search replanning/replanning search/bounds search/cases
            search/conformance search/jump search/ring_loop search/subgoal tasks/requests tasks/tasks
            towers/creeps towers/forbidden towers/towers validate/flood validate/polygon
            world/from_walls world/standard_types)
list(TRANSFORM sources APPEND _test.cpp)
set(oracles support/oracle.cpp ${PROJECT_SOURCE_DIR}/src/navbench/experiment/check/brute_force.cpp)
add_executable(core_tests ${sources} ${oracles})
target_include_directories(core_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(core_tests PRIVATE NAVBENCH_CORE_ONLY)
target_link_libraries(core_tests PRIVATE navbench::core GTest::gmock GTest::gtest_main)
navbench_precompile(core_tests <gmock/gmock.h>)
if(NOT MSVC)
  # As in CMakeLists.txt, only the oracles are worth optimising.
  target_compile_options(core_tests PRIVATE -O0)
  set_source_files_properties(${oracles} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
endif()
add_test(NAME Core COMMAND core_tests --gtest_brief=1)
