// A move being entered square by square, or a premove waiting for its turn.
import { EMPTY, pieceAt } from "./squares.js";

export class Entry {
  path = [];
  premove = null;

  constructor(rules, live) {
    Object.assign(this, { rules, live });
  }

  get head() {
    return this.path.at(-1);
  }

  get isMyTurn() {
    return this.frame.legal.length > 0;
  }

  get #mayPlan() {
    const { status, seat, one_device: shared, players } = this.frame;
    return this.live && status === "playing" && seat !== null && !shared && !players[seat].left;
  }

  owns(square) {
    const letter = pieceAt(this.frame.view.board, square);
    return (this.isMyTurn || this.#mayPlan) && letter !== EMPTY && this.rules.seatOf(letter) === this.frame.seat;
  }

  // A lifted piece stays lifted while the rival moves; hops belong to one position.
  follow(frame) {
    const moved = frame.view.board !== this.frame?.view.board || frame.view.turn !== this.frame.view.turn;
    const takenBack = frame.view.moves.length < this.frame?.view.moves.length;
    this.frame = frame;
    if (takenBack || frame.status !== "playing") this.clear();
    else if (moved) this.path = this.path.slice(0, 1).filter((square) => this.owns(square));
    return moved;
  }

  clear() {
    this.path = [];
    this.premove = null;
  }

  // Where the lifted piece can go next, by square. docs/games/boards.md describes a choice.
  choices() {
    if (!this.path.length) return new Map();
    const { view, legal } = this.frame;
    const found = this.isMyTurn ? this.rules.choices(view, legal, this.path) : this.rules.guesses(view, this.path[0]);
    return new Map(found.map((choice) => [choice.square ?? choice.path.at(-1), choice]));
  }

  // While the rival thinks, a tap on one's own piece selects it; a drag still plans a recapture.
  takesTap(square) {
    return this.choices().has(square) && (this.isMyTurn || !this.owns(square));
  }

  // The premove as the position now allows it, or nothing if it has become illegal.
  redeemPremove() {
    const { path, move } = this.premove;
    const { view, legal } = this.frame;
    this.premove = null;
    const choice = this.owns(path[0]) && this.rules.choices(view, legal, [path[0]]).find((other) => other.path.at(-1) === path.at(-1));
    if (!choice) return null;
    return { path: choice.path, move: choice.moves.length > 1 ? choice.moves.find((other) => other === move) : choice.moves[0] };
  }
}
