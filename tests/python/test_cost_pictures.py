"""Costs and obstacles in plots, and in the command's pictures."""

import numpy as np
import pytest
from test_costs import command
from worlds import open_grid, voxels_of

import navbench as nb


def test_a_plot_shades_only_the_dear_cells():
    factors = np.ones((4, 6))
    factors[1, 2] = 3
    ax = nb.plot.world(open_grid(6, 4), cost_array=factors)
    assert np.argwhere(ax.images[-1].get_array()[..., 3]).tolist() == [[1, 2]]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["more expensive"]


@pytest.mark.parametrize("view", [{}, {"slice": "z=1"}, {"project": "x"}])
def test_the_plain_search_is_drawn_beside_the_filtered(view):
    world = voxels_of((9, 9, 3))
    result = world.search((0, 4, 1), (8, 4, 1), avoid=[(4, 4, 1, 1)])
    plain, filtered = nb.plot.filtered(world, result, **view)
    plain.figure.canvas.draw()
    assert "cost 8," in plain.get_title()
    assert f"cost {result.cost:.6g}," in filtered.get_title()


def test_render_draws_both_searches_with_their_costs(tmp_path):
    (tmp_path / "a.map").write_text("..S......\n" * 9)
    flags = ["--from", "0,4", "--to", "8,4", "--avoid", "5,4,1", "--costs", "S=3"]
    assert (
        command(
            "render", "--map", tmp_path / "a.map", *flags, "--out", tmp_path / "a.svg"
        ).returncode
        == 0
    )
    picture = (tmp_path / "a.svg").read_text()
    for words in (
        "astar, plain",
        "cost 10,",
        "astar, filtered",
        "more expensive",
        "obstacle range",
    ):
        assert words in picture
