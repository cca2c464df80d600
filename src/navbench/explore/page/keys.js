// The keyboard. These keys work while a map has the focus, and undoing works everywhere.

const keyList = [
  ["Arrows", "Move the cursor"],
  ["S, G", "Put the start or the goal there"],
  ["Enter", "Use the tool there"],
  ["Shift + arrows", "Drag or paint"],
  ["1 to 9", "Choose a tool"],
  ["[, ]", "Resize the brush or an obstacle"],
  ["Delete", "Remove an obstacle"],
  ["Space", "Play or pause"],
  ["Comma, period", "Step back or forward"],
  ["Home, End", "First or last step"],
  ["Page Up, Down", "Next or previous layer"],
  ["+, −, 0", "Zoom in, out or to fit"],
  ["Ctrl + Z, Y", "Undo or redo"],
];

class Keys {
  constructor(scene, tools, toolbar, player) {
    Object.assign(this, { scene, tools, toolbar, player });
  }

  /// No key goes on to the page around the explorer, where a notebook has its own uses for them.
  listen(root) {
    const { scene, tools } = this;
    const isMap = (event) => event.target.matches("canvas") && Boolean(scene.camera.room);
    root.addEventListener("keydown", (event) => {
      event.stopPropagation();
      const hasControl = (event.ctrlKey || event.metaKey) && !event.altKey;
      const action = hasControl ? this.historyAction(event) : isMap(event) && this.mapAction(event);
      if (!action) return;
      event.preventDefault();
      action();
    });
    root.addEventListener("keyup", (event) => {
      event.stopPropagation();
      if (event.key === "Shift" && scene.usesKeys) tools.release();
    });
    root.addEventListener("focusin", (event) => isMap(event) && event.target.matches(":focus-visible") && scene.point(this.place(), true));
    root.addEventListener("focusout", () => {
      if (!scene.usesKeys) return;
      tools.release();
      this.parked = scene.cursor;
      scene.point(null, false);
    });
  }

  historyAction({ key, shiftKey, target }) {
    if (target.matches("input[type=text], input[type=number]")) return undefined;
    const [undo, redo] = [() => this.scene.undo(), () => this.scene.redo()];
    return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  }

  /// The cursor begins on the start, and comes back to where it was.
  place() {
    const { scene } = this;
    return scene.rounded(scene.cursor ?? this.parked ?? scene.plane.place(scene.state.start));
  }

  mapAction(event) {
    const { scene, tools, toolbar, player } = this;
    const direction = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (direction) return !event.altKey && (() => this.move(direction, event));
    if (/^[1-9]$/.test(event.key)) return () => toolbar.choose(event.key - 1);
    const there = (act) => () => {
      scene.point(this.place(), true);
      act(scene.cursor);
    };
    const obstacleAt = (place) => tools.find(place).obstacle ?? scene.selected;
    const resize = (sign) => there((place) => {
      const index = scene.brush ? -1 : obstacleAt(place);
      if (index >= 0) tools.setRadius(index, scene.state.obstacles[index][3] + sign / 2);
      else toolbar.setBrushSize(scene.brushSize + sign);
    });
    const remove = there((place) => tools.removeObstacle(obstacleAt(place)));
    const zoom = (factor) => () => tools.zoom(factor, scene.cursor && scene.camera.project(scene.cursor).slice(0, 2));
    const climb = (layers) => scene.slice && (() => scene.setSlice(scene.slice.axis, scene.slice.layer + layers));
    return {
      s: there((place) => tools.putEndpoint("start", place)),
      g: there((place) => tools.putEndpoint("goal", place)),
      enter: there((place) => (tools.press(place), tools.release())),
      "[": resize(-1),
      "]": resize(1),
      delete: remove,
      backspace: remove,
      " ": () => player.toggle(),
      ",": () => player.stepBy(-1),
      ".": () => player.stepBy(1),
      home: () => player.stopAt(0),
      end: () => player.stopAt(Infinity),
      pageup: climb(1),
      pagedown: climb(-1),
      "+": zoom(1.5),
      "=": zoom(1.5),
      "-": zoom(1 / 1.5),
      0: zoom(0),
    }[event.key.toLowerCase()];
  }

  /// A key that is held down goes further each time. The camera keeps the cursor in sight.
  move(direction, { shiftKey, repeat, timeStamp }) {
    const { scene, tools } = this;
    const { camera } = scene;
    const from = this.place();
    const stride = scene.hasCells ? (repeat ? Math.ceil(6 / camera.unit) : 1) : 6 / camera.unit;
    const to = scene.rounded(plus(from, direction, stride));
    scene.point(from, true);
    if (!shiftKey) tools.release();
    else if (!scene.isDragging) tools.press(from);
    tools.drag?.(to, timeStamp);
    const spot = camera.project(to);
    camera.drag(...[0, 1].map((i) => clamp(spot[i], 8, camera.room[i] - 8) - spot[i]));
    scene.point(to, true);
  }
}
