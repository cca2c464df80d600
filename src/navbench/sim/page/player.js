// The controls and the figures. All text goes in through textContent, so none can become markup.

const element = (id) => document.getElementById(id);
const { runs } = JSON.parse(element("report").textContent);
const packedFilms = JSON.parse(element("films").textContent);
const conditions = JSON.parse(element("conditions").textContent);
const stage = new Stage(element("stage"));
const chart = new Chart(element("chart"));
let [run, film] = [null, null];
let time = 0;
let isPlaying = false;
let needsDrawing = true;

/// Rows of a name, a value and, for a bar behind them, a share and a colour.
function fillList(id, entries) {
  const make = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });
  element(id).replaceChildren(...entries.map(([name, value, share = 0, colour = ""]) => {
    const row = make("div", "");
    row.append(make("dt", name), make("dd", value));
    row.style.setProperty("--share", `${100 * share}%`);
    row.style.setProperty("--colour", colour);
    return row;
  }));
}

function label({ algo, settings }) {
  return [algo, ...Object.entries(settings).map(([key, value]) => `${key}=${value}`)].join(" · ");
}

function showRun(index) {
  const isSameMap = run?.map_hash === runs[index].map_hash;
  run = runs[index];
  film = new Film(packedFilms[index], run);
  stage.load(film, isSameMap);
  const { summary } = run;
  document.title = `${run.title} · navbench sim`;
  element("title").textContent = run.title;
  element("about").textContent = `${grouped(summary.agents)} agents on ${run.map} · ${label(run)} · seed ${run.seed}`;
  element("rules").textContent = conditions[index].join(" ");
  const layers = { routes: film.patrols.length > 0, hearing: film.groups.some((group) => group.hearing > 0), avoided: film.avoided.length > 0 };
  for (const part of document.querySelectorAll("[data-layer]")) part.hidden = !layers[part.dataset.layer];
  element("hint").textContent = stage.view.hint;
  element("time").max = summary.ticks - 1;
  const causes = Object.entries(summary.requests_by_cause).filter(([, count]) => count > 0);
  fillList("causes", causes.sort((a, b) => b[1] - a[1]).map(([cause, count]) => [cause, grouped(count), count / summary.path_requests, stateColours[cause]]));
  const counts = (names) => Object.entries(names).filter(([key]) => summary[key] > 0).map(([key, name]) => [name, grouped(summary[key])]);
  fillList("whole", [
    ["expanded", summary.expanded === null ? "not counted" : grouped(summary.expanded)],
    ...["mean", "p99", "worst"].map((part) => [`paths a tick, ${part}`, duration(summary.pathfinding_ns[part])]),
    ...timePartsOf(run).map(([key, [name]]) => [`${name}, mean`, duration(summary[key.replace("Ns", "_ns")].mean)]),
    ...(run.budget_ms ? [["ticks over budget", grouped(summary.ticks_over_budget)]] : []),
    ["wait, mean", duration(1e9 * summary.wait_s.mean)],
    ["wall collisions", grouped(summary.wall_collisions)],
    ["agent collisions", grouped(summary.agent_collisions)],
    ...counts({ catches: "targets caught", towers: "towers built", stuck: "stuck at the end", waiting: "waiting to enter", wrong: "wrong answers" }),
  ]);
  plot();
  seek(time);
}

function plot() {
  chart.load(film, element("measure").value, run);
  needsDrawing = true;
}

const lastTick = () => film.loads.length - 1;

function seek(to) {
  time = Math.max(0, Math.min(lastTick(), to));
  element("time").value = Math.floor(time);
  needsDrawing = true;
}

function setPlaying(plays) {
  if (plays && time >= lastTick()) seek(0);
  isPlaying = plays;
  element("play").textContent = plays ? "Pause" : "Play";
}

function draw() {
  const tick = Math.floor(time);
  const load = film.loads[tick];
  const { expanded, requests, pending } = load;
  const counts = Object.entries(film.countStates(tick));
  const total = counts.reduce((sum, [, count]) => sum + count, 0) || 1;
  stage.draw(time, Object.fromEntries(["paths", "cones", "trails", "routes", "hearing"].map((id) => [id, element(id).checked])));
  chart.draw(time);
  element("clock").textContent = `${(tick / film.rate).toFixed(1)} s · tick ${grouped(tick)}`;
  fillList("states", counts.map(([state, count]) => [state, grouped(count), count / total, stateColours[state]]));
  fillList("now", [
    ["requests", grouped(requests)],
    ["waiting for a path", grouped(pending)],
    ["expanded", grouped(expanded), run.budget ? Math.min(1, expanded / run.budget) : 0],
    ...timePartsOf(run).map(([key, [name, colour]]) => [`${name} time`, duration(load[key]), run.budget_ms ? Math.min(1, load[key] / 1e6 / run.budget_ms) : 0, colour]),
  ]);
}

function animate(before, now) {
  if (isPlaying) {
    // A tab that was hidden goes on from where it was.
    seek(time + (Math.min(now - before, 250) / 1000) * film.rate * element("speed").value);
    if (time >= lastTick()) setPlaying(false);
  }
  if (needsDrawing) draw();
  needsDrawing = false;
  requestAnimationFrame((next) => animate(now, next));
}

function moveCamera(change) {
  change(stage.view);
  stage.isStale = needsDrawing = true;
}

function onDrag(id, handle) {
  element(id).onpointerdown = (event) => {
    element(id).setPointerCapture(event.pointerId);
    handle(event);
  };
  element(id).onpointermove = (event) => event.buttons === 1 && handle(event);
}

onDrag("stage", (event) => moveCamera((view) => view.drag(event.movementX, event.movementY)));
onDrag("chart", (event) => seek(Math.round((event.offsetX / element("chart").clientWidth) * lastTick())));
element("stage").addEventListener("wheel", (event) => {
  event.preventDefault();
  moveCamera((view) => (view.zoom = Math.max(0.5, Math.min(40, view.zoom * 0.998 ** event.deltaY))));
}, { passive: false });
element("stage").ondblclick = () => moveCamera(() => stage.load(film, false));
element("play").onclick = () => setPlaying(!isPlaying);
element("time").oninput = (event) => seek(Number(event.target.value));
element("run").onchange = (event) => showRun(event.target.selectedIndex);
element("measure").onchange = plot;
element("controls").onchange = () => (needsDrawing = true);
window.onresize = () => moveCamera(plot);
window.onkeydown = (event) => {
  if (event.target.matches("select, button, [type=checkbox]")) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step && event.key !== " ") return;
  event.preventDefault();
  setPlaying(!step && !isPlaying);
  if (step) seek(Math.floor(time) + step);
};

element("run").append(...runs.map((each) => new Option(label(each))));
element("run").hidden = runs.length === 1;
for (const [name, colour] of Object.entries({ patrol: patrolColour, hearing: hearingColour, avoided: avoidedColour })) {
  element("key").style.setProperty(`--${name}`, colour);
}
if (runs[0].budget_ms) element("measure").value = "pathsNs";
showRun(0);
// An address that ends in #tick=900 opens at that moment, and stays there.
const wanted = /^#tick=(\d+)$/.exec(location.hash);
if (wanted) seek(Number(wanted[1]));
setPlaying(!wanted && !matchMedia("(prefers-reduced-motion: reduce)").matches);
requestAnimationFrame((now) => animate(now, now));
