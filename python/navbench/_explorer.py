"""The widget that `explore` gives: the explorer's page, which asks the kernel for its answers."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, cast

import anywidget
import traitlets

from navbench import _core
from navbench._base import World
from navbench._core import ValueKind
from navbench._errors import InputError
from navbench._graph import Graph
from navbench._polygons import PolygonMesh
from navbench._rules import Rules

# Every view of a widget hears every answer, so each has a name for its own requests.
MOUNTING = """
export default {
  render({ model, el }) {
    const view = Math.random().toString(36);
    const waiting = new Map();
    let count = 0;
    let isGone = false;
    const gone = () => new Error("The kernel has stopped. Run this cell again.");
    const receive = ({ id, error }, [bytes] = []) => {
      const asker = waiting.get(id);
      waiting.delete(id);
      if (error) return asker?.reject(new Error(error));
      asker?.resolve(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.byteLength));
    };
    model.on("msg:custom", receive);
    model.on("comm_live_update", () => {
      isGone = true;
      for (const { reject } of waiting.values()) reject(gone());
      waiting.clear();
    });
    const keep = () => ({
      get: () => model.get("_shown"),
      put: (state) => (model.set("_shown", state), model.save_changes()),
      watch: (act) => model.on("change:_shown", act),
    });
    return mountExplorer(el, (request) => new Promise((resolve, reject) => {
      if (isGone) throw gone();
      const id = `${view} ${count++}`;
      waiting.set(id, { resolve, reject });
      model.send({ id, request });
    }), keep);
  },
};
"""


def _header(reply: bytes) -> Any:
    return json.loads(reply[4 : 4 + int.from_bytes(reply[:4], "little")])


def _rule_value(name: str, text: str) -> object:
    kind = _core.Rules.keywords[name][0]
    if kind == ValueKind.toggle:
        return text == "on"
    if kind == ValueKind.whole:
        return int(text)
    return float(text) if kind == ValueKind.number else text


class Explorer(anywidget.AnyWidget):  # type: ignore[misc]
    """Its properties follow the page, so that this repeats the search on screen:

    widget.world.search(widget.start, widget.goal, widget.algos[0], **widget.rules)
    """

    _esm = _core.explorer_script() + MOUNTING
    # The page's state. Every view sets it and follows it.
    _shown: dict[str, Any] = traitlets.Dict().tag(sync=True)

    def __init__(self, session: _core.ExploreSession, world: World, rules: Rules) -> None:
        self._session, self._first_world, self._first_rules = session, world, rules
        # The kernel stays free during a search, and so can hear the page ask to stop it.
        self._workers = ThreadPoolExecutor(4, "navbench-explore")
        super().__init__(_shown=_header(session.answer('{"ask": "open"}'))["state"])
        self._painted: tuple[object, World] = ([], None), world
        self.on_msg(self._receive)

    @property
    def world(self) -> World:
        """The world as it is painted now. The one that was given stays as it was."""
        shown, first = self._shown, self._first_world
        if not shown["paint"]:
            return first
        costs = shown["rules"].get("costs", "")
        if self._painted[0] != (key := (shown["paint"], costs)):
            painted = first._later(self._session.shown(json.dumps(shown))[0])
            # Mistyped costs would keep the world from being saved. `rules` tells of them.
            with suppress(InputError):
                first._rules({"costs": costs})
                painted._costs = costs
            self._painted = key, painted
        return self._painted[1]

    @property
    def start(self) -> Any:
        """A point, or a graph's label."""
        return self._endpoints()[0]

    @property
    def goal(self) -> Any:
        """A point, or a graph's label."""
        return self._endpoints()[1]

    @property
    def algos(self) -> list[str]:
        """One search or two, with their options."""
        return list(self._shown["algos"])

    @property
    def rules(self) -> Rules:
        """As keywords for a search. The obstacles are `avoid`. A refused rule is an InputError."""
        shown = self._shown
        self._session.check_rules(json.dumps(shown))
        rules = {name: _rule_value(name, text) for name, text in shown["rules"].items() if text}
        if obstacles := shown["obstacles"]:
            dimensions = self._first_world.dimensions
            rules["avoid"] = [(*row[:dimensions], row[3]) for row in obstacles]
        for name in ("cost_array", "extra_cost"):
            if (value := self._first_rules.get(name)) is not None:
                rules[name] = value
        return cast(Rules, rules)

    def close(self) -> None:
        """Removes the widget from the notebook, and stops any search. Its properties still work."""
        self._session.close()
        self._workers.shutdown(wait=False)
        super().close()

    def __repr__(self) -> str:
        return f"<Explorer of {self._first_world!r}>"

    def _endpoints(self) -> list[Any]:
        world = self._first_world
        _, *ends = self._session.shown(json.dumps(self._shown | {"paint": []}))
        if isinstance(world, Graph):
            return world._labelled([round(end[0]) for end in ends])
        if isinstance(world, PolygonMesh):
            return [tuple(end[:2]) for end in ends]
        return [tuple(map(round, end[: world.dimensions])) for end in ends]

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        request = message["request"]
        if request.get("ask") == "stop":
            self._answer(message["id"], request)
            return
        self._workers.submit(self._answer, message["id"], request)

    def _answer(self, name: str, request: dict[str, Any]) -> None:
        try:
            reply = self._session.answer(json.dumps(request))
        except Exception as error:
            self.send({"id": name, "error": f"{type(error).__name__}: {error}"})
        else:
            self.send({"id": name}, [reply])
