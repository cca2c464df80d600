#!/bin/sh
# Installs a build, moves the install, and uses it from an empty folder.
# usage: check.sh CMAKE BUILD_FOLDER COMPILER FLAGS
set -eu
cmake=$1
compiler=$3
flags=$4
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for component in Unspecified development; do
  "$cmake" --install "$2" --prefix "$work/first" --component $component >/dev/null
done
prefix="$work/moved here"
mv "$work/first" "$prefix"
mkdir "$work/empty"
cd "$work/empty"
"$prefix/bin/navbench" run --map maze.map --algo astar

# Takes a project's folder, and then options for CMake.
configure() {
  project=$1
  shift
  "$cmake" -S "$here/$project" -B "$project" -DCMAKE_PREFIX_PATH="$prefix" --no-warn-unused-cli \
    -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_CXX_FLAGS="$flags" "$@"
}

configure outside
"$cmake" --build outside
outside/outside "$prefix/share/navbench/maps/maze.map"
outside/game

# Fails if the program needs a library that a program with only fmt does not.
needs_only_fmt() {
  libraries() { ldd "$1" | awk '{ print $1 }' | sort; }
  libraries ./bare >bare.txt
  if libraries "$1" | grep -vxFf bare.txt; then
    echo "$1 needs the libraries above" >&2
    exit 1
  fi
}

# Without --no-as-needed, the linker would hide a library that is named and never called.
keep=-Wl,--no-as-needed
echo 'int main() {}' >bare.cpp
$compiler $flags $keep bare.cpp -pthread $(pkg-config --libs fmt) -o bare

configure game -DCMAKE_EXE_LINKER_FLAGS=$keep -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON \
  -DCMAKE_DISABLE_FIND_PACKAGE_LibArchive=ON -DCMAKE_DISABLE_FIND_PACKAGE_ZLIB=ON
"$cmake" --build game --target game
game/game
needs_only_fmt game/game

mkdir mistyped
printf '%s\n' 'cmake_minimum_required(VERSION 3.24)' 'project(mistyped NONE)' \
  'find_package(navbench REQUIRED COMPONENTS kore)' >mistyped/CMakeLists.txt
"$cmake" -S mistyped -B mistyped -Dnavbench_DIR="$(dirname "$(find "$prefix" -name navbench-config.cmake)")" 2>&1 |
  grep 'no component kore'

configure both
"$cmake" --build both
all=$("$prefix/bin/navbench" list --format json | grep -c '"citation"')
test "$(both/core_first)" = "$all"
test "$(both/core_last)" = "$all"

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name navbench.pc)")${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
export PKG_CONFIG_PATH
# Takes packages, and then the compiler's arguments. pkg-config escapes the space in the prefix.
with_pkg_config() {
  found=$(pkg-config --cflags --libs $1)
  shift
  eval '$compiler -std=c++20 $flags $keep "$@"' "$found"
}
with_pkg_config navbench-core "$here/outside/game.cpp" -o pc_core
./pc_core
needs_only_fmt ./pc_core
with_pkg_config navbench outside/CMakeFiles/outside.dir/main.cpp.o -o pc_all
./pc_all "$prefix/share/navbench/maps/maze.map"
with_pkg_config "navbench-core navbench" both/CMakeFiles/*.dir/*.o -o pc_both
test "$(./pc_both)" = "$all"

configure headers
"$cmake" --build headers

"$cmake" -S "$here/../../docs/plugin" -B plugin -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_COMPILER="$3"
"$cmake" --build plugin
"$prefix/bin/navbench" compare --map rooms.map --algo plugin:path=plugin/libexample.so,astar --sample 20
"$prefix/bin/navbench" compare --map rooms.map --algo plugin:path=plugin/libxdp.so:w=2,astar --sample 20
