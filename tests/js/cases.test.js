// What input comes to when the network is slow or cut, case by case.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Seat, SERVER } from "./seat.js";
import { World } from "./world.js";

async function deal(game, seed, more = {}, preferences = {}) {
  const world = new World(SERVER);
  return [await Seat.deal(world, { game, seed, ...more }, preferences), world];
}

const said = (seat) =>
  seat.refusals.map(({ message, outcome }) => [message, outcome ?? []].flat().join(" "));

test("offline, Undo removes the last waiting move, and the later ones are kept", async () => {
  for (const autoplay of ["off", "safe"]) {
    const [seat, world] = await deal("freecell", 1, { autoplay });
    world.network = "cut";
    ["6C", "8H", "4H", "JS"].forEach((card, cell) => seat.drag(card, `c${cell + 1}`));
    seat.drag("AD", "f1");
    assert.deepEqual(seat.piles.f2, ["AD"]);
    await world.pass(500);
    seat.press("undo");
    seat.drag("8H", "t2");
    assert.deepEqual(
      [seat.piles.c4, seat.piles.t2.at(-1), seat.queue.moves.length],
      [["JS"], "8H", 5],
    );
    await seat.settle();
    assert.deepEqual(await seat.log(), ["6C-c1", "8H-c2", "4H-c3", "JS-c4", "8H-t2"]);
    assert.deepEqual(said(seat), []);
  }
});

const CUTS = [{ network: "cut" }, { network: "dead" }, { latency: 1500 }, { loss: 1 }];

test("autoplay waits until the moves that were made without it are stored", async () => {
  const stretch = "JC-t2 6H-t7 QS-t6 5S-t7 4S-t8 5H-t5 3H-t5 2S-f JD-t6 TS-t6".split(" ");
  for (const conditions of CUTS) {
    const [seat, world] = await deal("freecell", 3, { autoplay: "safe" });
    const opening = ["9H-c1", "4S-c2", "TD-t7"];
    await seat.arrange(opening);
    Object.assign(world, conditions);
    await seat.dragAll(stretch);
    await seat.settle();
    assert.deepEqual([await seat.log(), said(seat)], [[...opening, ...stretch], []]);
  }
});

test("no card comes down from a foundation that it was never seen on", async () => {
  for (const conditions of CUTS) {
    for (const reloads of [false, true]) {
      const [seat, world] = await deal("klondike", 264, { autoplay: "safe" });
      Object.assign(world, conditions);
      await seat.dragAll(["draw", "2S-t2"]);
      if (reloads) await world.pass(800).then(() => seat.load());
      await seat.settle();
      assert.deepEqual(await seat.record(), ["draw", "2S-t2", "AS-f*", "2S-f*"]);
    }
  }
});

test("a move that is undone offline never reaches the server, unless it is redone", async () => {
  const [seat, world] = await deal("klondike", 28);
  world.network = "cut";
  seat.press("turn", "turn");
  await world.pass(3000);
  seat.press("undo", "undo", "redo");
  await seat.settle();
  assert.deepEqual(await seat.log(), ["draw"]);
});

test("a move that may have arrived is undone on the server too", async () => {
  const [seat, world] = await deal("klondike", 28);
  const dealt = seat.piles;
  world.loss = 1;
  seat.press("turn");
  await world.pass(100);
  seat.press("undo");
  assert.deepEqual(seat.piles, dealt);
  await seat.settle();
  assert.deepEqual(await seat.log(), ["draw", "undo"]);
});

test("a drop that can never be legal is refused at once, and the rest is stored", async () => {
  for (const conditions of CUTS) {
    const [seat, world] = await deal("klondike", 28);
    Object.assign(world, conditions);
    await seat.dragAll(["draw", "7H-t3", "AD-f"]);
    assert.deepEqual([seat.piles.t1, said(seat)], [["7H"], ["The 7♥ cannot go there."]]);
    await seat.settle();
    assert.deepEqual(await seat.log(), ["draw", "AD-f"]);
  }
});

test("of the moves that a page left, a slip goes back with only those that need it", async () => {
  const [seat, world] = await deal("freecell", 1);
  const drop = (move, onto) => ({ move, target: move.split("-")[1], onto });
  const queue = [
    drop("6C-c1", ""),
    drop("8H-t1", "6S"),
    drop("8H-t2", "9C"),
    drop("4H-t4", "6H"),
    drop("3D-t4", "4H"),
    drop("6S-c2", ""),
  ];
  world.storage.set(`patience:unsent:${seat.id}`, JSON.stringify({ version: 0, queue }));
  await seat.load();
  await seat.settle();
  assert.deepEqual(await seat.log(), ["6C-c1", "8H-t2", "6S-c2"]);
  assert.deepEqual(said(seat), ["The 8♥ cannot go there. 3 moves went back."]);
});

test("taps and keys select and place behind a waiting move", async () => {
  for (const conditions of CUTS) {
    const [seat, world] = await deal("freecell", 1);
    Object.assign(world, conditions);
    for (const each of ["6C", "8H", "t2"]) seat.tap(each);
    for (const held of [seat.held("8H"), { pile: "c4", card: "" }]) {
      seat.interpreter.preferences.one_tap = false;
      seat.input.enter({ kind: "tap", ...held, again: false, at: null });
    }
    assert.deepEqual([seat.piles.c1, seat.piles.c4, said(seat)], [["6C"], ["8H"], []]);
    await seat.settle();
    assert.deepEqual(await seat.log(), ["6C-c1", "8H-t2", "8H-c4"]);
  }
});

test("moves that another page of this browser has sent are no news", async () => {
  const [seat, world] = await deal("klondike", 28);
  world.network = "cut";
  await seat.dragAll(["AD-f", "draw", "2H-t7"]);
  for (const [version, move] of ["AD-f", "draw"].entries()) {
    await world.json("POST", `/api/games/${seat.id}/moves`, { move, version });
  }
  await seat.settle();
  assert.deepEqual([await seat.log(), said(seat)], [["AD-f", "draw", "2H-t7"], []]);
});

test("Poker places no card that was not seen", async () => {
  for (const conditions of [{ network: "cut" }, { latency: 900 }]) {
    const [seat, world] = await deal("poker", 15);
    Object.assign(world, conditions);
    for (let taps = 0; taps < 4; taps++) {
      seat.tap("t1");
      await world.pass(200);
    }
    await seat.settle();
    assert.deepEqual([await seat.log(), seat.refusals.length], [["9S-t1"], 3]);
  }
});

test("a redeal waits a moment for its outcome, and Undo takes it back", async () => {
  const [seat, world] = await deal("cruel", 1);
  world.latency = 600;
  seat.tap("2S");
  seat.press("turn", "undo", "turn");
  assert.equal(seat.input.waiting.length, 1);
  await seat.settle();
  assert.deepEqual([await seat.log(), said(seat)], [["2S-f", "redeal"], []]);
});

test("quick taps on the stock all count, also round the end of it", async () => {
  const [seat, world] = await deal("klondike", 28);
  world.latency = 500;
  seat.press(...Array(27).fill("turn"));
  assert.deepEqual([seat.piles.s.length, seat.piles.w.length], [22, 2]);
  await seat.settle();
  assert.deepEqual(await seat.log(), [...Array(24).fill("draw"), "redeal", "draw", "draw"]);
});

test("offline, a redeal that cannot be foreseen is refused and forgotten", async () => {
  const [vegas, world] = await deal("klondike", 28, { options: { draw: "3", passes: "3" } });
  await vegas.arrange(Array(7).fill("draw"));
  world.network = "cut";
  vegas.press("turn", "turn", "turn");
  await world.pass(100);
  await vegas.settle();
  assert.deepEqual([await vegas.log(), vegas.refusals.length], [Array(8).fill("draw"), 2]);

  const [cruel, its] = await deal("cruel", 1);
  its.network = "cut";
  cruel.drag("2S", "f4");
  await its.pass(100);
  cruel.press("turn");
  await cruel.settle();
  assert.deepEqual([await cruel.log(), said(cruel)], [["2S-f"], ["That cannot be done offline."]]);
});

test("Undo after a reload shows at once, or is refused if the cut came first", async () => {
  for (const cutAfter of [100, 0]) {
    const [seat, world] = await deal("klondike", 28);
    const dealt = seat.piles;
    if (!cutAfter) world.network = "cut";
    await seat.arrange(["AD-f"]);
    await world.pass(cutAfter);
    world.network = "cut";
    seat.press("undo");
    if (cutAfter) assert.deepEqual(seat.piles, dealt);
    await world.pass(100);
    await seat.settle();
    assert.deepEqual(
      [await seat.log(), seat.refusals.length],
      cutAfter ? [["AD-f", "undo"], 0] : [["AD-f"], 1],
    );
  }
});

test("a stranger's answer loses no move", async () => {
  const [seat, world] = await deal("klondike", 28);
  world.network = "portal";
  seat.press("turn", "turn");
  await world.pass(120_000);
  assert.deepEqual([seat.session.isOffline, seat.queue.moves.length], [true, 2]);
  await seat.settle();
  assert.deepEqual([await seat.log(), seat.session.isOffline], [["draw", "draw"], false]);
});

test("giving up is never kept for later", async () => {
  const [seat, world] = await deal("klondike", 28);
  world.network = "dead";
  const refused = assert.rejects(seat.session.end(true), /cannot be reached/);
  await world.pass(100);
  await refused;
  await seat.settle();
  assert.deepEqual(await seat.log(), []);
});

test("what the first release left waiting is still sent", async () => {
  const tap = (pile, card, at) => ({ gesture: { kind: "tap", pile, card, again: false, at } });
  const undo = { gesture: { kind: "command", move: "undo" } };
  const queue = [
    { gesture: { kind: "drop", pile: "t6", card: "3D", onto: ["c1"] }, move: "3D-c1" },
    tap("t1", "6S", 1000),
    tap("c3", "", 1500),
    { gesture: { kind: "drop", pile: "t2", card: "9C", onto: ["t3"] } },
    undo,
    { gesture: { kind: "drop", pile: "t6", card: "2C", onto: ["f1", "c2"] }, restored: true },
    undo,
  ];
  for (const arrived of [[], ["3D-c1"]]) {
    const [seat, world] = await deal("freecell", 1);
    world.storage.set(`patience:unsent:${seat.id}`, JSON.stringify({ version: 0, queue }));
    await seat.arrange(arrived);
    seat.press("undo");
    await seat.settle();
    assert.deepEqual(await seat.log(), ["3D-c1", "6S-c3", "2C-c2", "undo"]);
    assert.deepEqual([said(seat), world.storage.size], [["Wait until the game is saved."], 0]);
  }
});

test("in Spider one tap takes the only place of the card's suit, and a key may choose", async () => {
  const options = { suits: "2" };
  const [seat] = await deal("spider", 13, { options });
  seat.input.enter({ kind: "tap", ...seat.held("6S2"), again: false, at: null });
  assert.equal(seat.interpreter.selected.card, "6S2");
  seat.interpreter.forget();
  // The 7 of spades is further left than the 7 of hearts.
  seat.tap("6H3");
  await seat.settle();
  assert.deepEqual(await seat.log(), ["6H3-t7"]);

  const [twoFours] = await deal("spider", 2, { options });
  twoFours.tap("3S2");
  assert.deepEqual([twoFours.interpreter.selected.card, twoFours.queue.moves], ["3S2", []]);
});

/** Spider, with an empty column, and a card that one tap sends onto another. */
async function spiderWithSpace() {
  const { seed, moves, card, space } = JSON.parse(process.env.TABLE_SPIDER);
  const [seat, world] = await deal("spider", seed);
  await seat.arrange(moves);
  return { seat, world, moves, card, space };
}

test("a second tap sends the card to another place, as one move", async () => {
  const { seat, world, moves, card, space } = await spiderWithSpace();
  for (const conditions of [{}, ...CUTS]) {
    const before = seat.queue.game;
    Object.assign(world, { latency: 0 }, conditions);
    seat.tap(card);
    await world.pass(900);
    assert.notEqual(seat.held(card).pile, space);
    seat.tap(space);
    assert.equal(seat.held(card).pile, space);
    await seat.settle();
    const { version, score, undos, last_move: last } = seat.queue.game;
    assert.deepEqual(
      [version, score, undos, last, said(seat)],
      [before.version + 1, before.score - 1, before.undos, `${card}-${space}`, []],
    );
    seat.press("undo");
    await seat.settle();
  }
  assert.equal((await seat.log()).length, moves.length + 2 * (CUTS.length + 1));

  world.network = "cut";
  seat.tap(card);
  seat.press("turn");
  assert.deepEqual(said(seat), ["Put a card in every empty column before you deal."]);
});

test("a second device follows a move that was replaced", async () => {
  const [seat, world] = await deal("freecell", 1);
  await seat.arrange(["6S-c1"]);
  const body = { move: "6S-c3", version: 0, replaces: "6S-c1" };
  const [old, amended] = [
    seat.queue.game,
    await world.json("POST", `/api/games/${seat.id}/moves`, body),
  ];
  for (const pushed of [amended, old]) {
    seat.session.receive(pushed);
    await world.pass(100);
    assert.deepEqual(seat.piles, amended.piles);
  }
});

test("a tap follows the hint that is showing", async () => {
  const [seat] = await deal("freecell", 1);
  await seat.arrange(["6C-c1"]);
  // Its obvious place is the 9 of clubs.
  seat.interpreter.hinted = "8H-c3";
  seat.tap("8H");
  seat.tap("c3");
  await seat.settle();
  assert.deepEqual(await seat.log(), ["6C-c1", "8H-c3"]);
});

test("a double click deals one row, but draws two cards", async () => {
  for (const [game, draws] of [["spider", 1], ["klondike", 2]]) {
    const [seat] = await deal(game, 1);
    for (const again of [false, true]) seat.input.enter({ kind: "turn", again });
    await seat.settle();
    assert.deepEqual(await seat.log(), Array(draws).fill("draw"));
  }
});

test("a game is not given up before the moves that a page left are stored", async () => {
  const [seat, world] = await deal("klondike", 264, { autoplay: "safe" });
  world.latency = 1500;
  await seat.dragAll(["draw", "2S-t2"]);
  await world.pass(800);
  await seat.load();
  void seat.session.end(true);
  await seat.settle();
  assert.deepEqual(await seat.log(), ["draw", "2S-t2", "resign"]);
});

test("a table that cannot replace a move undoes it instead", async () => {
  const [seat, world] = await deal("freecell", 1);
  const { transport } = seat.session;
  const send = transport.move.bind(transport);
  transport.move = (move, version) => send(move, version);
  seat.tap("6S");
  await world.pass(100);
  seat.tap("c3");
  await seat.settle();
  assert.deepEqual([await seat.log(), said(seat)], [["6S-c1", "undo", "6S-c3"], []]);
});
