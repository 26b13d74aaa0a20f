// What follow.js fetches: the sending, and the messages that come of it.

import { news } from "./sending.js";
import { showSyncMessages } from "./sync-messages.js";

export { sync } from "./sending.js";

showSyncMessages();
news.addEventListener("changed", showSyncMessages);
