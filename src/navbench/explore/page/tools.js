// What a press and a drag on the map do, whether they come from a pointer or from the keys.

class Tools {
  /// Takes each later place of the drag that is under way, and its time.
  drag = null;

  constructor(scene) {
    this.scene = scene;
  }

  /// What a press at this place would take hold of: {endpoint}, {knob}, {obstacle} or nothing.
  /// The keys' cursor must be closer, since it is exact.
  find(place) {
    const { scene } = this;
    const { camera, plane, state } = scene;
    const spot = camera.project(place);
    const away = (point) => apart(spot, camera.project(plane.place(point)));
    const [endpoint] = ["goal", "start"].sort((a, b) => away(state[a]) - away(state[b]));
    const cell = scene.hasCells ? camera.unit / 2 : 0;
    const reach = scene.usesKeys && scene.hasCells && scene.tool !== "move" ? cell : Math.max(cell, endpointRadius + 3);
    if (away(state[endpoint]) <= reach) return { endpoint };
    if (scene.brush) return {};
    const isCut = (each) => plane.cut(each, 1.5 * each[3]) > 0;
    const knob = scene.usesKeys ? -1 : state.obstacles.findLastIndex((each) => isCut(each) && apart(spot, knobOf(scene, each)) <= 7);
    if (knob >= 0) return { knob };
    const obstacle = state.obstacles.findLastIndex((each) => isCut(each) && away(each) <= Math.max(7, each[3] * camera.unit));
    return obstacle >= 0 ? { obstacle } : {};
  }

  pointerShape(place) {
    const { endpoint, knob, obstacle } = this.find(place);
    if (knob >= 0) return "ew-resize";
    if (endpoint || obstacle >= 0) return "grab";
    return this.scene.tool === "move" ? "default" : "crosshair";
  }

  /// False if there is nothing to do there.
  press(place) {
    const { scene } = this;
    const { endpoint, knob, obstacle } = this.find(place);
    scene.selected = knob ?? obstacle ?? -1;
    scene.setDragging(true);
    if (endpoint) this.drag = this.carry(scene.state[endpoint], place, (to, time) => this.putEndpoint(endpoint, to, time));
    else if (knob >= 0) this.drag = this.resizing(knob, 0);
    else if (obstacle >= 0) this.drag = this.carry(scene.state.obstacles[obstacle], place, (to, time) => this.moveObstacle(obstacle, to, time));
    else if (scene.brush) this.drag = this.painting(place);
    else if (scene.tool === "obstacle") this.drag = this.addObstacle(place);
    return Boolean(this.drag);
  }

  release() {
    this.drag = null;
    if (this.scene.isDragging) this.scene.setDragging(false);
  }

  /// The point keeps its distance from where it was taken hold of.
  carry(point, grip, put) {
    const offset = minus(this.scene.plane.place(point), grip);
    return (place, time) => put(plus(place, offset), time);
  }

  /// A pointer slides an endpoint along walls, unless a rule is about endpoints in walls.
  putEndpoint(name, place, time) {
    const { scene } = this;
    const { snap, partial } = scene.state.rules;
    const slides = !scene.usesKeys && !Number(snap) && !(partial && name === "goal");
    const open = slides ? scene.ground?.nearestOpen(place, clamp(Math.ceil(24 / scene.camera.unit), 2, 40)) : null;
    scene.change({ [name]: scene.plane.point(open ?? scene.rounded(place)) }, time);
  }

  painting(first) {
    const { scene } = this;
    const { brush } = scene;
    if (brush.costs) scene.setRule("costs", brush.costs);
    let from = first.map(Math.round);
    const paint = (place, time) => {
      const { ground, plane, state, brushSize, about } = scene;
      const to = place.map((value, i) => clamp(Math.round(value), -brushSize, scene.camera.size[i] + brushSize));
      const endpoints = [state.start, state.goal].filter((point) => plane.holds(point)).map((point) => plane.place(point));
      const changes = ground.stroke(from, to, brushSize, brush, endpoints);
      from = to;
      if (changes.length > 0) scene.change({ paint: repainted(state.paint, changes, about.extent[0]) }, time);
    };
    paint(first);
    return paint;
  }

  addObstacle(place) {
    const { scene } = this;
    const { obstacles } = scene.state;
    const radius = obstacles.at(-1)?.[3] ?? Math.max(1, Math.round(24 / scene.camera.unit));
    scene.selected = obstacles.length;
    scene.change({ obstacles: [...obstacles, [...scene.plane.point(scene.rounded(place)), radius]] });
    return this.resizing(scene.selected, scene.usesKeys ? 0 : 8);
  }

  /// It begins once the drag is `slack` pixels from the centre.
  resizing(index, slack) {
    const { scene } = this;
    return (place, time) => {
      const obstacle = scene.state.obstacles[index];
      const radius = obstacle ? apart(place, scene.plane.place(obstacle)) : -1;
      if (radius * scene.camera.unit < slack) return;
      slack = 0;
      this.setRadius(index, radius, time);
    };
  }

  setObstacle(index, change, time) {
    const { scene } = this;
    scene.change({ obstacles: scene.state.obstacles.map((each, i) => (i === index ? change(each) : each)) }, time);
  }

  setRadius(index, radius, time) {
    this.setObstacle(index, (each) => each.with(3, Math.max(0.5, Math.round(2 * radius) / 2)), time);
  }

  moveObstacle(index, place, time) {
    const { scene } = this;
    const { plane } = scene;
    this.setObstacle(index, (each) => [...plane.point(scene.rounded(place), each[plane.axes[2]]), each[3]], time);
  }

  removeObstacle(index) {
    const { scene } = this;
    scene.selected = -1;
    scene.change({ obstacles: scene.state.obstacles.filter((_, i) => i !== index) });
  }

  /// By `factor`, about a spot on the canvas or else its middle. A factor of 0 shows the whole map.
  zoom(factor, spot) {
    const { scene } = this;
    const { camera } = scene;
    const most = scene.hasCells ? Math.max(1, (80 * camera.zoom) / camera.unit) : 2000;
    if (factor > 0) camera.zoomAt(spot ?? camera.room.slice(0, 2).map((side) => side / 2), clamp(camera.zoom * factor, 0.5, most));
    else Object.assign(camera, { zoom: 1, pan: [0, 0] }).fit(...camera.room);
    scene.answers.run();
    scene.redraw();
  }

  /// `takesWheel()` is false where the wheel should scroll the page around the explorer.
  listen(canvas, takesWheel) {
    const { scene } = this;
    const spotOf = (event) => {
      const { left, top } = canvas.getBoundingClientRect();
      return [event.clientX - left, event.clientY - top];
    };
    const placeOf = (event) => scene.camera.unproject(spotOf(event));
    const isReady = (event) => scene.camera.room && event.isPrimary !== false;
    let panned = null;
    canvas.onpointerdown = (event) => {
      if (!isReady(event)) return;
      canvas.setPointerCapture(event.pointerId);
      this.release();
      scene.point(placeOf(event), false);
      if (event.button !== 0 || !this.press(placeOf(event))) panned = spotOf(event);
      if (panned || this.find(placeOf(event)).endpoint) canvas.style.cursor = "grabbing";
    };
    canvas.onpointermove = (event) => {
      if (!isReady(event)) return;
      if (panned) {
        scene.camera.drag(...minus(spotOf(event), panned));
        panned = spotOf(event);
      } else if (canvas.hasPointerCapture(event.pointerId)) this.drag?.(placeOf(event), event.timeStamp);
      else canvas.style.cursor = this.pointerShape(placeOf(event));
      scene.point(placeOf(event), false);
    };
    canvas.onpointerup = canvas.onpointercancel = () => {
      panned = null;
      canvas.style.cursor = "";
      this.release();
    };
    canvas.onpointerleave = () => scene.usesKeys || scene.point(null, false);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.ondblclick = (event) => {
      const { obstacle } = isReady(event) ? this.find(placeOf(event)) : {};
      if (obstacle >= 0) this.removeObstacle(obstacle);
    };
    canvas.addEventListener("wheel", (event) => {
      if (!isReady(event) || !(event.ctrlKey || takesWheel())) return;
      event.preventDefault();
      this.zoom(0.998 ** (event.deltaY * (event.deltaMode ? 30 : 1)), spotOf(event));
    }, { passive: false });
  }
}
