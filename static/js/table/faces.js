// The players' drawn faces.
import { h } from "../dom.js";

/** @typedef {import("./frame.js").Player} Player */

const FOLDER = new URL("../../img/faces/", import.meta.url).pathname;

/** @returns {HTMLElement} */
export const emptyFace = () => h("span", { class: "face" });

/**
 * The picture is replaced only when it changes, so that it never blinks.
 * @param {HTMLElement} element
 * @param {Pick<Player, "seat" | "face" | "bot" | "stand_in">} player
 */
export function showFace(element, { seat, face, bot, stand_in: stoodIn }) {
  element.classList.toggle("robot", Boolean(bot));
  element.classList.toggle("stood-in", Boolean(stoodIn));
  element.dataset.faceOf = String(seat);
  if (element.dataset.face !== face) {
    element.dataset.face = face;
    element.replaceChildren(h("img", { src: `${FOLDER}${face}.svg`, alt: "", draggable: "false" }));
  }
  return element;
}

/** @param {Parameters<typeof showFace>[1]} player */
export const faceOf = (player) => showFace(emptyFace(), player);
