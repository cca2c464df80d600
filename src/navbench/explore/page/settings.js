// Beside the maps: the algorithms' options, the rules, the overlays, the command and the keys.

/// A control with its label, and room for a refusal under it.
class Field {
  constructor(name, help, control, read = () => control.value.trim()) {
    Object.assign(this, { control, read });
    control.name = name;
    this.refusal = make("p.refusal", { role: "alert" });
    this.element = make("div.field", { title: help }, make("label", {}, make("span", {}, spaced(name)), control), this.refusal, make("p.help", {}, help));
  }

  onChange(act) {
    this.control.onchange = () => act(this.read());
    return this;
  }

  show(value, refusal = "") {
    const { control } = this;
    if (control.type === "checkbox") control.checked = Boolean(value);
    else {
      if (control.options && ![...control.options].some((option) => option.value === value)) control.append(new Option(value));
      setValue(control, value);
    }
    control.setAttribute("aria-invalid", Boolean(refusal));
    setText(this.refusal, refusal);
  }
}

const makeText = (placeholder) => make("input", { type: "text", placeholder, spellcheck: false, autocomplete: "off" });
const makeChoice = (fallback, choices) => makeMenu([["", fallback], ...choices.filter((each) => each !== fallback).map((each) => [each, each])], {});
const makeFold = (title, open, ...children) => make("details", { open }, make("summary", {}, title), ...children);

function ruleField({ name, flag, kind, value, help, choices }) {
  const about = `${flag}: ${help}`;
  if (kind === "toggle") {
    const box = make("input", { type: "checkbox" });
    return new Field(name, about, box, () => (box.checked ? "on" : ""));
  }
  // The choices of other rules are only examples.
  const isMenu = choices.length > 1 && (kind === "whole" || value === "NAME" || value.includes("|"));
  return new Field(name, about, isMenu ? makeChoice("default", choices) : makeText(help.includes("default") ? "default" : "none"));
}

function optionField({ name, help, default: fallback, choices, least }) {
  return new Field(name, help, choices.length > 0 && least === null ? makeChoice(fallback, choices) : makeText(fallback));
}

class Settings {
  constructor(scene) {
    this.scene = scene;
    this.pointForm = { voxels: "x, y, z", floors: "x, y, storey", graph: "the number of a vertex" }[scene.about.kind] ?? "x, y";
    this.options = [0, 1].map((side) => {
      const [title, list] = [make("span"), make("div")];
      return { title, list, fold: makeFold(title, side === 0 && scene.state.algos.length === 1, list) };
    });
    this.endpoints = ["start", "goal"].map((name) => new Field(name, `The ${name}, as ${this.pointForm}`, makeText("")).onChange((text) => this.typeEndpoint(name, text)));
    this.rules = scene.about.rules.map((rule) => ruleField(rule).onChange((value) => scene.setRule(rule.name, value)));
    const { cell_size: cellSize } = scene.about;
    this.command = make("code.command");
    this.commandNotes = make("p.note");
    this.element = make("aside", { "aria-label": "Settings" },
      ...scene.about.notes.map((note) => make("p.note", {}, note)),
      makeFold("Show", true, ...this.makeLayers()),
      ...this.options.map(({ fold }) => fold),
      makeFold("Endpoints and rules", true,
        cellSize && make("p.note.units", {}, `Coordinates, lengths and costs on this page are in cells. A cell is ${tidy(String(cellSize))} long in the level's units.`),
        ...[...this.endpoints, ...this.rules].map(({ element }) => element)),
      (this.commandFold = makeFold("Command", true, this.command, this.commandNotes)),
      makeFold("Keys", false, make("p.note", {}, "Click on the map, or reach it with Tab."),
        make("dl.keys", {}, ...keyList.flatMap(([keys, use]) => [make("dt", {}, keys), make("dd", {}, use)]))));
  }

  makeLayers() {
    const { scene } = this;
    const check = (name, text, checked, act) =>
      make("label.check", {}, make("input", { type: "checkbox", name, checked, onchange: ({ target }) => (act(target.checked), scene.update()) }), text);
    this.captions = new Map(scene.about.overlays.map(({ name }) => [name, make("p.note")]));
    const sizes = [1, 2, 3, 4].map((side) => [side, `${side} × ${side}`]);
    this.tower = new Field("tower_size", "The size of a tower, in cells", makeMenu(sizes, {})).onChange((side) => {
      scene.tower = [Number(side), Number(side)];
      scene.update();
    });
    return [
      check("nodes", "Open and closed nodes", true, (isOn) => (scene.shows.nodes = isOn)),
      check("links", scene.hasCells ? "Parent links (zoom in)" : "Parent links", true, (isOn) => (scene.shows.links = isOn)),
      ...scene.about.overlays.flatMap(({ name, label }) => [
        check(name, capital(label), false, (isOn) => scene.overlays[isOn ? "add" : "delete"](name)),
        this.captions.get(name),
        name === "towers" && this.tower.element,
      ]),
    ];
  }

  typeEndpoint(name, text) {
    const { scene } = this;
    if (scene.about.kind === "graph") return this.typeVertex(name, text);
    const point = text.split(/[\s,]+/).map((part) => (part ? Number(part) : NaN));
    const isPoint = point.length === (scene.hasLayers ? 3 : 2) && point.every(scene.hasCells ? Number.isInteger : Number.isFinite);
    this.mistyped = isPoint ? null : { name, state: scene.state, refusal: `Write ${this.pointForm}${scene.hasCells ? " in whole cells" : ""}.` };
    if (isPoint) scene.change({ [name]: [...point, 0].slice(0, 3) });
    scene.redraw();
  }

  async typeVertex(name, text) {
    const { scene } = this;
    const { point, error } = await replyTo(scene.ask, { ask: "vertex", name: text });
    this.mistyped = point ? null : { name, state: scene.state, refusal: error };
    if (point) scene.change({ [name]: point });
    scene.redraw();
  }

  showOptions(side) {
    const { scene } = this;
    const own = this.options[side];
    const algo = scene.state.algos[side];
    own.fold.hidden = algo === undefined;
    if (algo === undefined) return;
    const [name, values] = parseAlgo(algo);
    const { summary = "", options = [] } = scene.about.algorithms.find((each) => each.name === name) ?? {};
    const setOption = (key, value) => {
      const [, now] = parseAlgo(scene.state.algos[side]);
      const pairs = [...now.set(key, value)].filter(([, each]) => each !== "");
      const changed = [name, ...pairs.map((pair) => pair.join("="))].join(":");
      scene.change({ algos: scene.state.algos.with(side, changed) });
    };
    setText(own.title, `Options of ${name}`);
    refill(own.list, name, () => {
      own.fields = options.map((option) => optionField(option).onChange((value) => setOption(option.name, value)));
      return [make("p.note", {}, capital(summary)), ...own.fields.map(({ element }) => element)];
    });
    const error = (scene.answers.isCurrent("search") && scene.answers.reply("search").searches?.[side].error) || "";
    // A refusal may begin with the whole algorithm, and may end with what was typed.
    const blamed = error.replace(algo, "").split(/[^\w-]+/).find((word) => values.has(word));
    options.forEach(({ name: key }, i) => own.fields[i].show(values.get(key) ?? "", key === blamed ? error : ""));
  }

  show() {
    const { scene, mistyped } = this;
    const { answers, state } = scene;
    for (const side of [0, 1]) this.showOptions(side);
    ["start", "goal"].forEach((name, i) => {
      const text = scene.about.kind === "graph" ? (answers.reply(`vertex ${name}`)?.name ?? "") : scene.pointText(state[name]);
      this.endpoints[i].show(text, mistyped?.name === name && mistyped.state === state ? mistyped.refusal : "");
    });
    const refused = ["view", "search"].map((name) => answers.isCurrent(name) && answers.reply(name)).find((reply) => reply?.rules);
    scene.about.rules.forEach(({ name }, i) => this.rules[i].show(tidy(state.rules[name] ?? ""), refused?.rules.includes(name) ? refused.error : ""));
    for (const [name, caption] of this.captions) {
      const reply = answers.reply(`overlay ${name}`);
      setText(caption, scene.overlays.has(name) ? (reply?.error ?? reply?.caption ?? "Working…") : "");
      caption.className = reply?.error ? "refusal" : "note";
      caption.classList.toggle("outdated", !answers.isCurrent(`overlay ${name}`));
    }
    this.tower.element.hidden = !scene.overlays.has("towers");
    const { command = "", notes = [], error } = answers.reply("command") ?? {};
    setText(this.command, command);
    setText(this.commandNotes, error ?? notes.join(" "));
    this.command.classList.toggle("outdated", !answers.isCurrent("command"));
  }
}
