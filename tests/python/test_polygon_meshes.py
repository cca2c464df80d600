"""`nb.PolygonMesh`, whose endpoints stay real all the way, and corner endpoints on grids."""

import math
import pickle

import numpy as np
import pytest
from worlds import ELL_FACES, ELL_GOAL, ELL_START, ELL_VERTICES, ell, grid_of

import navbench as nb

# The shortest path bends at the inner corner.
ELL_PATH = [list(ELL_START), [0.0, 0.0], list(ELL_GOAL)]
ELL_LENGTH = math.hypot(*ELL_START) + math.hypot(*ELL_GOAL)


def test_faces_are_linked_where_they_share_an_edge():
    mesh = ell()
    assert (mesh.vertices.tolist(), mesh.faces) == (ELL_VERTICES, ELL_FACES)
    assert mesh.neighbours == [[-1, 1, 2, -1], [-1, -1, -1, 0], [0, -1, -1, -1]]
    assert (repr(mesh), mesh.size, mesh.dimensions) == ("<PolygonMesh 'ell', 3 faces>", (3,), 2)


def test_an_edge_between_other_vertices_is_a_wall_even_in_the_same_place():
    halves = [(0, 0), (1, 0), (1, 2), (0, 2), (1, 0), (3, 0), (3, 2), (1, 2)]
    mesh = nb.PolygonMesh(halves, np.arange(8).reshape(2, 4))
    assert mesh.islands().tolist() == [1, 0]
    assert mesh.search((0.5, 1), (2, 1)).status == "no_path"


@pytest.mark.parametrize(
    ("vertices", "faces", "said"),
    [
        (ELL_VERTICES, [[0, 3, 4, 1]], "face 0 is clockwise"),
        (ELL_VERTICES, [ELL_FACES[0], [0, 2, 5, 4, 7, 6]], "face 1 is concave at 0,0"),
        (ELL_VERTICES, [[0, 1, 2]], "no area"),
        (ELL_VERTICES, [[0, 1, 1, 4]], "no length"),
        (ELL_VERTICES, [[0, 1, 4], [0, 1, 3]], "faces 0 and 1 overlap"),
        (ELL_VERTICES, [[0, 1, 8]], "face 0 takes a whole number from 0 to 7"),
        (ELL_VERTICES, [[0, 1, -1]], "from 0 to 7"),
        (ELL_VERTICES, [[0, 1]], "at least 3"),
        (ELL_VERTICES, [], "at least one face"),
        ([(0, 0), (1, 0), (0, math.nan)], [[0, 1, 2]], "finite"),
        ([(0, 0), (1e13, 0), (0, 1)], [[0, 1, 2]], "vertex 1 has a coordinate beyond"),
        ([(0, 0), (1, 0), (0,)], [[0, 1, 2]], "differ in length"),
        (np.eye(3), [[0, 1, 2]], r"\(N, 2\)"),
    ],
)
def test_a_bad_mesh_is_refused_with_its_cause(vertices, faces, said):
    with pytest.raises(nb.InputError, match=said):
        nb.PolygonMesh(vertices, faces)


@pytest.mark.parametrize("algo", ["polyanya", "visibility-ch"])
def test_a_search_keeps_its_real_endpoints(algo):
    result = ell().search(ELL_START, np.array(ELL_GOAL), algo)
    assert (result.start, result.goal, result.path.tolist()) == (ELL_START, ELL_GOAL, ELL_PATH)
    assert result.cost == result.length == pytest.approx(ELL_LENGTH, rel=1e-12)


def test_an_endpoint_off_the_faces_gives_a_status():
    goals = [(0.25, 0.25), (-0.25, 0.25), (1e300, 0)]
    statuses = [ell().search(ELL_START, goal).status for goal in goals]
    assert statuses == ["goal_blocked", "found", "out_of_bounds"]


def test_a_trace_has_each_interval_with_its_root():
    result = ell().search(ELL_START, ELL_GOAL)
    trace = result.trace
    assert (trace.is_expansion.sum(), len(trace)) == (
        result.expanded,
        result.expanded + result.generated,
    )
    root, *ends = trace.intervals[0].tolist()
    assert (root, sorted(ends)) == (list(ELL_START), [[0, -1], [0, 0]])
    on_cells = grid_of("...").search((0, 0), (2, 0)).trace
    assert (on_cells.half_span, len(on_cells.intervals)) == (None, 0)


def test_frames_keep_real_endpoints(tmp_path):
    mesh, queries = ell(), [(ELL_START, ELL_GOAL)]
    frames = [
        mesh.search_many(queries, paths=True),
        nb.compare(mesh, ["polyanya"], queries=queries, paths=True, out=tmp_path / "a.json"),
        nb.read_results(tmp_path / "a.json"),
    ]
    for frame in frames:
        assert (frame["start"][0], frame["goal"][0]) == (ELL_START, ELL_GOAL)
        assert frame["path"][0].tolist() == ELL_PATH
    assert nb.summarize(frames[1])[["found", "wrong"]].values.tolist() == [[1, 0]]


def test_random_queries_are_those_that_compare_asks():
    mesh = ell()
    queries = mesh.queries(random=20, seed=3)
    frame = nb.compare(mesh, ["polyanya"], random=20, seed=3, repeat=1)
    assert np.array_equal(queries, frame[["start", "goal"]].values.tolist())
    assert (queries % 1 != 0).all()
    assert mesh.search_many(queries, threads=2)["cost"].tolist() == frame["cost"].tolist()


def test_a_saved_mesh_runs_with_its_scenario_and_in_a_suite(tmp_path):
    ell().save(tmp_path / "a.mesh")
    row = [0, "a.mesh", 2, 2, *ELL_START, *ELL_GOAL, ELL_LENGTH]
    (tmp_path / "a.mesh.scen").write_text("version 1\n" + "\t".join(map(str, row)) + "\n")
    (tmp_path / "a.toml").write_text('maps = ["a.mesh"]\nalgos = ["polyanya"]\n')
    mesh = nb.load(tmp_path / "a.mesh")
    assert (type(mesh), mesh.hash) == (nb.PolygonMesh, ell().hash)
    assert pickle.loads(pickle.dumps(mesh)).queries().tolist() == [ELL_PATH[::2]]
    for frame in (nb.compare(mesh, "polyanya"), nb.run_suite(tmp_path / "a.toml")):
        assert frame[["start", "reference"]].values.tolist() == [[ELL_START, ELL_LENGTH]]
        assert frame["fault"].isna().all()
    with pytest.raises(nb.InputError, match=r"\.mesh"):
        mesh.save(tmp_path / "a.map")


def test_a_pickled_result_has_its_mesh_and_its_steps():
    result = ell().search(ELL_START, ELL_GOAL)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.world.name, copy.world.hash) == ("ell", result.world.hash)
    assert (copy.world.faces, copy.start) == (ELL_FACES, ELL_START)
    assert np.array_equal(copy.trace.intervals, result.trace.intervals)


def test_a_grids_mesh_gives_the_lengths_of_the_grid():
    grid = nb.generate("caves", 48)
    queries = grid.queries(random=30)
    costs = [each.search_many(queries, "polyanya")["cost"] for each in (grid, grid.polygon_mesh())]
    np.testing.assert_allclose(*costs)
    assert costs[0].notna().any()
    with pytest.raises(nb.InputError, match="no free cell"):
        grid_of("@@").polygon_mesh()


def test_a_grids_mesh_follows_the_meaning_of_its_letters(tmp_path):
    (tmp_path / "a.map").write_text(".T.\n")
    assert nb.load(tmp_path / "a.map").polygon_mesh().size == (2,)
    assert nb.load(tmp_path / "a.map", costs="T=1").polygon_mesh().size == (1,)
    assert nb.load(tmp_path / "a.map").polygon_mesh(costs="T=1").size == (1,)


def test_corner_endpoints_are_a_keyword():
    grid = grid_of("..../....")
    result = grid.search((0, 0), (3, 1), "polyanya", endpoints="corners")
    assert result.path.tolist() == [[-0.5, -0.5], [2.5, 0.5]]
    assert grid.search((0, 0), (3, 1), "polyanya").path.tolist() == [[0, 0], [3, 1]]
    with pytest.raises(nb.InputError, match="corners"):
        grid.search((0, 0), (3, 1), "astar", endpoints="corners")


@pytest.mark.parametrize(
    ("use", "said"),
    [
        (lambda mesh: mesh.free, "polygon mesh"),
        (lambda mesh: mesh.block((0, 0)), "polygon mesh"),
        (lambda mesh: nb.PathTasks(mesh), "polygon mesh"),
        (lambda mesh: nb.Towers(mesh, [(0, 0), (1, 1)]), "polygon mesh"),
        (lambda mesh: nb.replay(mesh, ["polyanya"], doors=1), "polygon mesh"),
        (lambda mesh: mesh.search(ELL_START, ELL_GOAL, "astar"), "use polyanya"),
        (lambda mesh: mesh.search(ELL_START, ELL_GOAL, radius=1), "radius.*polygon mesh"),
        (lambda mesh: mesh.search(ELL_START, ELL_GOAL, avoid=[0, 0, 1]), "avoid.*polygon mesh"),
        (lambda mesh: mesh.search(ELL_START, ELL_GOAL, endpoints="corners"), "polygon mesh"),
        (lambda mesh: mesh.search(ELL_START, goals=[ELL_GOAL] * 2), "several goals"),
        (lambda mesh: mesh.search(ELL_START, (math.inf, 0)), "finite"),
        (lambda mesh: mesh.search(ELL_START, (0, 0, 0)), r"\(x, y\)"),
        (lambda mesh: mesh.search_many([[0, 0, 0, math.nan]]), "finite"),
    ],
)
def test_what_a_mesh_cannot_do_is_refused_by_name(use, said):
    with pytest.raises(nb.InputError, match=said):
        use(ell())


def test_a_grid_still_refuses_real_endpoints():
    with pytest.raises(TypeError, match="whole numbers"):
        grid_of("...").search((0.5, 0), (2, 0), "polyanya")
    with pytest.raises(TypeError, match="whole numbers"):
        grid_of("...").search_many([[0.5, 0, 2, 0]], "polyanya")
