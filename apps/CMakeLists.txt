file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(navbench_cli ${sources})
set_target_properties(navbench_cli PROPERTIES OUTPUT_NAME navbench)
target_link_libraries(navbench_cli PRIVATE navbench CLI11::CLI11)
navbench_precompile(navbench_cli <filesystem>)
# Parsing a command line takes no time, and optimising CLI11 fully takes a lot. -O0 would slow the
# whole program, because the linker takes this file's copies of the standard library's templates.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1)
if(navbench_httplib)
  # A target of its own, so that no other source is rebuilt when the library comes or goes.
  add_library(navbench_server OBJECT server/connection.cpp server/server.cpp)
  target_include_directories(navbench_server PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(navbench_server PRIVATE ${navbench_httplib} ${navbench_fmt} Threads::Threads)
  target_compile_options(navbench_server PRIVATE -O1)
  target_link_libraries(navbench_cli PRIVATE navbench_server)
endif()
set_source_files_properties(explore.cpp PROPERTIES COMPILE_DEFINITIONS
                            NAVBENCH_HAS_HTTPLIB=$<BOOL:${navbench_httplib}>)
install(TARGETS navbench_cli)

# The command looks for its maps in ../share/navbench/maps, in the build as in an install.
file(GLOB_RECURSE maps CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/maps/*)
foreach(map IN LISTS maps)
  configure_file(${PROJECT_SOURCE_DIR}/${map} ${PROJECT_BINARY_DIR}/share/navbench/${map} COPYONLY)
endforeach()
cmake_path(GET CMAKE_INSTALL_BINDIR PARENT_PATH data_folder)
cmake_path(APPEND data_folder share navbench)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/maps DESTINATION ${data_folder} OPTIONAL)
