// Gives each pair of pictures a wipe, a flicker and a loupe. The page reads well without it.
"use strict";

const LOUPE_COLUMNS = 25, LOUPE_ROWS = 11, LOUPE_SCALE = 10;

function setUpWipe(viewer) {
  const stage = viewer.querySelector(".stage");
  const slider = viewer.querySelector("input");
  const button = viewer.querySelector("button");
  const flicker = (on) => {
    stage.classList.toggle("flickering", on);
    button.setAttribute("aria-pressed", on);
  };
  const wipe = () => {
    flicker(false);
    stage.style.setProperty("--wipe", `${slider.value}%`);
  };
  const drag = (event) => {
    if (event.buttons !== 1) return;
    const box = stage.getBoundingClientRect();
    slider.value = 100 * (event.clientX - box.left) / box.width;
    wipe();
  };
  slider.addEventListener("input", wipe);
  stage.addEventListener("pointerdown", drag);
  stage.addEventListener("pointermove", drag);
  button.addEventListener("click", () => flicker(!stage.classList.contains("flickering")));
}

// A page opened from a file may draw its pictures on a canvas, though it may not read their values back.
function addLoupe(parent, image) {
  const figure = parent.appendChild(document.createElement("figure"));
  const canvas = figure.appendChild(document.createElement("canvas"));
  figure.appendChild(document.createElement("figcaption")).textContent = image.alt;
  canvas.width = LOUPE_COLUMNS * LOUPE_SCALE;
  canvas.height = LOUPE_ROWS * LOUPE_SCALE;
  const pen = canvas.getContext("2d");
  pen.imageSmoothingEnabled = false;
  pen.strokeStyle = "white";
  pen.lineWidth = 1 / LOUPE_SCALE;
  pen.scale(LOUPE_SCALE, LOUPE_SCALE);
  return (x, y) => {
    const column = LOUPE_COLUMNS >> 1, row = LOUPE_ROWS >> 1;
    pen.clearRect(0, 0, LOUPE_COLUMNS, LOUPE_ROWS);
    pen.drawImage(image, column - x, row - y);
    pen.strokeRect(column, row, 1, 1);
  };
}

// The loupes start on the largest difference, and follow the pointer over any of the pictures.
function setUpLoupes(viewer, images, worst) {
  const stage = viewer.querySelector(".stage");
  const loupes = images.map((image) => addLoupe(viewer.querySelector("aside"), image));
  const [{ naturalWidth: width, naturalHeight: height }] = images;
  const look = (x, y) => {
    for (const draw of loupes) draw(x, y);
    viewer.querySelector("output").textContent = `Pixel ${x}, ${y}`;
    stage.style.setProperty("--x", `${100 * (x + 0.5) / width}%`);
    stage.style.setProperty("--y", `${100 * (y + 0.5) / height}%`);
  };
  const pixel = (share, count) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
  for (const surface of [stage, ...images]) {
    surface.addEventListener("pointermove", (event) => {
      const box = surface.getBoundingClientRect();
      look(pixel((event.clientX - box.left) / box.width, width), pixel((event.clientY - box.top) / box.height, height));
    });
  }
  stage.style.setProperty("--aspect", width / height);
  look(...worst);
}

function addViewer(article) {
  const images = [...article.querySelectorAll(".pictures img")];
  const viewer = document.getElementById("viewer").content.firstElementChild.cloneNode(true);
  viewer.querySelector(".above").src = images[0].src;
  viewer.querySelector(".below").src = images[1].src;
  article.querySelector("dl").before(viewer);
  setUpWipe(viewer);

  const loaded = images.map((image) => new Promise((resolve) => {
    image.loading = "eager";
    if (image.complete) resolve();
    image.addEventListener("load", resolve);
  }));
  Promise.all(loaded).then(() => setUpLoupes(viewer, images, article.dataset.worst.split(",").map(Number)));
}

for (const heatMap of document.querySelectorAll(".heat")) addViewer(heatMap.closest("article"));
