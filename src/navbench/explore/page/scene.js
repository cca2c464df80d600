// All that the page shows: the state that is sent with each request, its history, and the answers.

const areEqual = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

class Scene {
  past = [];
  future = [];
  /// The step that is shown, or null for the end.
  step = null;
  overlays = new Set();
  tower = [1, 1];
  shows = { nodes: true, links: true };
  /// "move", "obstacle", or a brush's letter.
  tool = "move";
  brushSize = 1;
  /// The index of an obstacle, or -1.
  selected = -1;
  /// The place under the pointer or the keyboard's cursor, or null.
  cursor = null;
  usesKeys = false;
  isDragging = false;
  /// What the session last said of its work on a late search.
  progress = {};

  /// `redraw(measure, inputTime)` asks for a frame, and for a measure of it if there is a time.
  constructor(about, ask, keeper, redraw) {
    Object.assign(this, { about, ask, keeper, redraw });
    this.state = this.kept = keeper.get() ?? about.state;
    if (!areEqual(this.state, about.state)) this.past = [about.state];
    keeper.watch?.(() => this.answers.isClosed || this.change((this.kept = keeper.get())));
    this.hasCells = about.extent !== null;
    this.hasLayers = about.kind === "voxels" || about.kind === "floors";
    this.slice = this.hasLayers ? { axis: "z", layer: clamp(Math.round(this.state.start[2]), 0, about.extent[2] - 1) } : undefined;
    this.setPlane(this.slice);
    this.answers = new Answers(ask, () => this.later(), (inputTime) => this.receive(inputTime));
    this.update();
  }

  close() {
    this.answers.isClosed = true;
    clearTimeout(this.timer);
  }

  /// All the changes of one drag are undone together.
  change(changes, inputTime) {
    if (Object.entries(changes).every(([key, value]) => areEqual(value, this.state[key]))) return;
    if (!this.isDragging || !this.hasDragged) this.past = [...this.past.slice(-199), this.state];
    this.hasDragged = this.isDragging;
    this.future = [];
    this.enter({ ...this.state, ...changes }, inputTime);
  }

  setDragging(isDragging) {
    this.isDragging = isDragging;
    this.hasDragged = false;
    this.keep();
    this.answers.run();
    this.redraw();
  }

  /// A drag is kept when it ends.
  keep() {
    if (!this.isDragging && !areEqual(this.state, this.kept)) this.keeper.put((this.kept = this.state));
  }

  undo(from = this.past, to = this.future) {
    if (from.length === 0) return;
    to.push(this.state);
    this.hasDragged = false;
    this.enter(from.pop());
  }

  redo() {
    this.undo(this.future, this.past);
  }

  enter(state, inputTime) {
    this.state = state;
    this.step = null;
    if (this.selected >= state.obstacles.length) this.selected = -1;
    this.keep();
    this.update(inputTime);
  }

  setRule(name, value) {
    this.change({ rules: { ...this.state.rules, [name]: value } });
  }

  setSlice(axis, layer) {
    this.slice = { axis, layer: clamp(Math.round(layer), 0, this.about.extent["xyz".indexOf(axis)] - 1) };
    this.update();
  }

  /// `step` may have a fraction, which playing slowly needs.
  seek(step, inputTime) {
    this.step = step >= this.stepCount ? null : Math.max(0, step);
    this.answers.run();
    this.redraw("scrub", inputTime);
  }

  point(place, usesKeys) {
    Object.assign(this, { cursor: place, usesKeys });
    this.awaitRest();
    this.redraw();
  }

  update(inputTime) {
    const { state, slice, view } = this;
    const { start, goal, algos, paint, rules } = state;
    const map = { paint, rules, slice };
    const requests = {
      view: { ask: "view", ...map, paint: [] },
      search: { ask: "search", ...state, slice },
      command: { ask: "command", ...state },
    };
    algos.forEach((_, side) => (requests[`trace${side}`] = { ask: "trace", ...state, side }));
    // A map that opens with a refused rule is drawn with the rules of the opening.
    if (!view) requests.plain = { ask: "view", slice };
    if (this.about.kind === "graph") for (const name of ["start", "goal"]) requests[`vertex ${name}`] = { ask: "vertex", start: state[name] };
    if (paint.length > 0 && view?.tight) requests.tight = { ask: "view", ...map };
    for (const name of this.overlays) {
      const own = name === "towers" ? { start, goal, tower: this.tower } : {};
      const takesOptions = name === "navmesh" || name === "octree";
      requests[`overlay ${name}`] = { ask: "overlay", name, ...map, ...own, ...(takesOptions && { algos }) };
    }
    if (this.answers.isCurrent("search")) this.freshAt = performance.now();
    this.awaitRest();
    this.answers.want(requests, inputTime);
    this.layGround();
    this.redraw();
  }

  /// Once nothing has changed for a while, there is time for traces, and a late answer is dimmed.
  awaitRest() {
    this.isResting = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.isResting = true;
      this.redraw();
    }, patience);
  }

  /// Asks what a late search is doing, until it has come.
  async followProgress() {
    if (this.isFollowing) return;
    this.isFollowing = true;
    while (this.isLate && !this.answers.isClosed) {
      this.progress = await replyTo(this.ask, { ask: "progress" });
      this.redraw();
      await new Promise((resolve) => setTimeout(resolve, 2 * patience));
    }
    Object.assign(this, { isFollowing: false, progress: {} });
  }

  /// A trace can be large, so one is fetched only when something would show it. A pointer that
  /// rests on an endpoint is more likely to drag it, which should not wait for a large trace.
  later() {
    const names = [...this.answers.wanted.keys()];
    const isStill = this.isResting && !this.isDragging;
    const isNear = (point) => apart(this.plane.place(point), this.cursor) * this.camera.unit <= endpointRadius;
    const needsTrace = (search, side) => {
      if (search.steps !== "cells" || !names.includes(`trace${side}`)) return false;
      const mayDrag = this.cursor && !this.usesKeys && search.expanded > 10_000 && [this.state.start, this.state.goal].some(isNear);
      const isPointedAt = this.cursor && !mayDrag && valueAt(search.picture, this.cursor.map(Math.round));
      return this.step !== null || (isStill && (isPointedAt || this.showsCellLinks));
    };
    return [
      ...(this.view ? [] : ["plain"]),
      ...names.filter((name) => /^(tight|overlay|vertex)/.test(name)),
      ...(this.isDragging ? [] : ["command"]),
      ...this.searches.flatMap((search, side) => (needsTrace(search, side) ? [`trace${side}`] : [])),
    ];
  }

  receive(inputTime) {
    const { reply, request } = (!this.view && this.answers.held.get("plain")) || (this.answers.held.get("view") ?? {});
    if (reply && !reply.error && reply !== this.view) {
      this.view = reply;
      this.setPlane(request.slice);
      if (reply.tight && this.state.paint.length > 0 && !this.answers.wanted.has("tight")) this.update();
    }
    const search = this.answers.held.get("search");
    if (search !== this.shownSearch) this.freshAt = performance.now();
    if (search !== this.shownSearch && !this.answers.isCurrent("search")) this.awaitRest();
    this.shownSearch = search;
    this.layGround();
    this.redraw("drag", inputTime);
  }

  setPlane(slice) {
    const plane = new Plane(slice);
    if (plane.axis !== this.plane?.axis) {
      const { extent, bounds } = this.about;
      this.camera = extent ? new FlatCamera(plane.place(extent)) : new FlatCamera([bounds[2] - bounds[0] || 1, bounds[3] - bounds[1] || 1], bounds.slice(0, 2));
      this.cursor = null;
    }
    if (plane.axis !== this.plane?.axis || plane.layer !== this.plane.layer) this.plane = plane;
  }

  layGround() {
    const { view, ground, plane } = this;
    if (!view?.picture) return;
    const { paint } = this.state;
    const tight = (this.inPlane("tight") ?? view).tight;
    if (ground?.view !== view || ground.paint !== paint || ground.tight !== tight) this.ground = new Ground(view, plane, paint, tight);
  }

  /// The reply, unless it is for a slice along another axis.
  inPlane(name) {
    const { reply, request } = this.answers.held.get(name) ?? {};
    return reply && (request.slice?.axis ?? "z") === this.plane.axis ? reply : undefined;
  }

  /// One for each side. That of another algorithm is never shown under this one's name.
  get searches() {
    const { reply, request } = this.answers.held.get("search") ?? {};
    return this.state.algos.map((algo, side) => (request?.algos[side] === algo ? (reply.searches?.[side] ?? reply) : {}));
  }

  /// Whether the searches on the page are outdated, and have been for long enough to notice.
  get isLate() {
    return !this.answers.isCurrent("search") && performance.now() - this.freshAt >= patience - 1;
  }

  get showsCellLinks() {
    return this.shows.links && this.camera.unit >= 11;
  }

  /// The trace of the search that a side shows, or undefined.
  trace(side) {
    const [trace, search] = [`trace${side}`, "search"].map((name) => this.answers.held.get(name));
    const isSame = trace && search && Object.keys(this.state).every((key) => areEqual(trace.request[key], search.request[key]));
    return isSame && this.searches[side].steps ? trace.reply : undefined;
  }

  /// That trace at the scene's step.
  steps(side) {
    const trace = this.trace(side);
    if (!trace?.node) return undefined;
    trace.player ??= new Steps(trace);
    if (trace.steps === "cells" && this.ground) trace.player.layOut(this.ground);
    trace.player.seek(Math.floor(this.step ?? Infinity));
    return trace.player;
  }

  /// Both sides take the same steps, so the shorter search ends first.
  get stepCount() {
    const count = (search, side) => this.trace(side)?.step_starts?.length ?? (search.steps && search.steps !== "none" ? (search.expanded ?? 0) : 0);
    return Math.max(...this.searches.map(count));
  }

  /// The brush that is the tool, if one is.
  get brush() {
    return this.view?.brushes?.find(({ letter }) => letter === this.tool);
  }

  layerText(axis, layer) {
    return this.about.kind === "floors" ? `storey ${layer}` : `${axis} = ${layer}`;
  }

  pointText(point) {
    return point.slice(0, this.hasLayers ? 3 : 2).join(", ");
  }

  /// The nearest place that a point can take: a cell's centre, or a number that is short to write.
  rounded(place) {
    const { corner, size, unit } = this.camera;
    if (this.hasCells) return place.map((value, i) => clamp(Math.round(value), 0, size[i] - 1));
    const digits = clamp(Math.ceil(Math.log10(unit)), 0, 12);
    return place.map((value, i) => Number(clamp(value, corner[i], corner[i] + size[i]).toFixed(digits)));
  }
}
