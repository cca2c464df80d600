// Over the maps: the tools, the slice and the zoom.

class Toolbar {
  constructor(scene, tools) {
    Object.assign(this, { scene, tools });
    this.buttons = make("div.group.tools", { role: "group", "aria-label": "Tool" });
    this.size = make("input.size", { type: "range", min: 1, max: 32, oninput: () => this.setBrushSize(this.size.valueAsNumber) });
    this.sizeText = make("span.count");
    this.sizeField = make("label", {}, "Brush", this.size, this.sizeText);
    this.remove = makeButton("Remove obstacle", () => tools.removeObstacle(scene.selected));
    this.hint = make("p.hint");
    const zoom = [["−", 1 / 1.5, "Zoom out"], ["+", 1.5, "Zoom in"], ["Fit", 0, "Fit the whole map"]];
    const zoomButtons = zoom.map(([text, factor, name]) => makeButton(text, () => scene.camera.room && tools.zoom(factor), name));
    this.element = make("div.toolbar", {},
      make("div.bar", {}, this.buttons, make("div.group.zoom", {}, ...zoomButtons)),
      scene.slice && this.makeSliceBar(),
      make("div.bar.advice", {}, this.sizeField, this.remove, this.hint));
  }

  makeSliceBar() {
    const { scene } = this;
    const showLayerOf = (name, axis = scene.slice.axis) => scene.setSlice(axis, scene.state[name]["xyz".indexOf(axis)]);
    const axis = makeMenu(["x", "y", "z"].map((each) => [each, each]), { className: "axis", value: "z", onchange: () => showLayerOf("start", axis.value) });
    this.layer = make("input.layer", { type: "range", min: 0, "aria-label": "Layer", oninput: () => scene.setSlice(scene.slice.axis, this.layer.valueAsNumber) });
    this.layerText = make("span.count");
    return make("div.bar", {},
      scene.about.kind === "voxels" && make("label", {}, "Slice along", axis), this.layer, this.layerText,
      make("div.group", {}, ...["start", "goal"].map((name) => makeButton(`${capital(name)}'s layer`, () => showLayerOf(name)))));
  }

  /// Each is a tool's name, its text and maybe a colour.
  choices() {
    const { about, view } = this.scene;
    const [free, wall, ...terrains] = (about.can_paint && view?.brushes) || [];
    return [
      ["move", "Move"],
      wall && [wall.letter, "Wall", wall.colour],
      free && [free.letter, "Erase", free.colour],
      about.can_avoid && ["obstacle", "Obstacle"],
      ...terrains.map(({ letter, label, colour }) => [letter, capital(label), colour]),
    ].filter(Boolean);
  }

  choose(index) {
    const { scene } = this;
    scene.tool = this.choices()[index]?.[0] ?? scene.tool;
    scene.selected = -1;
    scene.redraw();
  }

  setBrushSize(size) {
    this.scene.brushSize = clamp(size, 1, Number(this.size.max));
    this.scene.redraw();
  }

  hintText() {
    const { brush, tool, selected, slice, usesKeys } = this.scene;
    if (usesKeys) return "Arrows move the cursor, and drag with Shift. S and G put the endpoints there. Enter uses the tool. See Keys for more.";
    if (brush) return `Drag to paint${slice ? " in this layer" : ""}. The right button pans.${brush.costs ? ` Painting sets the costs to ${brush.costs}.` : ""}`;
    if (selected >= 0) return "Drag the obstacle to move it, or its knob to resize it.";
    if (tool === "obstacle") return "Click or drag to place an obstacle. Paths avoid it if they can.";
    return `Drag S or G to move the start or the goal${slice ? " into this layer" : ""}. Drag the map to pan, and scroll to zoom.`;
  }

  show() {
    const { scene } = this;
    const choices = this.choices();
    if (!choices.some(([tool]) => tool === scene.tool)) scene.tool = "move";
    // With many kinds of tile, the terrains go into a menu.
    const count = choices.length > 9 ? 4 : choices.length;
    refill(this.buttons, choices, () => [
      ...choices.slice(0, count).map(([, text, colour], i) =>
        make("button", { type: "button", title: `Key ${i + 1}`, onclick: () => this.choose(i) }, colour && makeSwatch("cell", colour), text)),
      count < choices.length && makeMenu([["", "Terrain…"], ...choices.slice(count).map(([, text], i) => [count + i, text])], {
        "aria-label": "Terrain to paint",
        onchange: ({ target }) => this.choose(Number(target.value)),
      }),
    ]);
    const chosen = choices.findIndex(([tool]) => tool === scene.tool);
    this.buttons.querySelectorAll("button").forEach((button, i) => button.setAttribute("aria-pressed", i === chosen));
    if (count < choices.length) setValue(this.buttons.lastChild, chosen < count ? "" : chosen);
    this.sizeField.hidden = !scene.brush;
    this.remove.hidden = scene.selected < 0;
    setValue(this.size, scene.brushSize);
    setText(this.sizeText, `${scene.brushSize} × ${scene.brushSize}`);
    setText(this.hint, this.hintText());
    if (!scene.slice) return;
    const { axis, layer } = scene.slice;
    this.layer.max = scene.about.extent["xyz".indexOf(axis)] - 1;
    this.layer.value = layer;
    setText(this.layerText, scene.layerText(axis, layer));
  }
}
