import { expect, onTestFinished, test } from 'vitest';
import { ScratchFile } from '../../src/support/scratch-file.js';

test('reads give the bytes that were written, across blocks, at the end and while the file grows', () => {
  const file = new ScratchFile();
  onTestFinished(() => file.close());
  const whole = Buffer.from(Uint32Array.from({ length: 750_000 }, (_, index) => index).buffer);
  for (const size of [0, 100, 150, 8192, 9000, whole.length]) {
    file.append(whole.subarray(file.size, size));
    for (const position of [0, 90, 8100, 8192, 2 ** 21 + 90, 90, Math.max(0, size - 10), size + 5]) {
      for (const length of [0, 40, 400, 20_000]) {
        const wanted = whole.subarray(0, size).subarray(position, position + length);
        expect(file.read(position, length).equals(wanted), `${length} at ${position} of ${size}`).toBe(true);
      }
    }
  }
});
