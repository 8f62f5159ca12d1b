
// The side panel. Text only ever goes in as text.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function field(tag, name, value, input) {
  return element(tag, { className: "field" }, element("span", {}, name, element("output", {}, value)), input);
}

// A slider for numbers and a list for names; nothing for a control with no choice.
function controlFields(layout, choices, choose) {
  return layout.controls.flatMap(({ name, options }, control) => {
    if (options.length < 2) return [];
    const input = options.every((option, index) => option === String(index))
      ? element("input", { type: "range", max: options.length - 1 })
      : element("select", {}, ...options.map((option, index) => new Option(option, index)));
    Object.assign(input, { name, value: choices[control], oninput: () => choose(control, Number(input.value)) });
    input.dataset.control = control;
    return [field("label", name, "", input)];
  });
}

function showChoices(choices) {
  for (const input of byId("controls").querySelectorAll("[data-control]")) {
    const choice = choices[input.dataset.control];
    if (Number(input.value) !== choice) input.value = choice;
    if (input.type === "range") input.parentNode.querySelector("output").textContent = choice;
  }
}

function colourFields(count, colours, choose) {
  const spoken = (name) => name.replaceAll("_", " ");
  return ["first colour", "second colour", "third colour"].slice(0, count).map((label, region) => {
    const swatches = game.colours.map(({ name, ramp }) => {
      const swatch = element("button", { title: spoken(name), ariaPressed: name === colours[region], onclick: () => choose(region, name) });
      swatch.style.background = `linear-gradient(135deg, rgb(${game.palette[ramp[8]]}), rgb(${game.palette[ramp[4]]}))`;
      return swatch;
    });
    return field("div", label, spoken(colours[region]), element("div", { className: "swatches" }, ...swatches));
  });
}
