// Under the maps: the controls that step through the searches, and the legend.

class Player {
  isPlaying = false;

  constructor(scene) {
    this.scene = scene;
    this.play = make("button.play.main", { type: "button", onclick: () => this.toggle() });
    this.slider = make("input.scrub", { type: "range", min: 0, "aria-label": "Step", oninput: (event) => this.stopAt(this.slider.valueAsNumber, event.timeStamp) });
    this.count = make("span.count.step");
    this.speed = makeMenu([[0.1, "0.1×"], [0.3, "0.3×"], [1, "1×"], [3, "3×"]], { value: 1, "aria-label": "Speed" });
    this.buttons = [makeButton("‹", () => this.stepBy(-1), "Step back"), makeButton("›", () => this.stepBy(1), "Step forward")];
    this.element = make("div.bar.player", {}, this.play, make("div.group", {}, ...this.buttons), this.speed, this.slider, this.count);
  }

  toggle() {
    const { scene } = this;
    this.isPlaying = !this.isPlaying && scene.stepCount > 0;
    this.playedAt = performance.now();
    scene.seek(scene.step ?? (this.isPlaying ? 0 : Infinity));
  }

  stopAt(step, inputTime) {
    this.isPlaying = false;
    this.scene.seek(step, inputTime);
  }

  /// A step forward from the end begins again.
  stepBy(steps) {
    const { step, stepCount } = this.scene;
    this.stopAt(step === null && steps > 0 ? 0 : Math.floor(step ?? stepCount) + steps);
  }

  get isLoading() {
    const { scene } = this;
    return scene.step !== null && scene.searches.some((search, side) => search.steps === "cells" && !scene.trace(side));
  }

  /// At 1× a search takes six seconds, unless it is very short.
  advance() {
    const { scene } = this;
    const now = performance.now();
    const seconds = Math.min(now - this.playedAt, 250) / 1000;
    this.playedAt = now;
    if (scene.step === null) this.isPlaying = false;
    if (this.isPlaying && !this.isLoading) scene.seek(scene.step + seconds * this.speed.value * Math.max(6, scene.stepCount / 6));
  }

  show() {
    const { stepCount, step } = this.scene;
    const shown = Math.floor(step ?? stepCount);
    for (const control of [this.play, this.slider, ...this.buttons]) control.disabled = stepCount === 0;
    this.slider.max = stepCount;
    this.slider.value = shown;
    setText(this.play, this.isPlaying ? "Pause" : "Play");
    setText(this.count, this.isLoading ? "Loading the steps…" : stepCount ? `Step ${grouped(shown)} of ${grouped(stepCount)}` : "No steps");
  }
}

/// Each entry is a swatch's shape, its colours and its text.
function legendEntries(scene) {
  const { view, ground, searches, shows } = scene;
  const hasNodes = searches.some(({ steps }) => steps && steps !== "none");
  const hasLinks = shows.links && hasNodes && (scene.showsCellLinks || searches.some(({ steps }) => steps === "points"));
  const terrains = (view?.brushes ?? []).slice(2).filter(({ costs, blocked, factor }) => !costs && !blocked && factor !== 1);
  const overlays = scene.about.overlays.map(({ name, label }) => {
    const { colour, colours, polygons } = scene.inPlane(`overlay ${name}`) ?? {};
    if (polygons && colour) return ["line", outlineColour(colour), label.toLowerCase()];
    return (colour || colours?.length > 0) && [name === "jump_points" ? "cross" : "cell", colour ?? colours.slice(0, 4), label.toLowerCase()];
  });
  return [
    ["line", palette.path, "path"],
    scene.slice && ["dashes", palette.path, "path in other layers"],
    hasNodes && shows.nodes && ["cell", palette.frontier, "open"],
    hasNodes && shows.nodes && ["ramp", palette.expansions, "closed, first to last"],
    hasLinks && ["line", palette.link, "link to parent"],
    scene.about.kind === "graph" ? ["line", palette.arc, "arc"] : ["cell", palette.wall, "blocked"],
    ground && view.lines?.length > 0 && ["line", palette.wall, "ledge"],
    ground?.tight && ["cell", palette.tight, "closed to this agent"],
    view?.heights && ["ramp", [0, 1].map(heightColour), "low to high ground"],
    ...terrains.slice(0, 6).map(({ colour, label }) => ["cell", colour, label]),
    scene.state.obstacles.length > 0 && ["disc", "#a6a6a6", "obstacle, with its range dashed"],
    ...overlays,
  ].filter(Boolean);
}

function showLegend(element, scene) {
  const entries = legendEntries(scene);
  refill(element, entries, () => entries.map(([shape, colours, text]) => make("li", {}, makeSwatch(shape, colours), text)));
}
