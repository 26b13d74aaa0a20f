// The bar's tools and the buttons that ask the table for an action.
import { byId } from "../dom.js";
import { savePreference } from "../requests.js";
import { soundIsOn } from "../sound.js";

const all = (selector) => document.querySelectorAll(selector);

function confirmed(action) {
  const dialog = byId("confirm");
  for (const part of dialog.querySelectorAll("[data-for]")) part.hidden = part.dataset.for !== action;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

// Whatever gives up a game in progress is asked about first.
export async function actWithCare(table, action) {
  const givesUp = ["resign", "restart"].includes(action) && table.frame.status === "playing";
  if (!givesUp || (await confirmed(action))) await table.act(action);
}

export function setUpMenu(table) {
  byId("sound").checked = soundIsOn();
  byId("sound").onchange = ({ target }) => {
    document.documentElement.dataset.sound = target.checked ? "on" : "off";
    savePreference("sound", document.documentElement.dataset.sound).catch(() => {});
  };
  byId("pace").onchange = ({ target }) => {
    table.act("pace", { value: target.value });
    savePreference("pace", target.value).catch(() => {});
  };
  for (const button of all("[data-act]")) {
    button.onclick = () => {
      byId("menu").close();
      actWithCare(table, button.dataset.act);
    };
  }
  byId("undo").onclick = () => table.undo();
  byId("hint").onclick = () => table.hint();
  byId("keys").textContent = table.board.keys ?? "";
}

export function showMenu(frame) {
  for (const button of all("[data-act]")) button.hidden = !frame.can.includes(button.dataset.act);
  // A tool keeps its place once it has appeared, so that the bar does not shift under a finger.
  for (const tool of ["undo", "hint"]) {
    if (frame.can.includes(tool) || frame.status !== "playing") byId(tool).hidden = !frame.can.includes(tool);
    byId(tool).setAttribute("aria-disabled", !frame.can.includes(tool));
  }
  byId("pace").hidden = !frame.pace || !frame.players.some((player) => player.bot || player.stand_in);
  for (const radio of all('[name="pace"]')) radio.checked = radio.value === frame.pace;
}
