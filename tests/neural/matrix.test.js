import assert from "node:assert/strict";
import { test } from "node:test";

import { seededRandom } from "../../benchmarks/aids/typos.js";
import { Matrix } from "../../web/neural/matrix.js";

const random = seededRandom(1);
const WEIGHTS = { any: () => random(255) - 127, highest: () => 127, lowest: () => -127 };
const FACTORS = { any: () => random(2001) / 100 - 10, equal: () => 0.3, zero: () => 0 };

for (const [weights, weight] of Object.entries(WEIGHTS)) {
  for (const [factors, factor] of Object.entries(FACTORS)) {
    test(`rows that share numbers multiply as plain ones: ${weights} weights, ${factors} factors`, () => {
      for (const [rows, columns] of [
        [1, 1],
        [7, 24],
        [8, 192],
        [21, 640],
      ]) {
        const plain = Array.from({ length: rows }, () => Int8Array.from({ length: columns }, weight));
        const vector = Float64Array.from({ length: columns }, factor);
        const matrix = new Matrix(rows, columns);
        plain.forEach((values, row) => matrix.setRow(row, values, row + 1));
        const sums = new Float64Array(rows).fill(1);
        matrix.addProduct(vector, sums);
        const greatest = 127 * vector.reduce((sum, value) => sum + Math.abs(value), 0);
        plain.forEach((values, row) => {
          const product = vector.reduce((sum, value, column) => sum + value * values[column], 0);
          assert.ok(Math.abs((sums[row] - 1) / (row + 1) - product) <= greatest / 200);
          assert.deepEqual(
            matrix.sumOfRows([row]),
            Float64Array.from(values, (value) => value * (row + 1)),
          );
        });
      }
    });
  }
}
