find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "The Python module needs Python 3.11 or later, with its headers. "
                      "On Debian or Ubuntu: apt-get install python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
                OUTPUT_VARIABLE pybind11_hint OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(pybind11 2.13 CONFIG QUIET HINTS ${pybind11_hint})
if(NOT pybind11_FOUND)
  message(FATAL_ERROR "The Python module needs pybind11: "
                      "${Python_EXECUTABLE} -m pip install pybind11")
endif()

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
pybind11_add_module(navbench_python NO_EXTRAS ${sources})
target_link_libraries(navbench_python PRIVATE navbench Threads::Threads nlohmann_json::nlohmann_json)
navbench_precompile_apart(navbench_python <filesystem> <future> <pybind11/numpy.h> <pybind11/stl.h>
                          <pybind11/stl/filesystem.h>)
# That file holds a search's loop.
navbench_unit(navbench_python bindings LIGHT ".*" EXCEPT own_astar)
set(package ${CMAKE_CURRENT_BINARY_DIR}/navbench)
set_target_properties(navbench_python PROPERTIES OUTPUT_NAME _core
                                                 LIBRARY_OUTPUT_DIRECTORY ${package})
add_dependencies(navbench_python navbench_cli)
install(TARGETS navbench_python LIBRARY DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)

# Links give the build the layout of the wheel, so that Python can import the package from here.
if(NOT SKBUILD)
  file(MAKE_DIRECTORY ${package})
  file(GLOB old_entries ${package}/*)
  foreach(entry IN LISTS old_entries)
    if(IS_SYMLINK ${entry})
      file(REMOVE ${entry})
    endif()
  endforeach()
  file(GLOB entries CONFIGURE_DEPENDS navbench/*)
  list(FILTER entries EXCLUDE REGEX "/__pycache__$")
  foreach(entry IN LISTS entries ITEMS ${PROJECT_BINARY_DIR}/bin ${PROJECT_BINARY_DIR}/share)
    cmake_path(GET entry FILENAME name)
    file(CREATE_LINK ${entry} ${package}/${name} SYMBOLIC)
  endforeach()
endif()
