"""Which queries a map gets, and what their lengths measure."""

import csv
import json
import logging

import pytest
from suites import read

import navbench as nb
from navbench._paths import MAPS

MAP = "type octile\nheight 4\nwidth 5\nmap\n" + ".....\n" * 4


def write(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)


def scenario(map_name="open.map", length=4.82842712, bucket=1):
    return f"version 1\n{bucket}\t{map_name}\t5\t4\t0\t0\t4\t2\t{length}\n"


def compare(navbench, *words, code=0):
    done = navbench("compare", "--algo", "astar", "--format", "json", *words, code=code)
    return json.loads(done.stdout)["runs"][0]


@pytest.mark.parametrize(
    ("map_file", "scen"),
    [
        ("maps/dao/open.map", "scenarios/dao/open.map.scen"),
        ("maps/dao/open.map", "scens/dao/open.map.scen"),
        ("maps/dao/open.map", "scenarios/movingai/dao/open.map.scen"),
        ("maps/open.map", "scenarios/open.map.scen"),
        ("dao-map/open.map", "dao-scen/open.map.scen"),
        ("maps/mapf/open.map", "scenarios/mapf/scen-even/open-even-1.scen"),
        ("mapf-map/open.map", "scen-random/open-random-1.scen"),
        ("mapf-map/open.map", "mapf-scen-even/scen-even/open-even-1.scen"),
        ("open.map", "scen-even/open-even-1.scen"),
    ],
)
def test_the_published_layouts_are_found(navbench, tmp_path, map_file, scen):
    write(tmp_path, map_file, MAP)
    write(tmp_path, scen, scenario())
    write(tmp_path, "s.toml", f'maps = "{map_file}"\nalgos = "astar"\nsample = "all"\n')
    navbench("suite", "s.toml", "--out", "r.json")
    for run in (read(tmp_path / "r.json")["runs"][0], compare(navbench, "--map", map_file)):
        assert [query["oracle"] for query in run["queries"]] == ["reference"]
        assert not run["random_fallback"]


def test_a_namesake_of_another_set_is_not_taken(navbench, tmp_path):
    write(tmp_path, "maps/bgmaps/open.map", MAP)
    write(tmp_path, "scenarios/bg512/open.map.scen", scenario())
    assert compare(navbench, "--map", "maps/bgmaps/open.map")["random_fallback"]


def test_random_queries_in_place_of_a_scenario_show_everywhere(navbench, tmp_path, caplog):
    write(tmp_path, "open.map", MAP)
    write(tmp_path, "s.toml", 'maps = "open.map"\nalgos = "astar"\nsample = "all"\n')
    dry = navbench("suite", "s.toml", "--dry-run")
    ran = navbench("suite", "s.toml", "--out", "r.json")
    said = [dry.stdout, dry.stderr, ran.stdout, ran.stderr]
    for form in ("table", "markdown", "latex", "json", "csv", "junit"):
        said += [navbench("gate", "r.json", "r.json", "--format", form).stdout]
    for form in (
        "table",
        "markdown",
        "latex",
        "csv",
        "google-benchmark",
        "github-action-benchmark",
    ):
        said += [navbench("report", "r.json", "--format", form).stdout]
    assert all("random" in text for text in said)
    navbench("report", "r.json", "--out", "r.html")
    assert "no scenario: open.map" in (tmp_path / "r.html").read_text()
    with caplog.at_level(logging.WARNING):
        assert nb.summarize(nb.run_suite(tmp_path / "s.toml"))["random_fallback"].all()
    assert "no scenario: open.map" in caplog.text


@pytest.fixture
def mapf(tmp_path):
    """Two maps, of which one's name begins with the other's, and 25 scenarios of each."""
    for name in ("open", "open-2"):
        write(tmp_path, f"m/{name}.map", MAP)
        for number in range(1, 26):
            text = scenario(f"{name}.map", bucket=number)
            write(tmp_path, f"s/even/{name}-even-{number}.scen", text)


@pytest.mark.usefixtures("mapf")
@pytest.mark.parametrize("scen", ["s", "s/even", "s/even/*.scen", "s/*", "s/**/*-even-*.scen"])
def test_each_map_takes_its_own_of_a_folder_or_glob(navbench, tmp_path, scen):
    write(tmp_path, "s.toml", f'maps = "m/*.map"\nalgos = "astar"\nscen = "{scen}"\n')
    navbench("suite", "s.toml", "--out", "r.json")
    runs = read(tmp_path / "r.json")["runs"]
    for run in [*runs, compare(navbench, "--map", "m/open.map", "--scen", scen)]:
        assert [(q["id"], q["bucket"]) for q in run["queries"]] == list(enumerate(range(1, 26)))
    frame = nb.compare(sorted(tmp_path.glob("m/*")), "astar", scen=tmp_path / scen)
    assert frame["scenario"].iloc[[0, -1]].tolist() == ["open-2-even-1.scen", "open-even-25.scen"]


@pytest.mark.usefixtures("mapf")
def test_a_list_is_taken_whole_or_refused(navbench, tmp_path):
    own = ["s/even/open-even-7.scen", "other.scen"]
    write(tmp_path, "other.scen", scenario(bucket=99))
    run = compare(navbench, "--map", "m/open.map", "--scen", *own)
    assert [query["bucket"] for query in run["queries"]] == [7, 99]
    assert (
        len(nb.load(tmp_path / "m/open.map").queries(scen=[tmp_path / name for name in own])) == 2
    )

    words = [
        "compare",
        "--map",
        "m/open.map",
        "--scen",
        own[0],
        "--scen",
        "s/even/open-2-even-1.scen",
    ]
    assert "open-2-even-1.scen is for another map" in navbench(*words, code=2).stderr
    lone = navbench("compare", "--map", "m/open.map", "--scen", "s/even/open-2-even-1.sce?")
    assert "the scenario is for 'open-2.map', but the map is 'open.map'" in lone.stderr
    write(tmp_path, "s.toml", f'maps = "m/*.map"\nscen = {own}\n')
    assert (
        "s.toml:2: none of these scenarios is for m/open-2.map"
        in navbench("suite", "s.toml", code=2).stderr
    )
    assert (
        "holds no scenario"
        in navbench("compare", "--map", "m/open.map", "--scen", "m", code=2).stderr
    )


@pytest.mark.parametrize(
    ("length", "measure"), [(4.47213595, "euclidean"), (6, "four"), (0, "ignore")]
)
def test_lengths_in_another_measure_are_named(navbench, tmp_path, length, measure):
    write(tmp_path, "open.map", MAP)
    write(tmp_path, "open.map.scen", scenario(length=length))
    assert f"--lengths {measure}" in navbench("compare", "--map", "open.map", code=1).stdout
    run = compare(navbench, "--map", "open.map", "--lengths", measure)
    assert (run["lengths"], run["queries"][0]["oracle"]) == (measure, "none")
    assert nb.compare(tmp_path / "open.map", "astar", lengths=measure)["fault"].isna().all()


def test_lengths_of_four_moves_are_checked_under_four(navbench, tmp_path):
    write(tmp_path, "open.map", MAP)
    write(tmp_path, "s.toml", 'maps = "open.map"\nalgos = "astar"\nlengths = "four"\nmoves = 4\n')
    for length, code in [(6, 0), (7, 1)]:
        write(tmp_path, "open.map.scen", scenario(length=length))
        navbench("suite", "s.toml", code=code)
    words = ["compare", "--map", "open.map", "--lengths"]
    assert "goes with a scenario" in navbench(*words, "four", "--random", 3, code=2).stderr
    assert "euclidean" in navbench(*words, "euclid", code=2).stderr


def test_a_wrong_search_does_not_get_the_scenario_blamed(tmp_path):
    write(tmp_path, "open.map", MAP)
    write(tmp_path, "open.map.scen", scenario())
    nb.register("rook", lambda _, start, goal: [start, (goal[0], start[1]), goal])
    with pytest.warns(UserWarning, match="more than the published"):
        frame = nb.compare(tmp_path / "open.map", "rook")
    nb.unregister("rook")
    assert "--lengths" not in frame["fault"][0]


def test_csv_ends_with_the_rules_and_the_bucket(navbench, tmp_path):
    write(tmp_path, "open.map", MAP)
    write(tmp_path, "open.map.scen", scenario())
    write(tmp_path, "s.toml", 'maps = "open.map"\nalgos = "astar"\nmoves = [4, 8]\n')
    rows = csv.reader(navbench("suite", "s.toml", "--format", "csv").stdout.splitlines())
    assert [row[-2:] for row in rows] == [
        ["rules", "bucket"],
        ["moves=4 cut_corners=false", "1"],
        ["moves=8 cut_corners=false", "1"],
    ]


@pytest.mark.parametrize("name", ["maze.map", "building.3dmap"])
@pytest.mark.parametrize("mark", [",", ";", "\t", " "])
@pytest.mark.parametrize("version", [["version 1"], ["version", "1"], ["version 1", "", ""]])
def test_a_scenario_may_have_every_field_in_quotes(tmp_path, name, mark, version):
    world = nb.load(name)
    (own,) = MAPS.glob(f"{name}.*scen")
    rows = [line.split() for line in own.read_text().splitlines()[1:]]
    with open(tmp_path / own.name, "w", newline="") as file:
        sheet = csv.writer(file, delimiter=mark, quoting=csv.QUOTE_ALL)
        sheet.writerows([version, *rows, *([["", "", ""]] if mark != " " else [])])
    quoted = world.queries(scen=tmp_path / own.name, sample="all")
    assert (quoted == world.queries(sample="all")).all()
