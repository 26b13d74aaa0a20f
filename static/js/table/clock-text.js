// Seconds as a clock's face shows them.
import { gettext } from "../i18n.js";

const HOUR = 3600;
const DAY = 24 * HOUR;

/** @type {(seconds: number, withMinutes: boolean) => string} */
export function clockText(seconds, withMinutes) {
  const whole = Math.ceil(seconds);
  const two = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, "0");
  const hours = Math.floor((whole % DAY) / HOUR);
  const days = Math.floor(whole / DAY);
  if (days) {
    return hours
      ? gettext("%(days)s d %(hours)s h", { days, hours })
      : gettext("%(days)s d", { days });
  }
  if (hours) return `${hours}:${two(whole / 60)}:${two(whole)}`;
  return withMinutes || whole > 99 ? `${Math.floor(whole / 60)}:${two(whole)}` : String(whole);
}
