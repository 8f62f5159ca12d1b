// Draws sprites. Which image goes where is looked up in the planner's tables; nothing here knows a kind.

const { game, objects: embedded } = JSON.parse(document.getElementById("data").textContent);
const rampOf = (name) => game.colours.find((colour) => colour.name === name).ramp;

async function decode({ title, id, kind, layout, palette, colours, partial, rects, pixels: packed }) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const pixels = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = 0;
  const sprites = rects.map(([x, y, width, height]) => {
    const start = end;
    end += width * height * (palette ? 1 : 4);
    return { x, y, width, height, pixels: pixels.subarray(start, end) };
  });
  const colourCount = Math.max(0, ...layout.layers.map((layer) => layer.paint.colours ?? 0));
  return { title, id, kind, layout, palette, colours, colourCount, partial, sprites, cache: new Map() };
}

function cell(layout, table, choices) {
  const index = table.controls.reduce((sum, control) => sum * layout.controls[control].options.length + choices[control], 0);
  return table.cells[index];
}

function draws(layout, choices) {
  return layout.layers
    .flatMap(({ base, terms, paint }) => {
      const parts = [base, ...terms.map((term) => cell(layout, layout.terms[term], choices))];
      if (parts.includes(null)) return [];
      const [image, x, y, order] = base.map((_, field) => parts.reduce((sum, part) => sum + part[field], 0));
      return [{ image, x, y, order, paint }];
    })
    .sort((a, b) => a.order - b.order);
}

// One sprite as a canvas, recoloured as the game would.
function picture(object, image, paint, colours) {
  const isGlass = paint === "glass";
  const names = paint.guests === undefined ? colours.slice(0, paint.colours ?? 1) : game.shirts[paint.guests % game.shirts.length];
  const key = `${image} ${isGlass} ${names}`;
  if (object.cache.has(key)) return object.cache.get(key);
  if (object.cache.size > 2000) object.cache.clear();

  const { width, height, pixels } = object.sprites[image];
  const data = new ImageData(width, height);
  if (object.palette) {
    const entries = object.palette.map((rgb) => [...rgb, 255]);
    const shade = (index) => [...game.palette[index], index ? 255 : 0];
    names.forEach((name, region) => entries.splice(game.windows[region], 12, ...rampOf(name).map(shade)));
    if (isGlass) entries.fill([...game.palette[rampOf(names[0])[game.glass[1]]], 255 * game.glass[0]]);
    pixels.forEach((index, at) => index && data.data.set(entries[index], 4 * at));
  } else {
    data.data.set(pixels);
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d").putImageData(data, 0, 0);
  object.cache.set(key, canvas);
  return canvas;
}

// Left, top, right and bottom of the object from every direction.
function extent(object, choices) {
  const box = [-32, -16, 32, 16];
  object.layout.controls[0].options.forEach((_, direction) => {
    for (const { image, x, y } of draws(object.layout, choices.with(0, direction))) {
      const sprite = object.sprites[image];
      box[0] = Math.min(box[0], x + sprite.x);
      box[1] = Math.min(box[1], y + sprite.y);
      box[2] = Math.max(box[2], x + sprite.x + sprite.width);
      box[3] = Math.max(box[3], y + sprite.y + sprite.height);
    }
  });
  return box;
}

function fillQuads(context, quads, colour) {
  context.fillStyle = colour;
  context.beginPath();
  for (const quad of quads) quad.forEach(([x, y], corner) => (corner ? context.lineTo(x, y) : context.moveTo(x, y)));
  context.fill();
}

// Fills the canvas with the object on its tiles, at `zoom` canvas pixels to a sprite's, around the middle of `box`.
function drawScene(canvas, object, choices, colours, zoom, box) {
  const context = canvas.getContext("2d");
  const [width, height] = [canvas.width / zoom, canvas.height / zoom];
  const [left, top] = [Math.round((box[0] + box[2] - width) / 2), Math.round((box[1] + box[3] - height) / 2)];
  context.setTransform(zoom, 0, 0, zoom, -left * zoom, -top * zoom);
  context.imageSmoothingEnabled = false;
  context.fillStyle = "#4a703e";
  context.fillRect(left, top, width + 1, height + 1);

  const { layout } = object;
  const tiles = [];
  for (let y = Math.floor(top / 32) * 32 - 32 + layout.grid_shift[1]; y < top + height + 32; y += 32) {
    for (let x = Math.floor(left / 64) * 64 + layout.grid_shift[0]; x < left + width + 64; x += 64) {
      tiles.push([[x - 32, y], [x, y - 16], [x + 32, y], [x, y + 16]]);
    }
  }
  fillQuads(context, tiles, "#527a45");
  fillQuads(context, cell(layout, layout.ground, choices) ?? [], "#9c8c5c");
  for (const { image, x, y, paint } of draws(layout, choices)) {
    const sprite = object.sprites[image];
    context.drawImage(picture(object, image, paint, colours), x + sprite.x, y + sprite.y);
  }
}

// One sprite, with a cross on the point that it is drawn at.
function drawSprite(canvas, object, image, colours) {
  const { x, y, width, height } = object.sprites[image];
  const zoom = Math.max(width, height) > 150 ? 1 : 2;
  const [left, top] = [Math.min(x, -3), Math.min(y, -3)];
  canvas.width = (Math.max(x + width, 3) - left) * zoom;
  canvas.height = (Math.max(y + height, 3) - top) * zoom;
  const context = canvas.getContext("2d");
  context.setTransform(zoom, 0, 0, zoom, -left * zoom, -top * zoom);
  context.imageSmoothingEnabled = false;
  context.fillStyle = "#36424a";
  context.fillRect(x, y, width, height);
  context.drawImage(picture(object, image, { colours: object.colourCount }, colours), x, y);
  context.fillStyle = "#f2b544";
  context.fillRect(-3, -0.5, 6, 1);
  context.fillRect(-0.5, -3, 1, 6);
}
