// A result as a square picture on the player's own felt. It shows no cards, so it spoils nothing.
import { gettext } from "../i18n.js";
import { outline } from "./outline.js";

/** @typedef {{place?: number, name: string, face: string, bot: string | null}} Standing */
/**
 * @typedef {object} Told
 * @property {string} game
 * @property {string} headline
 * @property {string} sentence
 * @property {Standing[]} players
 * @property {[number, number][]} chances
 * @property {{place: number} | null} [moment]
 * @property {string} call
 * @property {string} link
 */
/** @typedef {CanvasRenderingContext2D} Pen */

const [SIDE, MARGIN] = [1080, 80];
const INNER = SIDE - 2 * MARGIN;
const [CREAM, MUTED, GOLD, WELL] = ["#fbf7ea", "#d3e4d8", "#f2c14e", "rgb(0 0 0 / 0.24)"];
const LOGO = new URL("../../img/logo.svg", import.meta.url).pathname;
const FACES = new URL("../../img/faces/", import.meta.url).pathname;

const display = (/** @type {number} */ size) => `700 ${size}px Literata, Georgia, serif`;
const plain = (/** @type {number} */ size) => `${size}px system-ui, sans-serif`;

/** @param {Told} told */
export async function drawPicture(told) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const paths = [LOGO, ...told.players.map(({ face }) => `${FACES}${face}.svg`)];
  const letters = `${told.game}${told.headline}${told.call}123456`;
  const [[logo, ...faces]] = await Promise.all([
    Promise.all(paths.map(drawing)),
    document.fonts.load(display(48), letters).catch(() => null),
  ]);
  drawFelt(pen);
  pen.textBaseline = "middle";
  if (logo) pen.drawImage(logo, MARGIN, 60, 84, 84);
  write(pen, told.game, MARGIN + 108, 104, INNER - 108, display, 52, CREAM);
  pen.textAlign = "center";
  write(pen, told.headline, SIDE / 2, 240, INNER, display, 120, GOLD);
  pen.font = plain(42);
  const lines = wrapped(pen, told.sentence);
  for (const [row, line] of lines.entries())
    write(pen, line, SIDE / 2, 350 + 54 * row, INNER, plain, 42, CREAM);
  const [top, bottom] = [345 + 54 * lines.length, 905];
  const hasChart = told.chances.length > 1;
  drawPlayers(pen, told.players, faces, top, hasChart ? top + 270 : bottom);
  if (hasChart) drawChances(pen, told, top + 285, bottom);
  write(pen, told.call, SIDE / 2, 962, INNER, display, 44, CREAM);
  write(pen, new URL(told.link).host, SIDE / 2, 1020, INNER, plain, 34, MUTED);
  return canvas;
}

/**
 * Null if it cannot be had. Firefox draws an SVG on a canvas only if it states its size.
 * @param {string} path
 */
async function drawing(path) {
  try {
    const source = await (await fetch(path)).text();
    const sized = source.replace("<svg ", '<svg width="256" height="256" ');
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(sized)}`;
    await image.decode();
    return image;
  } catch {
    return null;
  }
}

/** @param {Pen} pen */
function drawFelt(pen) {
  const styles = getComputedStyle(document.body);
  const glow = pen.createRadialGradient(SIDE / 2, 420, 220, SIDE / 2, 420, 900);
  glow.addColorStop(0, styles.getPropertyValue("--felt").trim());
  glow.addColorStop(1, styles.getPropertyValue("--felt-edge").trim());
  pen.fillStyle = glow;
  pen.fillRect(0, 0, SIDE, SIDE);
}

/**
 * A line that is too wide is set smaller, and then narrower.
 * @type {(pen: Pen, text: string, x: number, y: number, width: number,
 *   font: (size: number) => string, size: number, colour: string) => void}
 */
function write(pen, text, x, y, width, font, size, colour) {
  pen.font = font(size);
  pen.font = font(size * Math.max(0.5, Math.min(1, width / pen.measureText(text).width)));
  pen.fillStyle = colour;
  pen.fillText(text, x, y, width);
}

/** @type {(pen: Pen, text: string) => string[]} */
function wrapped(pen, text) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= INNER) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * @type {(pen: Pen, players: Standing[], faces: (HTMLImageElement | null)[], top: number,
 *   bottom: number) => void}
 */
function drawPlayers(pen, players, faces, top, bottom) {
  const column = Math.min(INNER / players.length, players.length > 1 ? 340 : INNER);
  const size = Math.min(column - 36, bottom - top - 100, 280);
  const y = (top + bottom - size - 60) / 2;
  for (const [index, { place, name, bot }] of players.entries()) {
    const middle = SIDE / 2 + column * (index - (players.length - 1) / 2);
    pen.save();
    pen.beginPath();
    pen.roundRect(middle - size / 2, y, size, size, size * (bot ? 0.28 : 0.5));
    Object.assign(pen, { strokeStyle: place === 1 ? GOLD : WELL, lineWidth: 16 }).stroke();
    pen.clip();
    const face = faces[index];
    if (face) pen.drawImage(face, middle - size / 2, y, size, size);
    pen.restore();
    write(pen, name, middle, y + size + 44, column - 16, plain, 36, CREAM);
    if (!place || players.length === 1) continue;
    const [x, low] = [middle + size * 0.4, y + size * 0.86];
    dot(pen, x, low, 28, place === 1 ? GOLD : CREAM);
    write(pen, String(place), x, low + 2, 40, display, 36, "#2c1f02");
  }
}

/** @type {(pen: Pen, told: Told, top: number, bottom: number) => void} */
function drawChances(pen, { chances, moment }, top, bottom) {
  pen.beginPath();
  pen.roundRect(MARGIN, top, INNER, bottom - top, 24);
  Object.assign(pen, { fillStyle: WELL }).fill();
  write(pen, gettext("Winning chances"), SIDE / 2, top + 30, INNER, plain, 28, MUTED);
  const box = { x: MARGIN + 28, y: top + 62, width: INNER - 56, height: bottom - top - 86 };
  const { points, marked } = outline(chances, moment?.place, box);
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  Object.assign(pen, { strokeStyle: "#bff0d9", lineWidth: 5, lineJoin: "round" }).stroke();
  pen.lineTo(box.x + box.width, box.y + box.height);
  pen.lineTo(box.x, box.y + box.height);
  Object.assign(pen, { fillStyle: "rgb(127 211 173 / 0.28)" }).fill();
  if (marked) dot(pen, ...marked, 14, GOLD);
}

/** @type {(pen: Pen, x: number, y: number, radius: number, colour: string) => void} */
function dot(pen, x, y, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: colour }).fill();
}
