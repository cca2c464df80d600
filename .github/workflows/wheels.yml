# Builds and tests a wheel for each version of Python, and keeps it as an artifact of the run.
# It publishes nothing. The settings are under [tool.cibuildwheel] in pyproject.toml.
name: Wheels

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  wheel:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13", "3.14"]
    env:
      PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Make the image
        run: docker build --build-arg PYTHON --tag navbench-wheel packaging
      - name: Build, repair and test the wheel
        # Pinned, since the image relies on where this release looks for Python.
        run: pipx run cibuildwheel==4.4.0 --only "cp${PYTHON/./}-manylinux_x86_64" --output-dir dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-python-${{ matrix.python }}
          path: dist/*.whl
          if-no-files-found: error
