// The page of a game's cards passes its link on as a waiting room does.
import { setUpSharing } from "./table/share.js";

setUpSharing();
