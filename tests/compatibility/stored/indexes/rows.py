"""A user's search, whose `prepare` made one of these indexes. Its source is a part of the key."""

import navbench as nb


def prepare(free):
    return {"free": free}


def search(index, start, goal):
    return nb.Grid(index["free"]).search(start, goal).path


nb.register("rows", search, prepare=prepare, index_version=1)
