# A game that links navbench::core alone, from an installed package.
cmake_minimum_required(VERSION 3.24)
project(game CXX)
find_package(navbench REQUIRED COMPONENTS core)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE navbench::core)
add_executable(first_game ../outside/game.cpp)
target_link_libraries(first_game PRIVATE navbench::core)
