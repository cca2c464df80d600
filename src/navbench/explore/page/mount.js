// Puts the parts together, and draws a frame whenever one of them asks for it.

class Explorer {
  /// Pairs of a measure's name and its input's time, which the next frame ends.
  measures = new Map();
  frame = null;

  constructor(host, root, about, ask, keeper) {
    this.host = host;
    const scene = (this.scene = new Scene(about, ask, keeper, (name, inputTime) => this.redraw(name, inputTime)));
    const tools = new Tools(scene);
    this.backdrop = new Backdrop(scene);
    this.toolbar = new Toolbar(scene, tools);
    this.player = new Player(scene);
    this.settings = new Settings(scene);
    this.sides = [0, 1].map((index) => new Side(scene, index));
    this.legend = make("ul.legend", { "aria-label": "Legend" });
    this.remarks = make("p.remarks");
    this.undo = makeButton("Undo", () => scene.undo());
    this.redo = makeButton("Redo", () => scene.redo());
    this.retry = makeButton("Try again", () => scene.answers.retry());
    this.notice = make("p.notice", { role: "status" });
    root.replaceChildren(
      make("header.bar", {},
        make("h1", {}, about.name), make("span.about", {}, about.size), this.retry,
        make("div.group", {}, this.undo, this.redo),
        (about.can_paint || about.kind === "polygons") && makeButton("Save map", () => this.save()),
        makeButton("Copy command", () => this.copy())),
      make("main", {}, this.toolbar.element, make("div.sides", {}, ...this.sides.map(({ element }) => element)), this.remarks, this.player.element, this.legend),
      this.settings.element, this.notice);
    const fillsWindow = () => host.classList.contains("whole") && root.scrollHeight <= root.clientHeight;
    for (const { canvas } of this.sides) tools.listen(canvas, () => fillsWindow() || canvas.matches(":focus"));
    new Keys(scene, tools, this.toolbar, this.player).listen(root);
    this.observer = new ResizeObserver(() => this.redraw());
    this.observer.observe(this.sides[0].canvas);
    if (host.classList.contains("whole")) window.onbeforeunload = (event) => void (this.hasUnsavedPaint() && event.preventDefault());
    if (keeper.greeting && scene.past.length > 0) this.tell(keeper.greeting);
    // For programs that drive the page.
    host.endpoints = () => ({ start: scene.state.start, goal: scene.state.goal });
    host.placeOf = (point, side = 0) => {
      const { left, top } = this.sides[side].canvas.getBoundingClientRect();
      return plus([left, top], scene.camera.project(scene.plane.place(point)));
    };
  }

  close() {
    this.scene.close();
    this.observer.disconnect();
    this.endWait();
    cancelAnimationFrame(this.frame);
    clearTimeout(this.noticeTimer);
  }

  redraw(name, inputTime) {
    if (inputTime !== undefined && !this.measures.has(name)) this.measures.set(name, inputTime);
    this.host.dataset.state = "busy";
    if (name === "drag") this.endWait();
    if (this.wait) return;
    // A drag's frame waits a moment for its answer, since drawing twice would delay that.
    if (!name && !this.frame && this.scene?.isDragging && this.scene.answers.isRunning) this.wait = setTimeout(() => this.redraw("drag"), 40);
    else this.frame ??= requestAnimationFrame(() => this.draw());
  }

  endWait() {
    clearTimeout(this.wait);
    this.wait = null;
  }

  draw() {
    const { scene, player, host } = this;
    player.advance();
    this.frame = null;
    const sides = this.sides.slice(0, scene.state.algos.length);
    this.sides[1].element.hidden = sides.length === 1;
    for (const part of [this.toolbar, player, this.settings, ...sides]) part.show();
    if (scene.isLate) scene.followProgress();
    this.undo.disabled = scene.past.length === 0;
    this.redo.disabled = scene.future.length === 0;
    this.retry.hidden = ![...scene.answers.held.values()].some(({ reply }) => reply.isLost);
    setText(this.remarks, sides.map((side) => side.remark()).filter(Boolean).join("\n"));
    showLegend(this.legend, scene);
    const { clientWidth, clientHeight } = sides[0].canvas;
    if (scene.view && clientWidth > 0) {
      scene.camera.fit(clientWidth, clientHeight, endpointRadius + 2);
      for (const side of sides) side.draw(this.backdrop);
    }
    if (!player.isLoading) endMeasures(this.measures);
    this.measures = new Map();
    if (player.isPlaying) return this.redraw();
    scene.answers.run();
    host.dataset.state = scene.answers.isRunning ? "busy" : this.retry.hidden ? "ready" : "failed";
  }

  tell(text) {
    setText(this.notice, text);
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => setText(this.notice, ""), 3000 + 50 * text.length);
  }

  hasUnsavedPaint() {
    const { state, answers } = this.scene;
    return !answers.isClosed && state.paint.length > 0 && !areEqual(state.paint, this.savedPaint);
  }

  async save() {
    const { ask, state } = this.scene;
    const { error, file, bytes, notes } = await replyTo(ask, { ask: "save", ...state });
    if (error) return this.tell(error);
    this.savedPaint = state.paint;
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    make("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    this.tell([`The map is downloaded as ${file}.`, ...notes].join(" "));
  }

  /// Where the browser keeps the clipboard from the page, the command is selected instead.
  async copy() {
    const { scene, settings } = this;
    const { error, command, notes } = await replyTo(scene.ask, { ask: "command", ...scene.state });
    if (error) return this.tell(error);
    try {
      await navigator.clipboard.writeText(command);
      this.tell(["The command is copied.", ...notes].join(" "));
    } catch {
      settings.commandFold.open = true;
      settings.command.scrollIntoView({ block: "nearest" });
      getSelection().selectAllChildren(settings.command);
      this.tell("The browser does not let this page copy. The command is selected: press Ctrl + C.");
    }
  }
}

const measureCounts = new Map();

/// A task that is posted during a frame runs after the browser has painted that frame.
function endMeasures(measures) {
  if (measures.size === 0) return;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    for (const [kind, start] of measures) {
      const name = `navbench:${kind}`;
      measureCounts.set(name, (measureCounts.get(name) ?? 0) + 1);
      if (measureCounts.get(name) % 2000 === 0) performance.clearMeasures(name);
      performance.measure(name, { start });
    }
  };
  port2.postMessage(null);
}

/// Follows JupyterLab's theme, and elsewhere the system's. Returns a function that ends this.
function followTheme(host) {
  const follow = () => (host.dataset.theme = { true: "light", false: "dark" }[document.body.dataset.jpThemeLight] ?? "system");
  const observer = new MutationObserver(follow);
  observer.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  follow();
  return () => observer.disconnect();
}

/// A keeper for the browser's tab. A run with another map or other flags has a state of its own.
function keepInTab(about) {
  const key = `navbench explore ${about.hash} ${JSON.stringify(about.state)}`;
  // A browser may refuse storage, or have too little.
  const attempt = (act) => {
    try {
      return act();
    } catch {
      return null;
    }
  };
  return {
    greeting: "Your earlier changes are restored. Undo takes them all back.",
    get: () => attempt(() => JSON.parse(sessionStorage.getItem(key))),
    put: (state) => attempt(() => (sessionStorage.removeItem(key), sessionStorage.setItem(key, JSON.stringify(state)))),
  };
}

/// `keep(about)` gives the keeper, which holds the state beyond this view: `get()` gives it or null,
/// `put(state)` takes it, and `watch(act)`, if there is one, tells when another view has changed it.
function mountExplorer(element, ask, keep) {
  // These attributes keep JupyterLab's shortcuts and its menu out of the explorer.
  const host = make("div.navbench-explorer", { "data-state": "busy", "data-lm-suppress-shortcuts": true, "data-jp-suppress-context-menu": true });
  const root = make("div.explorer", {}, make("p.opening", {}, "Opening the map…"));
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(explorerStyle);
  host.attachShadow({ mode: "open" }).append(root);
  host.shadowRoot.adoptedStyleSheets = [sheet];
  host.classList.toggle("whole", element === document.body);
  element.append(host);
  const stopFollowing = followTheme(host);
  let explorer = null;
  let isMounted = true;
  const open = async () => {
    const about = await replyTo(ask, { ask: "open" });
    if (!isMounted) return;
    if (about.error) {
      host.dataset.state = "failed";
      return root.replaceChildren(make("p.opening", { role: "alert" }, `${about.error} `, makeButton("Try again", open)));
    }
    if (element === document.body) document.title = `${about.name} · navbench explore`;
    explorer = new Explorer(host, root, about, ask, keep(about));
  };
  open();
  return () => {
    isMounted = false;
    explorer?.close();
    stopFollowing();
    host.remove();
  };
}
