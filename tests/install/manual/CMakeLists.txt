# Builds one source from the manual as a reader's project would. See tests/python/test_manual_cpp.py.
cmake_minimum_required(VERSION 3.24)
project(manual CXX)

string(REPLACE "navbench::" "" component ${LIBRARY})
find_package(navbench REQUIRED COMPONENTS ${component})
if(LIBRARY STREQUAL "navbench::plugin")
  add_library(snippet MODULE ${SOURCE})
  target_compile_features(snippet PRIVATE cxx_std_20)
else()
  add_executable(snippet ${SOURCE})
endif()
target_link_libraries(snippet PRIVATE ${LIBRARY})
target_include_directories(snippet BEFORE PRIVATE ${INCLUDE})
target_compile_options(snippet PRIVATE -O0 -Wall -Werror)
cmake_path(GET SOURCE STEM name)
cmake_path(GET SOURCE PARENT_PATH folder)
set_target_properties(snippet PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${folder}
                                         LIBRARY_OUTPUT_DIRECTORY ${folder})
