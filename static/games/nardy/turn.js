// A turn being built step by step from the view's `plan`, which docs/games/nardy.md describes.
export const OFF = 0;
export const HEAD = 24;
export const BAR = 25;

// The other player's number for a point.
export const across = (variant, point) => (variant === "short" ? BAR - point : ((point + 11) % 24) + 1);
export const pips = (side) => side.reduce((sum, count, point) => sum + count * point, 0);
export const allDice = (dice) => (dice[0] === dice[1] ? [...dice, ...dice] : dice.toSorted((one, other) => other - one));
export const spell = (steps) => steps.map(({ from, to }) => `${from === BAR ? "bar" : from}/${to === OFF ? "off" : to}`).join(" ") || "pass";

export class Turn {
  made = [];

  constructor(view) {
    this.view = view;
  }

  #following = (made) => [...(this.view.plan?.next[made.toSorted().join("")] ?? "")];
  #step = (letter) => this.view.plan.steps[letter];

  get steps() {
    return this.made.map(this.#step);
  }

  get isComplete() {
    return this.made.length > 0 && !this.#following(this.made).length;
  }

  get origins() {
    return [...new Set(this.#following(this.made).map((letter) => this.#step(letter).from))];
  }

  get diceLeft() {
    const left = allDice(this.view.dice);
    for (const { die } of this.steps) left.splice(left.indexOf(die), 1);
    return left;
  }

  get checkers() {
    const { checkers, turn, options } = this.view;
    const sides = checkers.map((side) => [...side]);
    for (const { from, to, hit } of this.steps) {
      const [own, rival, there] = [sides[turn], sides[1 - turn], across(options.variant, to)];
      own[from] -= 1;
      own[to] += 1;
      if (hit && rival[there]) [rival[there], rival[BAR]] = [0, rival[BAR] + 1];
    }
    return sides;
  }

  // By target, the letters that take one checker there. Of two ways the shorter is kept, then
  // the one that hits, then the one that spends the smaller die.
  ways(from) {
    const found = new Map();
    const queue = [[from, []]];
    for (const [point, way] of queue) {
      const onward = this.#following([...this.made, ...way]).map((letter) => ({ letter, ...this.#step(letter) })).filter((step) => step.from === point);
      for (const { letter, to } of onward.sort((one, other) => other.hit - one.hit || one.die - other.die)) {
        if (!found.has(to)) found.set(to, [...way, letter]);
        queue.push([to, [...way, letter]]);
      }
    }
    return found;
  }

  withDie(from, die) {
    return this.#following(this.made).find((letter) => this.#step(letter).from === from && this.#step(letter).die === die);
  }

  // The letters of a whole turn as the server spells it.
  read(move, made = []) {
    const word = move.split(" ")[made.length];
    const following = this.#following(made);
    if (!word) return following.length ? null : made;
    return following.filter((letter) => spell([this.#step(letter)]) === word).map((letter) => this.read(move, [...made, letter])).find(Boolean) ?? null;
  }

  // The steps that a player must have meant by a move that is not offered, to ask the server why.
  attempt(from, to) {
    const left = this.diceLeft;
    const count = left.findIndex((_, index) => left.slice(0, index + 1).reduce((sum, die) => sum + die) === from - to) + 1;
    if (count < 2 || left.includes(from - to)) return [...this.steps, { from, to }];
    const dice = this.withDie(from, left[0]) ? left.slice(0, count) : left.slice(0, count).reverse();
    let point = from;
    return [...this.steps, ...dice.map((die) => ({ from: point, to: (point -= die) }))];
  }
}
