import csv
import json
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from suites import ODD_NAME, read, write_suite

ODD_CASE = f"astar on {ODD_NAME}"


@pytest.fixture
def baseline(navbench, tmp_path):
    write_suite(tmp_path, maps=1)
    navbench("suite", "suite.toml", "--out", "baseline.json")
    return read(tmp_path / "baseline.json")


def test_a_rerun_passes(navbench, baseline):
    navbench("suite", "suite.toml", "--threads", 2, "--out", "again.json")
    said = navbench("gate", "baseline.json", "again.json", "--tolerance", "0%").stdout
    assert said.endswith("PASSED: 11 passed.\n")


def test_twenty_reruns_pass_under_each_others_load(navbench, baseline):
    def verdict(run):
        navbench("suite", "suite.toml", "--out", f"{run}.json")
        return navbench("gate", "baseline.json", f"{run}.json").stdout.splitlines()[-1]

    with ThreadPoolExecutor(10) as pool:
        assert list(pool.map(verdict, range(20))) == ["PASSED: 11 passed."] * 20


def test_a_deleted_case_is_named_in_every_format(navbench, tmp_path, baseline):
    del baseline["runs"][3]
    (tmp_path / "r.json").write_text(json.dumps(baseline, sort_keys=True))
    gate = ["gate", "baseline.json", "r.json"]
    assert (
        f"missing: {ODD_CASE}:"
        in navbench(*gate, "--out", "g.md", "--junit", "g.xml", code=1).stdout
    )

    assert "astar on &lt;b&gt;&amp;\\_%=1.map" in (tmp_path / "g.md").read_text()
    suite = ElementTree.parse(tmp_path / "g.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("11", "1")
    assert [case.get("name") for case in suite.findall("testcase[failure]")] == [ODD_CASE]
    rows = csv.DictReader(navbench(*gate, "--format", "csv", code=1).stdout.splitlines())
    assert next(rows)["name"] == ODD_CASE
    done = navbench(*gate, "--format", "json", code=1)
    assert json.loads(done.stdout)["cases"][0]["name"] == ODD_CASE
    assert ODD_CASE in done.stderr


def test_a_wrong_answer_fails(navbench, tmp_path, baseline):
    scenario = tmp_path / f"{ODD_NAME}.scen"
    version, first, *rest = scenario.read_text().splitlines()
    first = "\t".join([*first.split()[:-1], "999.00000000"])
    scenario.write_text("\n".join([version, first, *rest]))
    navbench("suite", "suite.toml", "--out", "r.json", code=1)
    assert (
        f"failed: {ODD_CASE}: 1 wrong answer"
        in navbench("gate", "baseline.json", "r.json", code=1).stdout
    )


def test_bad_input_is_told_from_a_regression(navbench, tmp_path, baseline):
    (tmp_path / "new.json").write_text(json.dumps(baseline | {"schema": 2}))
    assert "upgrade" in navbench("gate", "baseline.json", "new.json", code=2).stderr
    both = ["gate", "baseline.json", "baseline.json"]
    assert "percentage" in navbench(*both, "--tolerance", "-1", code=2).stderr
    assert "an input" in navbench(*both, "--out", "./baseline.json", code=2).stderr


def test_exports_have_what_their_tools_read(navbench, tmp_path, baseline):
    for run in baseline["runs"]:
        run.pop("disturbed", None)
    (tmp_path / "baseline.json").write_text(json.dumps(baseline))

    def export(name):
        return json.loads(navbench("report", "baseline.json", "--format", name).stdout)

    run = baseline["runs"][3]
    rows = [row for row in export("google-benchmark")["benchmarks"] if row["name"] == ODD_CASE]
    assert [(row["real_time"], row["cpu_time"], row["time_unit"]) for row in rows] == [
        (wall / 10, cpu / 10, "ns")
        for wall, cpu in zip(run["pass_ns"], run["pass_cpu_ns"], strict=True)
    ]
    rows = export("github-action-benchmark")
    assert len({row["name"] for row in rows}) == len(rows) == 22
    expanded = run["summary"]["expanded"]
    assert {"name": f"{ODD_CASE}: expanded", "unit": "nodes", "value": expanded} in rows
    latex = navbench("report", "baseline.json", "--format", "latex").stdout
    assert r"\textless{}b\textgreater{}\&\_\%=1.map" in latex
