# Installs the libraries, their public headers with all that they include, and the files that
# find_package(navbench) and pkg-config read.
if(NOT NAVBENCH_INSTALL)
  return()
endif()
include(CMakePackageConfigHelpers)

set(headers navbench/search.hpp navbench/tasks.hpp navbench/towers.hpp)
if(NOT NAVBENCH_CORE_ONLY)
  list(APPEND headers navbench/load.hpp navbench/results.hpp navbench/boost.hpp
              navbench/plugin_classic.hpp navbench/plugin_any_angle.hpp navbench/plugin_astar.hpp
              navbench/io/load_options.hpp navbench/runtime/path_task.hpp)
endif()
set(installed "")
while(headers)
  list(POP_FRONT headers header)
  if(header IN_LIST installed)
    continue()
  endif()
  list(APPEND installed ${header})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder} COMPONENT development)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(STRINGS ${header} included REGEX "^#include \"navbench/")
  list(TRANSFORM included REPLACE "^#include \"([^\"]*)\".*" "\\1")
  list(APPEND headers ${included})
endwhile()

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/navbench)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/navbench)
install(TARGETS navbench_core EXPORT navbench_core ARCHIVE COMPONENT development)
install(EXPORT navbench_core NAMESPACE navbench:: FILE navbench-core-targets.cmake
        DESTINATION ${package_folder} COMPONENT development)
if(NOT NAVBENCH_CORE_ONLY)
  install(TARGETS navbench plugin EXPORT navbench ARCHIVE COMPONENT development)
  install(EXPORT navbench NAMESPACE navbench:: FILE navbench-targets.cmake
          DESTINATION ${package_folder} COMPONENT development)
  install(FILES ${PROJECT_SOURCE_DIR}/cmake/optional_libraries.cmake
          DESTINATION ${package_folder} COMPONENT development)
endif()
# A later release keeps every earlier program working.
write_basic_package_version_file(navbench-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(${PROJECT_SOURCE_DIR}/cmake/navbench-config.cmake navbench-config.cmake @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/navbench-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/navbench-config-version.cmake
        DESTINATION ${package_folder} COMPONENT development)
include(${PROJECT_SOURCE_DIR}/cmake/pkg_config.cmake)
