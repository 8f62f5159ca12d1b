
// What is on screen, and keeping it current.

const TICK = 25;
const PAGE = 240;
// For each config: its name, last good object, problems, and what the viewer has chosen.
const entries = [];
const view = { mode: "scene", current: 0, zoom: null, playing: !matchMedia("(prefers-reduced-motion)").matches, due: 0, offline: false };
const current = () => entries[view.current];
const clockOf = (layout) => layout.controls.findIndex(({ ticks, options }) => ticks && options.length > 1);

function accept(index, name, object, problems) {
  const entry = (entries[index] ??= { name, problems: [], picked: [] });
  if (problems) entry.problems = problems;
  if (!object) return;
  // Choices outlive a save.
  const kept = ({ name, options, initial }) => {
    const before = entry.object?.layout.controls.findIndex((control) => control.name === name) ?? -1;
    return entry.choices?.[before] < options.length ? entry.choices[before] : initial;
  };
  entry.choices = object.layout.controls.map(kept);
  if (!object.partial || !entry.box) entry.box = extent(object, entry.choices);
  entry.object = object;
}

const coloursOf = ({ object, picked }) => object.colours.map((name, region) => picked[region] ?? name);

function fitting(box, width, height) {
  return Math.min(width / (box[2] - box[0] + 24), height / (box[3] - box[1] + 24));
}

function zoomLevel() {
  const { clientWidth, clientHeight } = byId("scene");
  return view.zoom ?? Math.max(1, Math.min(6, Math.floor(fitting(current().box, clientWidth, clientHeight - 90))));
}

function drawStage() {
  const [entry, stage] = [current(), byId("stage")];
  if (view.mode !== "scene" || !entry?.object) return;
  const [width, height] = [byId("scene").clientWidth, byId("scene").clientHeight].map((side) => Math.ceil(side * devicePixelRatio));
  if (stage.width !== width || stage.height !== height) Object.assign(stage, { width, height });
  stage.style.width = `${width / devicePixelRatio}px`;
  // Whole device pixels keep it crisp.
  drawScene(stage, entry.object, entry.choices, coloursOf(entry), Math.max(1, Math.round(zoomLevel() * devicePixelRatio)), entry.box);
  showChoices(entry.choices);
  byId("zoom").textContent = `${zoomLevel()}×`;
  byId("play").textContent = view.playing ? "Pause" : "Play";
}

function extendSheet() {
  const [entry, sheet] = [current(), byId("sheet")];
  while (view.mode === "sheet" && sheet.children.length < entry.object?.sprites.length && sheet.scrollTop + 2 * sheet.clientHeight >= sheet.scrollHeight) {
    const first = sheet.children.length;
    const cards = entry.object.sprites.slice(first, first + PAGE).map(({ x, y, width, height }, offset) => {
      const canvas = element("canvas");
      drawSprite(canvas, entry.object, first + offset, coloursOf(entry));
      return element("div", { className: "card" }, canvas, element("b", {}, first + offset), element("small", {}, `${width} × ${height} at ${x}, ${y}`));
    });
    sheet.append(...cards);
  }
}

function galleryCard(entry, index) {
  const canvas = element("canvas", { width: 258, height: 190 });
  if (entry.object) {
    const fit = fitting(entry.box, canvas.width, canvas.height);
    drawScene(canvas, entry.object, entry.choices, coloursOf(entry), fit < 1 ? fit : Math.min(2, Math.floor(fit)), entry.box);
  }
  const note = entry.problems.some(({ error }) => error) ? "has errors" : (entry.object?.kind.replace("_", " ") ?? "rendering");
  const open = () => show({ mode: "scene", current: index, zoom: null });
  return element("button", { className: "card", onclick: open }, canvas, element("b", {}, entry.object?.title ?? entry.name), element("small", {}, note));
}

function choose(control, option) {
  const entry = current();
  if (control === clockOf(entry.object.layout)) view.playing = false;
  entry.choices[control] = option;
  if (control > 0 && !entry.object.partial && control !== clockOf(entry.object.layout)) entry.box = extent(entry.object, entry.choices);
  tellServer();
  drawStage();
}

// So that it renders what is on screen first.
function tellServer() {
  if (!embedded && current()?.choices) fetch(`/showing?${[view.current, ...current().choices]}`).catch(() => {});
}

function recolour(region, name) {
  current().picked[region] = name;
  show();
}

function show(changes) {
  Object.assign(view, changes);
  const entry = current();
  const object = entry?.object;
  const inGallery = view.mode === "gallery";
  for (const button of byId("modes").children) {
    button.ariaPressed = button.dataset.mode === view.mode;
    button.hidden = button.dataset.mode === "gallery" && entries.length < 2;
    byId(button.dataset.mode).hidden = button.dataset.mode !== view.mode;
  }
  document.querySelector("aside").hidden = inGallery || !object;
  document.title = byId("title").textContent = inGallery ? `${entries.length} objects` : (object?.title ?? entry?.name ?? "x7gpu");
  byId("facts").textContent = object && !inGallery ? `${object.id} · ${object.sprites.length} images` : "";

  const problems = inGallery ? [] : (entry?.problems ?? []);
  byId("problems").replaceChildren(...problems.map(({ error, text }) => element("pre", { className: error ? "error" : "" }, text)));
  const [className, textContent] = view.offline ? ["failed", "x7gpu has stopped"]
    : problems.some(({ error }) => error) ? ["failed", object ? "showing the last good picture" : "cannot render"]
    : !object || object.partial ? ["busy", "rendering"]
    : ["", embedded ? "" : "watching for saves"];
  Object.assign(byId("status"), { className, textContent });

  const scrolled = byId("sheet").scrollTop;
  byId("sheet").replaceChildren();
  byId("gallery").replaceChildren(...(inGallery ? entries.map(galleryCard) : []));
  if (!object) return;
  byId("controls").replaceChildren(...(view.mode === "scene" ? controlFields(object.layout, entry.choices, choose) : []));
  byId("colours").replaceChildren(...colourFields(object.colourCount, coloursOf(entry), recolour));
  byId("play").hidden = clockOf(object.layout) < 0;
  drawStage();
  extendSheet();
  byId("sheet").scrollTop = scrolled;
}

function turn(sense) {
  const count = current().object.layout.controls[0].options.length;
  choose(0, (current().choices[0] + count + sense * (count === 32 ? 8 : 1)) % count);
}

const actions = {
  "turn-left": () => turn(-1),
  "turn-right": () => turn(1),
  "zoom-out": () => (view.zoom = Math.max(1, zoomLevel() - 1)),
  "zoom-in": () => (view.zoom = Math.min(16, zoomLevel() + 1)),
  play: () => (view.playing = !view.playing),
};
for (const [id, action] of Object.entries(actions)) {
  byId(id).onclick = () => current()?.object && (action(), drawStage());
}
for (const button of byId("modes").children) button.onclick = () => show({ mode: button.dataset.mode });
byId("sheet").onscroll = extendSheet;
new ResizeObserver(drawStage).observe(byId("scene"));
onkeydown = (event) => {
  const id = { ArrowLeft: "turn-left", ArrowRight: "turn-right", "-": "zoom-out", "+": "zoom-in", "=": "zoom-in", " ": "play" }[event.key];
  if (id && !event.ctrlKey && !event.metaKey && !event.target.matches(event.key === " " ? "button, select" : "input, select")) byId(id).click();
};

function animate(now) {
  requestAnimationFrame(animate);
  const entry = current();
  const clock = entry?.object ? clockOf(entry.object.layout) : -1;
  if (clock < 0 || !view.playing || entry.object.partial || view.mode !== "scene") return void (view.due = now);
  const { ticks, options } = entry.object.layout.controls[clock];
  const steps = Math.floor((now - view.due) / (ticks * TICK));
  if (steps < 1) return;
  view.due += steps * ticks * TICK;
  entry.choices[clock] = (entry.choices[clock] + steps) % options.length;
  drawStage();
}
requestAnimationFrame(animate);

async function take(slots) {
  const isFirst = entries.length === 0;
  for (const [index, [name, data, problems]] of slots.entries()) accept(index, name, data && (await decode(data)), problems);
  show(isFirst && slots.length > 1 ? { mode: "gallery" } : {});
}

if (embedded) await take(embedded.map((data) => ["", data, null]));
for (let version = 0; !embedded; ) {
  const news = await fetch(`/sprites?${version}`).then((response) => response.json()).catch(() => null);
  view.offline = !news;
  if (news?.[0] !== version) await take(news?.[1] ?? []);
  version = news?.[0] ?? 0;
  if (!news) await new Promise((resume) => setTimeout(resume, 1000));
}
