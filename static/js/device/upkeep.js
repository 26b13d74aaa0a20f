// What follow.js fetches: the sending, and the notices that come of it.
import { showNotices } from "./notices.js";
import { news } from "./sending.js";

export { sync } from "./sending.js";

showNotices();
news.addEventListener("changed", showNotices);
