// Gives each pair of pictures a wipe, a flicker and a loupe. The page reads well without them.
"use strict";

const LOUPE_COLUMNS = 21, LOUPE_ROWS = 9, LOUPE_SCALE = 24;
const LONGEST_CLICK = 5; // a pointer that moves more CSS pixels than this is dragging
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value, count) => Math.max(0, Math.min(count - 1, value));

// Where in an element a pointer is, from 0 to 1 across and down.
function pointerShare(event, element) {
  const box = element.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

function loadImage(address) {
  return new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { onload: () => resolve(image), onerror: reject, src: address });
  });
}

// Resolves to copies of the expected and the actual picture whose pixels the browser lets us read.
async function loadReadablePictures(address) {
  const script = document.createElement("script");
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror, src: address })));
  return Promise.all(script.pictures.map(loadImage));
}

const probe = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

function colourAt(picture, x, y) {
  probe.drawImage(picture, x, y, 1, 1, 0, 0, 1, 1);
  return [...probe.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

// The expected values, the actual ones and the change, as text.
function describePixel(pictures, x, y) {
  const [was, now] = pictures.map((picture) => colourAt(picture, x, y));
  const change = now.map((value, channel) => (value > was[channel] ? "+" : "") + (value - was[channel]));
  return [was, now, change].map((colour) => colour.join(" "));
}

function drawLoupe(canvas, image, x, y) {
  const column = LOUPE_COLUMNS >> 1, row = LOUPE_ROWS >> 1;
  canvas.width = LOUPE_COLUMNS * LOUPE_SCALE; // this also clears it
  canvas.height = LOUPE_ROWS * LOUPE_SCALE;
  const pen = canvas.getContext("2d");
  pen.imageSmoothingEnabled = false;
  pen.scale(LOUPE_SCALE, LOUPE_SCALE);
  pen.drawImage(image, x - column, y - row, LOUPE_COLUMNS, LOUPE_ROWS, 0, 0, LOUPE_COLUMNS, LOUPE_ROWS);
  for (const [colour, width] of [["black", 0.3], ["white", 0.12]]) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width });
    pen.strokeRect(column - 0.15, row - 0.15, 1.3, 1.3);
  }
}

// Returns a function that shows a pixel in the loupes. Their pictures load when the viewer nears the screen.
function makeLoupes(viewer, valuesAddress, heatAddress) {
  const canvases = viewer.querySelectorAll("canvas"), outputs = viewer.querySelectorAll(".loupes output");
  let pictures, heatMap, pixel;
  const show = (shown) => {
    pixel = shown;
    if (!pictures) return;
    [...pictures, heatMap].forEach((image, i) => drawLoupe(canvases[i], image, ...pixel));
    describePixel(pictures, ...pixel).forEach((text, i) => outputs[i].textContent = text);
  };
  viewer.querySelector(".below").addEventListener("load", async () => {
    [pictures, heatMap] = await Promise.all([loadReadablePictures(valuesAddress), loadImage(heatAddress)]);
    show(pixel);
  });
  return show;
}

// The loupe rests on a pixel that the reader chose, at first the largest change. It follows a mouse that is
// over the picture, and goes back when the mouse leaves.
function setUpLoupe(viewer, [width, height], spots, showInLoupes) {
  const [mat, stage, next] = [".mat", ".stage", ".next"].map((selector) => viewer.querySelector(selector));
  let chosen, spot;
  const show = ([x, y]) => {
    const index = spots.findIndex((other) => other[0] === x && other[1] === y);
    viewer.querySelector(".place").textContent = `Pixel ${x}, ${y}`;
    viewer.querySelector(".which").textContent = index < 0 ? "" : `Change ${index + 1} of ${spots.length}`;
    stage.style.setProperty("--x", `${100 * (x + 0.5) / width}%`);
    stage.style.setProperty("--y", `${100 * (y + 0.5) / height}%`);
    showInLoupes([x, y]);
  };
  const inside = (x, y) => [clamp(Math.floor(x), width), clamp(Math.floor(y), height)];
  const choose = (pixel) => show(chosen = pixel);
  const step = (across, down) => choose(inside(chosen[0] + across, chosen[1] + down));
  const chooseSpot = (index) => choose(spots[spot = index % spots.length] ?? [0, 0]);
  const pixelUnder = (event) => {
    const [across, down] = pointerShare(event, stage);
    return inside(across * width, down * height);
  };

  let pressedX;
  mat.addEventListener("pointerdown", (event) => pressedX = event.clientX);
  mat.addEventListener("pointerup", (event) => {
    if (Math.abs(event.clientX - pressedX) <= LONGEST_CLICK) choose(pixelUnder(event));
  });
  mat.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch" && !event.buttons) show(pixelUnder(event));
  });
  mat.addEventListener("pointerleave", () => show(chosen));
  for (const canvas of viewer.querySelectorAll("canvas")) {
    canvas.addEventListener("click", (event) => {
      const [across, down] = pointerShare(event, canvas);
      const columns = LOUPE_ROWS * canvas.clientWidth / canvas.clientHeight; // a narrow screen crops the sides
      step(Math.round((across - 0.5) * columns), Math.round((down - 0.5) * LOUPE_ROWS));
      mat.focus({ preventScroll: true });
    });
  }
  viewer.querySelector(".largest").addEventListener("click", () => chooseSpot(0));
  next.addEventListener("click", () => chooseSpot(spot + 1));
  next.disabled = spots.length < 2;
  viewer.addEventListener("keydown", (event) => {
    if (event.target.matches("input") || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) step(...ARROWS[event.key].map((pixels) => pixels * (event.shiftKey ? 10 : 1)));
    else if (event.key === "Home") chooseSpot(0);
    else if (event.key.toLowerCase() === "n") chooseSpot(spot + 1);
    else return;
    event.preventDefault();
  });
  chooseSpot(0);
}

// Makes a button switch a class of `element`, and returns a function that sets both.
function makeSwitch(button, element, name) {
  const set = (on) => button.setAttribute("aria-pressed", element.classList.toggle(name, on));
  button.addEventListener("click", () => set(!element.classList.contains(name)));
  return set;
}

function setUpWipe(viewer) {
  const [mat, stage, slider] = [".mat", ".stage", "input"].map((selector) => viewer.querySelector(selector));
  const setFlicker = makeSwitch(viewer.querySelector(".flicker"), viewer, "flickering");
  const wipe = () => {
    setFlicker(false);
    stage.style.setProperty("--wipe", `${slider.value}%`);
  };
  let pressedX, dragging;
  mat.addEventListener("pointerdown", (event) => [pressedX, dragging] = [event.clientX, false]);
  mat.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1) return;
    dragging ||= Math.abs(event.clientX - pressedX) > LONGEST_CLICK;
    if (!dragging) return;
    slider.value = 100 * pointerShare(event, stage)[0];
    wipe();
  });
  slider.addEventListener("input", wipe);
}

function addViewer(article) {
  const figure = article.querySelector(".actual"), outline = figure.querySelector(".outline");
  const [expected, actual, heat] = [...article.querySelectorAll(".pictures a")].map((link) => link.href);
  const size = ["--width", "--height"].map((name) => Number(figure.style.getPropertyValue(name)));
  const spots = outline.dataset.spots.split(" ").filter(Boolean).map((spot) => spot.split(",").map(Number));

  const viewer = document.importNode(document.getElementById("viewer").content.firstElementChild, true);
  viewer.style.cssText = figure.style.cssText;
  viewer.querySelector(".above").src = expected;
  viewer.querySelector(".below").src = actual;
  viewer.querySelector(".divider").before(outline.cloneNode(true));
  article.querySelector(".commands").before(viewer);
  makeSwitch(viewer.querySelector(".outlines"), article, "outlined")(true);
  setUpWipe(viewer);
  setUpLoupe(viewer, size, spots, makeLoupes(viewer, outline.dataset.values, heat));
}

for (const heatMap of document.querySelectorAll(".heat")) addViewer(heatMap.closest("article"));

// An enlarged picture shows its pixels as squares. A shrunk one is smoothed, since squares would drop some.
const sharpener = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const pixels = getComputedStyle(target).getPropertyValue("--width");
    target.classList.toggle("enlarged", contentRect.width * devicePixelRatio >= pixels);
  }
});
for (const image of document.querySelectorAll(".field img")) sharpener.observe(image);
