"""A user's script. Scripts like this must keep working, so add to it and change nothing."""

import math

import numpy as np

import navbench as nb

free = np.ones((3, 5), bool)
free[1, 1] = False
world = nb.Grid(free, name="yard")
result = world.search((0, 0), (4, 2), algo="astar")
assert result.status == "found"
assert math.isclose(result.cost, 2 + 2 * math.sqrt(2))
assert result.path[[0, -1]].tolist() == [[0, 0], [4, 2]]
assert len(result.cells) == 5
assert len(result.trace.expanded) == result.expanded
assert world.search((0, 0), (4, 2), "dijkstra", moves=4, turn_cost=10).cost == 16
assert world.search((1, 1), (4, 2), snap=1).snapped is not None
assert world.islands().max() == 0
assert (world.size, world.dimensions, world.hash) == ((5, 3), 2, "3eff035a6b4efddc")

many = world.search_many([[0, 0, 4, 0], [0, 0, 1, 1]], "jps", threads=2, paths=True)
assert many["status"].tolist() == ["found", "goal_blocked"]

space = nb.Voxels(np.ones((8, 8, 8), bool))
assert space.search((1, 1, 1), (2, 1, 1), algo="octree").length == 1
assert len(space.octree_leaves()) == 1

rooms = nb.load("rooms.map")
assert nb.generate("rooms", 256, seed=1).hash == rooms.hash
frame = nb.compare(rooms, algos=["astar", "boost-astar"], sample=5, repeat=1, out="results.json")
assert frame["fault"].isna().all()
assert nb.read_results("results.json")["cost"].tolist() == frame["cost"].tolist()
assert {"map", "algo", "id", "start", "goal", "expanded", "time_ns"} <= set(frame.columns)
assert nb.summarize(frame)["speed_up"].notna().sum() == 1
assert nb.plot.search(world, result).get_title().startswith("astar")

nb.register("straight", lambda free, start, goal: [start, goal], guarantee="valid", any_angle=True)
assert isinstance(nb.check("straight"), nb.Counterexample)
nb.unregister("straight")

try:
    nb.load("absent.map")
    raise AssertionError
except nb.InputError as error:
    assert isinstance(error, ValueError)  # noqa: PT017
