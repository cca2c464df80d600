// One search: the menu of algorithms, its figures, and its map.

/// The name in "astar:weight=2", and its options as a Map.
function parseAlgo(algo) {
  const [name, ...options] = algo.split(/:(?=[\w-]+=)/);
  return [name, new Map(options.map((option) => option.split(/=(.*)/s).slice(0, 2)))];
}

class Side {
  constructor(scene, index) {
    Object.assign(this, { scene, index });
    const setAlgos = (change) => scene.change({ algos: change(scene.state.algos) });
    this.menu = make("select.algo", { "aria-label": `Algorithm ${index + 1}`, onchange: () => setAlgos((algos) => algos.with(index, this.menu.value)) });
    this.about = make("span.about");
    this.other = makeButton("", () => setAlgos((algos) => (algos.length > 1 ? [algos[0]] : [algos[0], this.rival()])));
    this.other.className = "other";
    this.figures = Object.fromEntries(["cost", "expanded", "time", "set-up", "memory", "check"].map((name) => [name, make("dd", { "data-figure": name })]));
    this.figures.time.title = "Of one search, after the set-up";
    this.figures["set-up"].title = "The time that it took to prepare for this map and these rules";
    this.figures.memory.title = "What the set-up holds, without the memory of a search";
    this.canvas = make("canvas.map", { tabIndex: 0, role: "application", "aria-label": `Map ${index + 1}. The arrow keys move a cursor; see the list of keys.` });
    this.message = make("p.message", { role: "status" });
    this.tip = make("p.tip");
    this.element = make("section.side", {},
      make("div.bar", {}, this.menu, this.about, this.other),
      make("dl.figures", {}, ...Object.entries(this.figures).map(([name, value]) => make("div", {}, make("dt", {}, name), value))),
      make("div.messages", {}, this.message),
      make("div.stage", {}, this.canvas, this.tip));
  }

  /// An algorithm that makes a telling contrast with the first.
  rival() {
    const names = this.scene.about.algorithms.map(({ name }) => name);
    const [first] = parseAlgo(this.scene.state.algos[0]);
    return [...["astar", "dijkstra"].filter((name) => names.includes(name)), ...names].find((name) => name !== first) ?? first;
  }

  show() {
    const { scene, index } = this;
    const { algos } = scene.state;
    const search = scene.searches[index];
    const [name, options] = parseAlgo(algos[index]);
    const names = [...new Set([...scene.about.algorithms.map((each) => each.name), name])];
    refill(this.menu, names, () => names.map((each) => new Option(each)));
    this.menu.value = name;
    setText(this.about, [...[...options].map((pair) => pair.join("=")), search.guarantee].filter(Boolean).join(" · "));
    this.other.hidden = index < algos.length - 1;
    setText(this.other, index === 0 ? "Compare with…" : "Close");
    this.element.classList.toggle("late", scene.isLate);
    this.showFigures(search);
    const [message, isBad] = this.messageOf(search);
    setText(this.message, message);
    this.message.classList.toggle("bad", Boolean(isBad));
  }

  /// What the session has to say of this search.
  remark() {
    const { scene, index } = this;
    const trace = scene.trace(index);
    const notes = [...new Set([...(scene.searches[index].notes ?? []), ...(trace?.notes ?? []), trace?.error])].filter(Boolean);
    return notes.length > 0 ? `${this.menu.value}: ${notes.join(" ")}` : "";
  }

  showFigures({ cost, expanded, time_ns: time, prepare_ns: preparing, memory_bytes: bytes, fault, path }) {
    const show = (name, value, text) => {
      this.figures[name].dataset.value = value ?? "";
      setText(this.figures[name], value === null || value === undefined ? "–" : text(value));
    };
    show("cost", cost, shortNumber);
    show("expanded", expanded, grouped);
    show("time", time, duration);
    show("set-up", preparing, duration);
    show("memory", bytes, byteSize);
    show("check", fault ? "wrong" : path?.length ? "valid" : null, (word) => (fault ? `✗ ${word}` : `✓ ${word}`));
  }

  /// A sentence, and whether it tells of a fault or a refusal.
  messageOf({ error, fault, status, partial, through_obstacle: isThrough }) {
    const { preparing, share } = this.scene.progress;
    if (this.scene.isLate) return [preparing ? `Preparing ${preparing}…${share > 0 ? ` ${Math.floor(100 * share)}%` : ""}` : "Searching…"];
    if (error) return [error, true];
    if (fault) return [`The path is wrong: ${fault}`, true];
    if (status && status !== "found") return [`${statusTexts[status] ?? capital(spaced(status))}.${partial ? " The path ends as near as the search came." : ""}`];
    return [isThrough ? "The path goes through an obstacle." : ""];
  }

  draw(backdrop) {
    const { scene } = this;
    const drawing = new SideDrawing(freshPen(this.canvas, ...scene.camera.room), scene, this.index);
    drawing.draw(backdrop);
    this.showTip(drawing);
  }

  showTip({ steps, pointedAt }) {
    const { scene, tip } = this;
    const { cursor, camera, ground, plane } = scene;
    const place = cursor && scene.rounded(cursor);
    const isOnMap = cursor && apart(place, cursor) < (scene.hasCells ? 0.71 : 2 / camera.unit);
    tip.setAttribute("aria-live", scene.usesKeys ? "polite" : "off");
    if (!isOnMap || (scene.isDragging && !scene.usesKeys)) return setText(tip, "");
    // A node that is no cell may be beside the pointer, or in another layer.
    const node = pointedAt >= 0 && !steps.nodes && steps.point(pointedAt).map((value) => Number(value.toFixed(2)));
    const where = node ? scene.pointText(node) : [scene.pointText(plane.point(place)), ground?.brushAt(place)?.label].filter(Boolean).join(" · ");
    const [values, state] = pointedAt >= 0 ? steps.describe(pointedAt) : [];
    setText(tip, values ? `${where} · ${state}\n${values}` : where);
    const [x, y] = camera.project(cursor);
    const [width, height] = camera.room;
    const [left, top] = [clamp(x + 18, 0, width - tip.offsetWidth), y + 22 + tip.offsetHeight < height ? y + 22 : y - 18 - tip.offsetHeight];
    tip.style.translate = `${Math.round(left)}px ${Math.round(clamp(top, 0, height))}px`;
  }
}

const statusTexts = {
  no_path: "There is no path",
  start_blocked: "The start is blocked",
  goal_blocked: "The goal is blocked",
  out_of_bounds: "An endpoint is outside the map",
  limit: "The search gave up at its limit",
  timeout: "The search ran out of time",
};
