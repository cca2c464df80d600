from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Triple: TypeAlias = Sequence[int]
_Reals: TypeAlias = NDArray[np.float64]
_Obstacles: TypeAlias = Sequence[Sequence[float]]
_Progress: TypeAlias = Callable[[str, int, int], None] | None
_Answer: TypeAlias = tuple[
    str,
    float | None,
    int | None,
    int | None,
    NDArray[Any],
    NDArray[np.int64] | None,
    str | None,
    bool | None,
]

version: str

def algorithms() -> list[dict[str, Any]]: ...
def add_algorithm(
    name: str,
    summary: str,
    prepare: Callable[[NDArray[np.bool_]], object],
    guarantee: str,
    bound: float,
    moves: int,
    cut_corners: bool,
    any_angle: bool,
    /,
) -> None: ...
def remove_algorithm(name: str, /) -> None: ...
def check(
    algo: str, maps: int, seed: int, /
) -> tuple[World, int, bool, NDArray[np.int64], str, str] | None: ...

class Rules:
    def __init__(
        self,
        moves: int,
        cut_corners: bool,
        costs: str,
        snap: float,
        max_expanded: int | None,
        timeout_ms: float | None,
        /,
    ) -> None: ...
    def resolved(self, dimensions: int, /) -> Rules: ...

def with_costs(
    rules: Rules,
    dimensions: int,
    factors: _Reals | None,
    entry_costs: str,
    obstacles: _Obstacles,
    avoid_cost: float | None,
    extra_cost: Callable[[Any, Any], float] | None,
    extra_name: str,
    turn_cost: float,
    radius: float,
    smoothing: str,
    /,
) -> Rules: ...
def letter_costs(rules: Rules, /) -> _Reals: ...

class World:
    def dimensions(self) -> int: ...
    def size(self) -> list[int]: ...
    def hash(self) -> str: ...
    def version(self) -> int: ...
    def edited(self, box: Sequence[int], blocked: bool, /) -> World: ...
    def letters(self) -> bytes: ...
    def free_bits(self, rules: Rules, /) -> NDArray[np.uint64]: ...
    def island_ids(self, rules: Rules, low: _Triple, size: _Triple, /) -> NDArray[np.int32]: ...
    def octree_leaves(self, min_leaf: int, /) -> NDArray[np.int64]: ...

class LevelOptions:
    def __init__(
        self,
        cell_size: float | None,
        up: str | None,
        fill: bool,
        walk: bool,
        max_slope: float | None,
        max_step: float | None,
        headroom: float | None,
        heights: Sequence[float] | None,
        threshold: float | None,
        unknown_is_free: bool | None,
        /,
    ) -> None: ...

_Points: TypeAlias = Sequence[Sequence[float]]
_LevelFacts: TypeAlias = tuple[list[float], float, str, float, int]

def level_facts(world: World, /) -> _LevelFacts | None: ...
def level_cell(world: World, point: Sequence[float], /) -> list[int]: ...
def level_points(world: World, path: _Points, /) -> _Reals: ...
def level_mesh(world: World, /) -> tuple[_Reals, list[list[int]]] | None: ...
def with_frame(world: World, facts: _LevelFacts, /) -> World: ...
def with_mesh(
    world: World,
    vertices: _Points,
    triangles: Sequence[_Triple],
    options: LevelOptions,
    limits: str,
    /,
) -> World: ...
def save_paths(file: Path, paths: Sequence[tuple[str, _Points]], /) -> None: ...
def navmesh_polygons(world: World, rules: Rules, algo: str, /) -> list[_Reals]: ...
def grid_from_letters(width: int, height: int, letters: bytes, /) -> World: ...
def voxels_from_bits(size: _Triple, blocked: NDArray[np.uint8], /) -> World: ...
def load(
    file: Path, bundled: Path, rules: Rules, limits: str, level: LevelOptions, /
) -> tuple[World, Path, list[str], list[str]]: ...
def default_size(kind: str, /) -> tuple[int, ...]: ...
def generate(kind: str, size: _Triple, seed: int, knobs: dict[str, float], /) -> World: ...

class Replay:
    def start(self) -> World: ...
    def save(self, file: Path, /) -> None: ...
    def run(
        self,
        rules: Rules,
        algos: list[str],
        modes: str,
        sample: int,
        repeat: int,
        warm_up: bool,
        paths: bool,
        progress: _Progress,
        /,
    ) -> tuple[bytes, list[str], list[str]]: ...

def load_replay(file: Path, rules: Rules, limits: str, /) -> tuple[Replay, list[str]]: ...
def generate_replay(
    world: World,
    name: bytes,
    rules: Rules,
    doors: int | None,
    movers: int | None,
    mover_size: int | None,
    steps: int | None,
    queries: int | None,
    agents: int | None,
    seed: int | None,
    limits: str,
    /,
) -> Replay: ...

class Engines:
    def __init__(self, world: World, rules: Rules, algo: str, /) -> None: ...
    def updated(self, world: World, boxes: Sequence[Sequence[int]], /) -> Engines: ...
    def search(self, start: _Triple, goal: _Triple, obstacles: _Obstacles, /) -> _Answer: ...
    def trace(
        self, start: _Triple, goal: _Triple, obstacles: _Obstacles, limit: int | None, /
    ) -> tuple[NDArray[np.bool_], _Reals, _Reals, _Reals, _Reals]: ...
    def search_many(
        self,
        queries: NDArray[np.int32],
        obstacles: _Obstacles,
        threads: int,
        paths: bool,
        progress: _Progress,
        /,
    ) -> dict[str, Any]: ...

class Towers:
    def __init__(
        self, world: World, waypoints: Sequence[Sequence[int]], rules: Rules, method: str, /
    ) -> None: ...
    def world(self) -> World: ...
    def check(self, at: Sequence[int], size: Sequence[int], /) -> str: ...
    def place(self, at: Sequence[int], size: Sequence[int], /) -> str: ...
    def forbidden(self, size: Sequence[int], /) -> NDArray[np.int64]: ...

class PathTask:
    def wait_for(self, ms: float, dimensions: int, /) -> tuple[_Answer, World, int, int] | None: ...
    def cancel(self) -> None: ...
    def needs_replanning(self) -> bool: ...

class Tasks:
    def __init__(
        self,
        world: World,
        rules: Rules,
        algo: str,
        workers: int,
        max_open: int,
        slice: int,
        tasks_per_tick: int | None,
        expansions_per_tick: int | None,
        frame_ms: float | None,
        /,
    ) -> None: ...
    def submit(
        self, start: _Triple, goal: _Triple, max_expanded: int | None, timeout_ms: float | None, /
    ) -> PathTask: ...
    def tick(self) -> tuple[int, int, int, int, int]: ...
    def edit(self, box: Sequence[int], blocked: bool, /) -> None: ...
    def world(self) -> World: ...
    def close(self) -> None: ...

class Workload:
    def endpoints(self) -> NDArray[np.int64]: ...
    def compare(
        self,
        rules: Rules,
        algos: list[str],
        repeat: int,
        warm_up: bool,
        threads: int,
        paths: bool,
        progress: _Progress,
        /,
    ) -> tuple[bytes, list[str], list[str]]: ...

def choose_queries(
    world: World,
    name: bytes,
    map_file: Path | None,
    bundled: Path,
    rules: Rules,
    queries: NDArray[np.int32] | None,
    scenario: Path | None,
    random: int | None,
    seed: int | None,
    sample: int | None,
    scale_map: bool,
    limits: str,
    /,
) -> tuple[Workload, list[str]]: ...
def read_results(file: Path, limits: str, /) -> bytes: ...
def check_output(file: Path, /) -> None: ...
def save_results(json: str, file: Path, /) -> None: ...

class OpenSuite:
    def notes(self) -> list[str]: ...
    def pending(self) -> list[int]: ...
    def name(self, job: int, /) -> str: ...
    def run(self, job: int, threads: int, progress: _Progress, /) -> list[str]: ...
    def inputs(self, job: int, /) -> tuple[bytes, int, Path, Path | None, Path | None]: ...
    def option_files(self, job: int, /) -> dict[str, Path]: ...
    def save(self, job: int, json: bytes, /) -> None: ...
    def save_failure(self, job: int, message: str, threads: int, /) -> None: ...
    def finish(self) -> tuple[bytes, list[str], list[str]]: ...
    def close(self) -> None: ...

def open_suite(
    file: Path, bundled: Path, out: Path | None, shard: str, resume: bool, /
) -> OpenSuite: ...
def run_sent_job(
    suite: bytes,
    plan: int,
    map_file: Path,
    scenario: Path | None,
    option_files: dict[str, Path],
    threads: int,
    /,
) -> tuple[bytes, list[str]]: ...
def digest_results(file: Path, limits: str, /) -> bytes: ...
def write_file(file: Path, contents: bytes, /) -> None: ...

class Play:
    def json(self) -> bytes: ...
    def table(self) -> str: ...
    def ticks(self) -> dict[str, Any]: ...
    def requests(self) -> dict[str, Any]: ...
    def edits(self) -> dict[str, Any]: ...
    def poses(self) -> dict[str, Any]: ...
    def paths(self) -> dict[str, Any]: ...
    def save(self, file: Path, /) -> None: ...
    def save_requests(self, file: Path, /) -> int: ...

def simulate(
    file: Path,
    bundled: Path,
    settings: list[tuple[str, str]],
    algo: str | None,
    seed: int | None,
    film: bool,
    limits: str,
    progress: _Progress,
    /,
) -> tuple[Play, list[str], list[str]]: ...
