cmake_minimum_required(VERSION 3.24)
project(navbench VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Benchmarks for game pathfinding, with every answer checked")

option(NAVBENCH_TESTS "Build the tests" OFF)
option(NAVBENCH_BENCHMARKS "Build the benchmarks in bench/" OFF)
option(NAVBENCH_PYTHON "Build the Python module" OFF)
option(NAVBENCH_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Once installed, the programs must still find libraries outside the system's folders, as in conda.
if(NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/precompile.cmake)

# Set after the dependencies, so that a fetched library keeps its own warnings.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${NAVBENCH_WERROR}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # These misfire inside the standard library's strings and vectors, the last three where its
  # headers are precompiled.
  add_compile_options(-Wno-maybe-uninitialized -Wno-restrict -Wno-array-bounds
                      -Wno-stringop-overflow -Wno-stringop-overread)
endif()

add_subdirectory(src)
add_subdirectory(apps)
if(NAVBENCH_PYTHON)
  add_subdirectory(python)
endif()
if(NAVBENCH_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(NAVBENCH_TESTS OR NAVBENCH_FUZZ_LIBRARY)
  add_subdirectory(tests/fuzz)
endif()
if(NAVBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
