// For an engine that is one game object: belot check-rules "cmd:node stateful_adapter.js"
//
// Replace the body of each of YOUR THREE FUNCTIONS with calls into your engine. They may be async.
// Each question is played on a new game. As it stands the engine is a stand-in at the end of this
// file, which takes its rules from rules_adapter.js. A card is a text such as "TH".

// If your engine has no contra, say, add lacks: ["contra"], and it is not blamed for that.
// The list takes "contra", "recontra", "declarations" and "belots".
const GREETING = { asks: ["deal"] };
const TAKES_SCORE = true; // false if `start` can't set the score and the hanging points

// ---- YOUR THREE FUNCTIONS ----

// A new game, before the first call. Each hand has all eight cards: deal any five first.
async function start({ hands, dealer, score, hanging }) {
  const Game = await loadStandIn(); // yours: const { Game } = await import("./game.js");
  return new Game({ hands, dealer, score, hanging });
}

// Make a call or play a card for this seat. Return false if the engine refuses it.
//
// All is announced that may be. If your engine takes declarations or a belot by a call of its own,
// make it here: declarations with the seat's first card, a belot with its king or queen.
function apply(game, seat, move) {
  try {
    game.move(seat, move);
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error; // catch only a refusal, so that a bug shows its stack
  }
  return true;
}

// Leave out any key that your engine can't give. Without `legal`, each move is tried.
function read(game) {
  const state = {
    turn: game.turn, // a seat, or "none" once the deal is over
    legal: game.legal,
    contract: game.bid.contract, // these three once the auction is over
    declarer: game.bid.declarer,
    multiplier: game.bid.multiplier, // 1, 2 or 4
    trick: game.lastTrick, // {winner, points} of the last whole one: no last ten, never doubled
  };
  const result = game.result;
  if (!result) return state;
  return {
    ...state,
    cards: result.cards, // with the last ten, and before no trumps doubles them
    capot: result.capot, // "NS", "EW" or null
    declarations: result.declarations, // each pair is {NS: 0, EW: 20}
    belots: result.belots,
    outcome: result.outcome, // "made", "inside" or "hanging"
    points: result.points, // what is written for this deal
    hanging: result.hanging, // this and the score are those after the deal
    score: result.score,
    winner: result.winner, // of the match: "NS", "EW" or "none"
  };
}

// ---- The protocol: one JSON object a line. Keep this. ----

const SEATS = [..."SENW"];
const CONTRACTS = ["clubs", "diamonds", "hearts", "spades", "no-trumps", "all-trumps"];
const CALLS = ["pass", ...CONTRACTS, "contra", "recontra"];
const KEYS = {
  calls: ["contract", "declarer", "multiplier"],
  deal: ["turn", "cards", "capot"],
  bonuses: ["declarations", "belots"],
  score: ["outcome", "points", "hanging", "score", "winner"],
};
const caller = (deal, place) => SEATS[(SEATS.indexOf(deal.dealer) + 1 + place) % 4];
const holder = (deal, card) => SEATS.find((seat) => deal.hands[seat].includes(card));

// Plays the deal on a new game. Gives the game, and the move that it refuses, if any.
async function played(deal) {
  const game = await start(structuredClone(deal));
  for (const [place, move] of [...deal.bids, ...deal.tricks.flat()].entries()) {
    const seat = holder(deal, move) ?? caller(deal, place);
    if (!(await apply(game, seat, move))) return { game, refused: move };
  }
  return { game };
}

async function tried(q) {
  const [legal, lacks] = [[], GREETING.lacks ?? []];
  for (const move of q.hand ?? CALLS) {
    if (lacks.includes(move) || (move === "recontra" && lacks.includes("contra"))) continue;
    if (await apply((await played(q.deal)).game, q.seat, move)) legal.push(move);
  }
  return legal;
}

async function answer(q) {
  if (q.type === "hello") return GREETING;
  const { game, refused } = await played(q.deal);
  if (refused) return { refused };
  const state = await read(game);
  if (q.type === "trick") return state.trick ?? {};
  let keys = KEYS[q.type] ?? [];
  if (q.type === "score" && !TAKES_SCORE) {
    keys = q.hanging ? ["outcome"] : ["outcome", "points", "hanging"];
  }
  const figures = Object.fromEntries(keys.map((key) => [key, state[key]]));
  if (q.type === "calls" || q.type === "cards") {
    const legal = state.legal ?? (await tried(q));
    figures.legal = legal.filter((move) => q.type === "cards" || CALLS.includes(move));
  }
  return figures;
}

console.log = console.info = console.debug = console.error; // what the engine logs is no answer
import("node:readline").then(async (readline) => {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    process.stdout.write(JSON.stringify(await answer(JSON.parse(line))) + "\n");
  }
});

// ---- The stand-in engine. Delete it once the three call yours. ----

/* global standIn */
class Refusal extends Error {}

async function loadStandIn() {
  if (!globalThis.standIn) {
    globalThis.standIn = {};
    await import("./rules_adapter.js");
  }
  if (!standIn.ask) throw Error("rules_adapter.js is an old one; move it, and run belot init");
  return StandIn;
}

class StandIn {
  constructor(deal) {
    this.deal = { ...deal, bids: [], tricks: [] };
  }
  move(seat, move) {
    const { bids, tricks } = this.deal;
    if (seat !== this.turn || !this.legal.includes(move)) throw new Refusal(move);
    if (CALLS.includes(move)) bids.push(move);
    else if (tricks.at(-1)?.length < 4) tricks.at(-1).push(move);
    else tricks.push([move]);
  }
  ask(type, fields) {
    const contract = this.deal.bids.findLast((call) => CONTRACTS.includes(call));
    return standIn.ask({ type, ...this.deal, deal: this.deal, contract, ...fields });
  }
  plays(cards = []) {
    return cards.map((card) => ({ seat: holder(this.deal, card), card }));
  }
  get turn() {
    return this.ask("deal").turn;
  }
  get legal() {
    const [seat, { hands, tricks }] = [this.turn, this.deal];
    if (seat === "none") return [];
    const calls = tricks.length ? [] : this.ask("calls", { seat }).legal;
    if (calls.length) return calls;
    const hand = hands[seat].filter((card) => !tricks.some((cards) => cards.includes(card)));
    const trick = this.plays(tricks.find((cards) => cards.length < 4));
    return this.ask("cards", { seat, hand, trick }).legal;
  }
  get bid() {
    return this.ask("calls", { seat: caller(this.deal, this.deal.bids.length) });
  }
  get lastTrick() {
    const whole = this.deal.tricks.findLast((cards) => cards.length === 4);
    return whole && this.ask("trick", { trick: this.plays(whole) });
  }
  get result() {
    if (this.deal.tricks.flat().length < 32) return null;
    const taken = { ...this.ask("deal"), ...this.ask("bonuses") };
    const named = this.deal.bids.findLastIndex((call) => CONTRACTS.includes(call));
    const multiplier = 2 ** this.deal.bids.slice(named + 1).filter((c) => c !== "pass").length;
    const bid = { declarer: caller(this.deal, named), multiplier, ...this.bid };
    return { ...taken, ...this.ask("score", { ...taken, ...bid }) };
  }
}
