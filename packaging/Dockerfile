# The image in which cibuildwheel builds. It is Debian 12, not a manylinux image, so that a wheel
# has the very libraries that the tests use, and their notices come from dpkg.
ARG PYTHON=3.11
FROM python:${PYTHON}-bookworm

# cibuildwheel expects a manylinux image's folders. It runs its own helpers with the cp39 one.
RUN tag=$(python -c 'import sys; print("cp%d%d" % sys.version_info[:2])') && \
    mkdir -p /opt/python && \
    ln -s /usr/local "/opt/python/$tag-$tag" && \
    ln -s /usr/local /opt/python/cp39-cp39
