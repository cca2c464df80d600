import os
import signal

import pytest
from suites import BAD_MAP, counters, read, write_maps, write_suite

import navbench as nb

distributed = pytest.importorskip("distributed")


def test_a_cluster_that_loses_a_worker_equals_a_plain_run(navbench, tmp_path, monkeypatch):
    death = tmp_path / "death"

    class DiesOnce(distributed.WorkerPlugin):
        def transition(self, key, start, finish, **_):
            if finish == "executing" and not death.exists():
                death.touch()
                os.kill(os.getpid(), signal.SIGKILL)

    write_suite(tmp_path, maps=20)
    (tmp_path / "small" / "m0005.map").write_text(BAD_MAP)
    navbench("suite", "suite.toml", "--out", "plain.json", code=1)

    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster) as client:
        client.register_plugin(DiesOnce())
        # The workers stay in another folder, where the suite's relative paths lead nowhere.
        monkeypatch.chdir(tmp_path)
        with pytest.warns(UserWarning, match=r"failed: small/m0005\.map:5:"):
            nb.run_suite("suite.toml", out="dask.json", client=client)

    assert death.exists()
    assert counters("dask.json") == counters("plain.json")
    failures = [
        [job["failures"] for job in read(file)["jobs"]] for file in ("dask.json", "plain.json")
    ]
    assert failures[0] == failures[1]


def test_only_the_job_that_kills_its_worker_fails(tmp_path):
    def register():
        def fatal(free, start, goal):
            if len(free) == 5:
                os.kill(os.getpid(), signal.SIGKILL)

        nb.register("fatal", fatal, guarantee="valid")

    class Registers(distributed.WorkerPlugin):
        def setup(self, worker):
            register()

    for side in (4, 5):
        write_maps(tmp_path / str(side), 1, side)
    (tmp_path / "s.toml").write_text('maps = ["5/*", "4/*"]\nalgos = "fatal"\nrandom = 3\n')
    cluster = distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"allowed_failures": 0},
    )
    register()
    with cluster, distributed.Client(cluster) as client:
        client.register_plugin(Registers())
        with pytest.warns(UserWarning, match="Killed"):
            nb.run_suite(tmp_path / "s.toml", out=tmp_path / "r.json", client=client)
    nb.unregister("fatal")
    assert [len(job["failures"]) for job in read(tmp_path / "r.json")["jobs"]] == [1, 0]
