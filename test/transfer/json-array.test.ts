import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { itemsOf } from '../../src/support/json-array.js';
import { Dice } from '../support/dice.js';

async function read(text: string, pieceBytes: () => number, mostItemBytes = 10_000) {
  const [bytes, pieces, items] = [Buffer.from(text), [] as Buffer[], [] as unknown[]];
  for (let at = 0; at < bytes.length;) pieces.push(bytes.subarray(at, (at += pieceBytes())));
  for await (const some of itemsOf(Readable.from(pieces), mostItemBytes)) items.push(...some);
  return items;
}

function valueOf(dice: Dice, depth: number): unknown {
  const some = <Item>(make: () => Item) => Array.from({ length: dice.below(4) }, make);
  const text = () => some(() => dice.pick([...'"\\,[]{} é😀\n'])).join('');
  if (depth === 0 || dice.chance(0.3)) return dice.pick([text(), null, -1.5, true]);
  const inner = () => valueOf(dice, depth - 1);
  return dice.chance(0.5) ? some(inner) : Object.fromEntries(some(() => [text(), inner()]));
}

test('any array, cut anywhere, gives its items', async () => {
  for (let seed = 0; seed < 500; seed++) {
    const dice = new Dice(seed);
    const items = Array.from({ length: dice.below(6) }, () => valueOf(dice, 3));
    const text = ` ${JSON.stringify(items, undefined, dice.below(3))}\n`;
    expect(await read(text, () => dice.between(1, 30)), `seed ${seed}`).toEqual(items);
  }
});

test.each([
  '',
  '{"a":[1]}',
  '"[1]"',
  '[1,2',
  '[1,]',
  '[,1]',
  '[1,,2]',
  '[1}',
  '[1][2]',
  '[1] x',
  '[{"a":1]]',
  '[nope]',
])('%j is refused, however it is cut', async (text) => {
  for (const size of [1, 2, 3, 100]) await expect(read(text, () => size)).rejects.toThrow();
});

test('an item is bounded, and the array is not', async () => {
  expect(await read(JSON.stringify(Array(1000).fill('abc')), () => 4, 20)).toHaveLength(1000);
  await expect(read(JSON.stringify(['x'.repeat(50)]), () => 4, 20)).rejects.toThrow('more than 20 bytes');
});
