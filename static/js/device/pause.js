// Pausing a game for one. The board is hidden meanwhile, so that a pause is no free thinking time.
import { h, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { isGameKey } from "../table/stage.js";

export class Pause {
  #label = gettext("Pause");
  #button = h(
    "button",
    { class: "tool", id: "pause", "aria-label": this.#label, title: `${this.#label} (P)` },
    icon("pause"),
  );
  #dialog = h(
    "dialog",
    { id: "paused", "aria-labelledby": "paused-title" },
    h("h2", { id: "paused-title" }, this.#label),
    h("p", {}, gettext("The clock is stopped.")),
    h("form", { method: "dialog" }, h("button", { class: "primary large wide" }, gettext("Go on"))),
  );
  isOn = false;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.#button.setAttribute("aria-keyshortcuts", "P");
    this.#button.addEventListener("click", () => this.#set(true));
    this.#dialog.addEventListener("close", () => this.#set(false));
    document.getElementById("hint")?.after(this.#button);
    document.body.append(this.#dialog);
    addEventListener("keydown", (event) => {
      if (event.code !== "KeyP" || event.repeat || event.ctrlKey || event.metaKey) return;
      if (this.isOn) this.#dialog.close();
      else if (isGameKey(event) && !this.#button.hidden) this.#set(true);
    });
  }

  /** @param {boolean} offered */
  offer(offered) {
    this.#button.hidden = !offered;
  }

  /** @param {boolean} on */
  #set(on) {
    this.isOn = on;
    for (const id of ["board", "story"]) {
      document.getElementById(id)?.style.setProperty("opacity", on ? "0" : null);
    }
    if (on) this.#dialog.showModal();
    this.#changed();
  }
}
