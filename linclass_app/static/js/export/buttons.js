// The buttons that save the plots as a picture. Nothing goes to the server.

import { make } from "../dom.js";
import { drawFigure, visiblePlots } from "./figure.js";

const SLIDE = { width: 2560, height: 1440 };
const KEEP_DOWNLOAD_MS = 60_000;

/**
 * @param {HTMLElement} parent
 * @param {string} subject
 */
export function attach(parent, subject) {
  if (parent.querySelector(".lc-export") || !visiblePlots().length) return;
  const failure = make("span", { role: "alert" });
  /** @type {(format: string, help: string, picture: (subject: string) => Promise<Blob>) => HTMLElement} */
  const saver = (format, help, picture) => {
    const button = make("button", { type: "button", title: help }, format);
    button.addEventListener("click", () =>
      picture(subject).then(
        (blob) => save(blob, `linclass-board.${format.toLowerCase()}`),
        () => (failure.textContent = `This browser could not make the ${format}.`),
      ),
    );
    return button;
  };
  const buttons = [
    saver("PNG", "The board as a picture for slides.", png),
    saver("SVG", "The board as a drawing.", svg),
  ];
  parent.append(make("div", { class: "lc-export" }, ...buttons, failure));
}

/** @param {string} subject */
async function svg(subject) {
  return new Blob([drawFigure(subject).source()], { type: "image/svg+xml" });
}

/** @param {string} subject */
async function png(subject) {
  const figure = drawFigure(subject);
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(figure.source())}` });
  await image.decode();
  const scale = Math.min(SLIDE.width / figure.width, SLIDE.height / figure.height);
  const canvas = make("canvas", { width: Math.round(scale * figure.width), height: Math.round(scale * figure.height) });
  canvas.getContext("2d", { alpha: false })?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return /** @type {Promise<Blob>} */ (
    new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("No PNG")))))
  );
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
function save(blob, name) {
  const address = URL.createObjectURL(blob);
  make("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), KEEP_DOWNLOAD_MS);
}
