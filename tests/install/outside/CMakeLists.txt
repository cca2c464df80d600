# A user's project, which knows navbench only as an installed package.
cmake_minimum_required(VERSION 3.24)
project(outside CXX)
find_package(navbench 0.1 REQUIRED)
add_executable(outside main.cpp)
target_link_libraries(outside PRIVATE navbench::navbench)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE navbench::navbench)
