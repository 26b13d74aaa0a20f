// Whether the time of a game for one is shown. The table's menu has the switch.
const KEY = "clock-hidden";
const box = /** @type {HTMLInputElement | null} */ (document.getElementById("clock-shown"));

export const clockIsShown = () => box?.checked ?? true;

try {
  if (box) box.checked = !localStorage.getItem(KEY);
  box?.addEventListener("change", () => {
    try {
      localStorage.setItem(KEY, box.checked ? "" : "yes");
    } catch {
      // With storage full, the choice lasts as long as the page.
    }
  });
} catch {
  // So it does with storage refused.
}
