import { PatienceBoard } from "../patience/board.js";
import * as rules from "./rules.js";
import * as words from "./words.js";

export const createBoard = (root, host) => new PatienceBoard(root, host, { ...rules, ...words });
export const loadRules = () => import("./game.js");
