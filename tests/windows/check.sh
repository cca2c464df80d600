#!/bin/sh
# Builds navbench::core with MinGW-w64. Under Wine, it runs the core's tests, and then a game that is
# built against the installed core. `./dev windows` calls it.
# usage: check.sh WORK_FOLDER JOBS [CMAKE_OPTION...]
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$1
jobs=$2
shift 2
prefix=$work/prefix
export WINEPREFIX="$work/wine" WINEDEBUG=-all

# Takes a name, a source folder, and options for CMake.
build() {
  folder=$work/$1
  shift
  cmake -G Ninja -B "$folder" --toolchain "$here/toolchain.cmake" --no-warn-unused-cli \
    -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_MESSAGE=NEVER -S "$@"
  cmake --build "$folder" --parallel "$jobs"
}

mkdir -p "$prefix/fmt/include"
cp -Rp /usr/include/fmt "$prefix/fmt/include"
cp -p "$here/fmt-config.cmake" "$prefix/fmt"
# CMake asks a package for its version.
cp -p /usr/lib/*/cmake/fmt/fmt-config-version.cmake "$prefix/fmt"
build googletest /usr/src/googletest
cmake --install "$work/googletest"

build core "$here/../.." -DNAVBENCH_CORE_ONLY=ON -DNAVBENCH_TESTS=ON -DNAVBENCH_WERROR=ON "$@"
ctest --test-dir "$work/core" --verbose --no-tests=error
cmake --install "$work/core"

build game "$here/../install/game"
wine "$work/game/game.exe"
wine "$work/game/first_game.exe"
echo "The core's tests and both games pass under Wine."
