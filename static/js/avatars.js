// An avatar is saved as soon as it is chosen.
import { savePreference } from "./requests.js";

document.addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.name !== "avatar") return;
  try {
    await savePreference("avatar", target.value);
    target.setCustomValidity("");
  } catch (error) {
    target.setCustomValidity(/** @type {Error} */ (error).message);
    target.reportValidity();
  }
});
