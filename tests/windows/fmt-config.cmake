# Debian has no fmt for MinGW-w64, but its headers serve any system. check.sh copies them beside this
# file, since the rest of /usr/include is for Linux.
if(NOT TARGET fmt::fmt)
  add_library(fmt::fmt INTERFACE IMPORTED)
  target_include_directories(fmt::fmt INTERFACE ${CMAKE_CURRENT_LIST_DIR}/include)
  target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
endif()
