import { expect, onTestFinished, test } from 'vitest';
import { ScratchFile } from '../../src/support/scratch-file.js';
import { Dice } from '../support/dice.js';

test('reads give the bytes that were written, across blocks, at the end and while the file grows', () => {
  const file = new ScratchFile();
  onTestFinished(() => file.close());
  const whole = Buffer.from(Uint32Array.from({ length: 750_000 }, (_, index) => index).buffer);
  for (const size of [0, 100, 150, 8192, 9000, 70_000, 70_100, whole.length]) {
    file.append(whole.subarray(file.size, size));
    for (const position of [0, 90, 8100, 8192, 2 ** 21 + 90, 90, Math.max(0, size - 10), size + 5]) {
      for (const length of [0, 40, 400, 20_000]) {
        const wanted = whole.subarray(0, size).subarray(position, position + length);
        expect(file.read(position, length).equals(wanted), `${length} at ${position} of ${size}`).toBe(true);
      }
    }
  }
});

test('appends of any size, with no read between them, keep their order', () => {
  const [file, dice] = [new ScratchFile(), new Dice(1)];
  onTestFinished(() => file.close());
  const pieces = Array.from({ length: 250 }, (_, index) =>
    Buffer.alloc(dice.pick([0, 1, 900, 30_000, 65_536, 65_537]), index),
  );
  const starts = pieces.map((piece) => file.append(piece));
  expect(pieces.filter((piece, index) => !file.read(starts[index]!, piece.length).equals(piece))).toEqual([]);
  expect(file.size).toBe(Buffer.concat(pieces).length);
});
