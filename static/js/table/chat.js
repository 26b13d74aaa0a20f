// Table chat. A quick phrase travels as its key and is shown in each reader's language.
import { byId, h } from "../dom.js";
import { gettext } from "../i18n.js";
import { request } from "../requests.js";
import { playSound } from "../sound.js";
import { toast } from "./banners.js";

export class Chat {
  #lines = new Map();
  #phrases = {};

  constructor(table) {
    const say = (words) => table.connection.ask({ type: "chat", ...words }).then(() => true, (error) => toast(error.message));
    for (const button of document.querySelectorAll("[data-phrase]")) {
      this.#phrases[button.dataset.phrase] = button.textContent;
      button.onclick = () => say({ phrase: button.dataset.phrase });
    }
    byId("chat-form")?.addEventListener("submit", async (event) => {
      event.preventDefault();
      const field = event.target.elements.text;
      const text = field.value;
      // A refused message stays in the field.
      if (text.trim() && (await say({ text })) && field.value === text) field.value = "";
    });
    // The spectators' room opens to the players when the game ends.
    addEventListener("game-over", () => request(`/api/v1/tables/${table.frame.id}/chat`).then((answer) => this.heard({ ...answer, earlier: true }), () => {}));
  }

  showFor(frame) {
    const people = frame.players.filter((player) => !player.bot).length;
    const company = frame.seat === null || frame.status === "waiting" || (people > 1 && !frame.one_device);
    byId("chat").hidden = !company && !this.#lines.size;
    document.querySelector("[data-needs-company]")?.toggleAttribute("hidden", byId("chat").hidden);
  }

  heard({ lines, hidden = [], earlier = false }) {
    const fresh = lines.filter((line) => !this.#lines.has(line.id));
    for (const line of lines) this.#lines.set(line.id, line);
    for (const id of hidden) this.#lines.delete(id);
    const box = byId("chat-lines");
    for (const id of hidden) box.querySelector(`[data-id="${id}"]`)?.remove();
    for (const line of fresh) {
      const later = [...box.children].find((other) => Number(other.dataset.id) > line.id);
      box.insertBefore(this.#element(line), later ?? null);
    }
    box.scrollTop = box.scrollHeight;
    if (!fresh.length) return;
    byId("chat").hidden = false;
    if (earlier || box.checkVisibility()) return;
    byId("side-toggle").classList.add("unread");
    toast(`${fresh.at(-1).name}: ${this.#words(fresh.at(-1))}`);
    playSound("chat");
  }

  #words = (line) => this.#phrases[line.phrase] ?? line.text;

  #element(line) {
    const role = line.spectator ? gettext("spectator") : line.guest && gettext("guest");
    return h("p", { "data-id": line.id }, h("b", {}, line.name), role && h("span", { class: "muted" }, ` (${role})`), ": ", this.#words(line));
  }
}
