// Answers the questions of: belot check-rules "cmd:node rules_adapter.js"
//
// Replace the body of each of YOUR SIX FUNCTIONS with a call into your own program. Return {} from
// any that it can't answer. As they stand they play the `arena` rules. A card is a text such as "TH".
// If your program is one game object that takes moves, start from stateful_adapter.js instead.
const [SEATS, RANKS, SUITS, TEAMS] = ["SENW", "789TJQKA", [..."CDHS"], ["NS", "EW"]];
const CONTRACTS = ["clubs", "diamonds", "hearts", "spades", "no-trumps", "all-trumps"];
const TRUMP_SUIT = { clubs: "C", diamonds: "D", hearts: "H", spades: "S" };
const TEAM = { S: "NS", N: "NS", E: "EW", W: "EW" };
const OTHER = { NS: "EW", EW: "NS" };

// If your program has no contra, say, add lacks: ["contra"], and it is not blamed for that.
// The list takes "contra", "recontra", "declarations" and "belots".
const GREETING = { asks: ["deal"] };

// ---- YOUR SIX FUNCTIONS ----

// Once the auction is over, no call is legal, and it has a result.
function legalCalls({ dealer, bids, seat }) {
  let [contract, bidders, multiplier, passes, declarer] = [-1, null, 1, 0, null];
  bids.forEach((call, place) => {
    passes = call === "pass" ? passes + 1 : 0;
    if (CONTRACTS.includes(call)) {
      declarer = SEATS[(SEATS.indexOf(dealer) + 1 + place) % 4];
      [contract, bidders, multiplier] = [CONTRACTS.indexOf(call), TEAM[declarer], 1];
    } else if (call !== "pass") multiplier *= 2;
  });
  if (passes === (bidders ? 3 : 4)) {
    return { legal: [], ...(bidders && { contract: CONTRACTS[contract], declarer, multiplier }) };
  }
  const legal = ["pass", ...CONTRACTS.slice(contract + 1)];
  if (bidders && TEAM[seat] !== bidders && multiplier === 1) legal.push("contra");
  if (TEAM[seat] === bidders && multiplier === 2) legal.push("recontra");
  return { legal };
}

// `trick` is a list of {seat, card}.
function legalCards({ contract, seat, hand, trick }) {
  if (!trick.length) return { legal: hand };
  const [led, best] = [trick[0].card, winning(contract, trick)];
  const following = hand.filter((card) => card[1] === led[1]);
  const open = following.length ? following : hand;
  const higher = open.filter((card) => beats(contract, card, best.card));
  const mustBeat = following.length ? isTrump(contract, led) : TEAM[best.seat] !== TEAM[seat];
  return { legal: mustBeat && higher.length ? higher : open };
}

// Its points have no last ten, and no doubling.
function trickWinner({ contract, trick }) {
  const points = trick.reduce((total, play) => total + worth(contract, play.card), 0);
  return { winner: winning(contract, trick).seat, points };
}

// The deal is cut after any move. Whose turn is it, and in the end, who took what?
function dealSoFar({ deal: { dealer, bids, tricks } }) {
  const seat = seatAfter(dealer, 1 + bids.length);
  if (!tricks.length && legalCalls({ dealer, bids, seat }).legal.length) return { turn: seat };
  const contract = bids.filter((call) => CONTRACTS.includes(call)).pop();
  if (!contract) return { turn: "none" };
  let turn = seatAfter(dealer, 1);
  const [cards, takers] = [pair(() => 0), new Set()];
  for (const played of tricks) {
    if (played.length < 4) return { turn: seatAfter(turn, played.length) };
    const trick = played.map((card, place) => ({ seat: seatAfter(turn, place), card }));
    const taken = trickWinner({ contract, trick });
    turn = taken.winner;
    cards[TEAM[turn]] += taken.points;
    takers.add(TEAM[turn]);
  }
  if (tricks.length < 8) return { turn };
  cards[TEAM[turn]] += 10;
  return { turn: "none", cards, capot: takers.size === 1 ? TEAM[turn] : null };
}

// All is announced that may be.
function bonuses({ deal: { hands, bids, tricks } }) {
  const contract = bids.filter((call) => CONTRACTS.includes(call)).pop();
  const [held, belots] = [pair(() => []), pair(() => 0)];
  for (const [seat, hand] of Object.entries(hands)) {
    if (contract !== "no-trumps") held[TEAM[seat]].push(...declarations(contract, hand));
    for (const suit of SUITS) {
      const both = ["K" + suit, "Q" + suit];
      if (!both.every((card) => hand.includes(card) && isTrump(contract, card))) continue;
      const first = tricks.find((trick) => both.some((card) => trick.includes(card)));
      if (first[0][1] === suit) belots[TEAM[seat]] += 20;
    }
  }
  const best = pair((team) => Math.max(0, ...held[team].map((each) => each.power)));
  const sum = pair((team) => held[team].reduce((total, each) => total + each.points, 0));
  return { declarations: pair((team) => (best[team] > best[OTHER[team]] ? sum[team] : 0)), belots };
}

// `q` has contract, declarer, multiplier, cards, capot, declarations, belots, hanging and score.
function score(q) {
  const us = TEAM[q.declarer];
  const [them, factor] = [OTHER[us], q.contract === "no-trumps" ? 2 : 1];
  const raw = pair((team) => q.cards[team] * factor + q.declarations[team] + q.belots[team]);
  if (q.capot) raw[q.capot] += 90;
  const outcome = raw[us] > raw[them] ? "made" : raw[us] < raw[them] ? "inside" : "hanging";
  const taker = outcome === "inside" ? them : us;
  const pot = Math.round((raw.NS + raw.EW) / 10) * q.multiplier;
  let points = pair((team) => (team === taker ? pot : 0));
  if (outcome !== "inside" && q.multiplier === 1) {
    const edge = { "no-trumps": 5, "all-trumps": 4 }[q.contract] ?? 6; // the last to round down
    points = pair((team) => Math.floor((raw[team] + 9 - edge) / 10));
    if (TEAMS.every((team) => raw[team] % 10 === edge)) points[outcome === "made" ? them : us] += 1;
  }
  let hanging = 0;
  if (outcome === "hanging") [hanging, points[us]] = [q.hanging + points[us], 0];
  else points[taker] += q.hanging;
  const total = pair((team) => q.score[team] + points[team]);
  const leader = TEAMS.find((team) => total[team] >= 151 && total[team] > total[OTHER[team]]);
  return { outcome, points, hanging, score: total, winner: leader && !q.capot ? leader : "none" };
}

// ---- What the six use. Delete it once they call your program. ----

function pair(figure) {
  return { NS: figure("NS"), EW: figure("EW") };
}

function seatAfter(seat, places) {
  return SEATS[(SEATS.indexOf(seat) + places) % 4];
}

function worth(contract, card) {
  const [jack, nine] = isTrump(contract, card) ? [20, 14] : [2, 0];
  return { J: jack, 9: nine, A: 11, T: 10, K: 4, Q: 3 }[card[0]] ?? 0;
}

function isTrump(contract, card) {
  return contract === "all-trumps" || card[1] === TRUMP_SUIT[contract];
}

function beats(contract, card, best) {
  if (card[1] !== best[1]) return card[1] === TRUMP_SUIT[contract];
  const order = isTrump(contract, card) ? "78QKTA9J" : "789JQKTA";
  return order.indexOf(card[0]) > order.indexOf(best[0]);
}

function winning(contract, trick) {
  return trick.reduce((best, play) => (beats(contract, play.card, best.card) ? play : best));
}

// `power` ranks them: a four first, then by points, by the top card and by trumps.
function declarations(contract, hand) {
  const found = Object.entries({ J: 200, 9: 150, A: 100, T: 100, K: 100, Q: 100 })
    .filter(([rank]) => SUITS.every((suit) => hand.includes(rank + suit)))
    .map(([, points]) => ({ points, power: 100000 + points }));
  for (const suit of SUITS) {
    let length = 0;
    [...RANKS, "-"].forEach((rank, place) => {
      const isHeld = hand.includes(rank + suit);
      if (!isHeld && length >= 3) {
        const points = { 3: 20, 4: 50 }[length] ?? 100;
        found.push({ points, power: 100 * points + 2 * place + (suit === TRUMP_SUIT[contract]) });
      }
      length = isHeld ? length + 1 : 0;
    });
  }
  return found;
}

// ---- The protocol: one JSON object a line. Keep this. ----

function answer(q) {
  const functions = { calls: legalCalls, cards: legalCards, trick: trickWinner, bonuses, score };
  if (q.type === "hello") return GREETING;
  return { ...functions, deal: dealSoFar }[q.type]?.(q) ?? {};
}

if (globalThis.standIn) {
  globalThis.standIn.ask = answer; // stateful_adapter.js borrows these rules
} else {
  import("node:readline").then((readline) => {
    readline
      .createInterface({ input: process.stdin })
      .on("line", (line) => console.log(JSON.stringify(answer(JSON.parse(line)))));
  });
}
