// Holds what the table looks up to what the rules say, in the positions that test_fits.py pipes in.

import assert from "node:assert/strict";
import { json } from "node:stream/consumers";

import { cardsOf, FACE_DOWN } from "../../static/js/board/names.js";
import { choicesOf, turnRefusal } from "../../static/js/table/choices.js";
import { after } from "../../static/js/table/forecast.js";

const plain = ({ move, target, obvious }) => `${move.split("+").sort()} ${target} ${obvious}`;

for (const { name, traits, views } of await json(process.stdin)) {
  for (const told of views) {
    const untold = { ...told, effects: undefined };
    const where = `${name} ${JSON.stringify(told.piles)}`;
    for (const card of Object.values(told.piles).flat().filter((each) => each !== FACE_DOWN)) {
      const [legal, fitting] = [told, untold].map((each) => choicesOf(each, traits, card));
      assert.deepEqual(fitting.map(plain).sort(), legal.map(plain).sort(), `${card} in ${where}`);
      for (const choice of fitting.filter(({ move }) => cardsOf(move).length === 1)) {
        const [foreseen, guessed] = [told, untold].map((each) => after(each, traits, choice).piles);
        assert.deepEqual(guessed, foreseen, `${choice.move} in ${where}`);
      }
    }
    const mayDraw = traits.draw.length > 0 && !turnRefusal(untold, traits, "draw");
    assert.equal(mayDraw, "draw" in told.effects, `draw in ${where}`);
  }
}
