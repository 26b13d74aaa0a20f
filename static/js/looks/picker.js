// The choice of felt, back, deck and hand, in a table's menu and in the settings.
import { choose } from "./choice.js";
import { reprint } from "./print.js";

for (const radio of document.querySelectorAll(".looks input")) {
  if (!(radio instanceof HTMLInputElement)) continue;
  radio.checked = document.documentElement.dataset[radio.name] === radio.value;
  radio.addEventListener("change", () => {
    choose(radio.name, radio.value);
    if (radio.name === "deck") reprint();
  });
}
