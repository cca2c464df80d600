# Makes the files of the simulations' replay page into string constants: film.js becomes film_js.
file(GLOB page_files CONFIGURE_DEPENDS navbench/sim/page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(constants "#pragma once\n")
foreach(file IN LISTS page_files)
  cmake_path(GET file FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${file} text)
  string(APPEND constants "inline constexpr const char* ${name} = R\"page(${text})page\";\n")
endforeach()
file(CONFIGURE OUTPUT generated/replay_page_text.hpp CONTENT "@constants@" @ONLY)
set_property(SOURCE navbench/sim/replay_page.cpp APPEND PROPERTY INCLUDE_DIRECTORIES
             ${CMAKE_CURRENT_BINARY_DIR}/generated)
