/** Why the rules do not accept a move, in words fit to show. */
export class Refusal extends Error {}
