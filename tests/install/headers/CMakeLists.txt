# Compiles each released header alone, from an installed package.
cmake_minimum_required(VERSION 3.24)
project(headers CXX)
find_package(navbench REQUIRED)
file(STRINGS ../../compatibility/headers.txt headers)
# These follow an entry's own declarations.
list(REMOVE_ITEM headers plugin_classic.hpp plugin_any_angle.hpp)
add_library(headers OBJECT ../../plugins/entries/classic.cpp ../../plugins/entries/any_angle.cpp)
target_link_libraries(headers PRIVATE navbench::navbench)
foreach(header IN LISTS headers)
  string(MAKE_C_IDENTIFIER ${header} name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "#include <navbench/${header}>\n")
  target_sources(headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endforeach()
