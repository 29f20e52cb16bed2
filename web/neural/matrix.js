/**
 * A matrix of bytes with a scale for each row, and the two products that the network needs.
 *
 * JavaScript has no SIMD, so two rows share each number, and one multiplication serves both:
 *
 *     sum of (even + odd * LANE) * factor  =  sum of even * factor  +  LANE * sum of odd * factor
 *
 * With whole factors that are small enough, the first sum stays under LANE / 2, and rounding parts the two.
 */

const LANE = 2 ** 24;
/** The most that the factors' sizes may add up to. Rounding to it is far finer than the weights are. */
const MOST_FACTORS = LANE / 2 / 128;
const PAIRS_AT_ONCE = 4;

export class Matrix {
  #pairs;
  #steps;

  /**
   * @param {number} rows
   * @param {number} columns
   */
  constructor(rows, columns) {
    this.rows = rows;
    this.columns = columns;
    this.#pairs = new Int32Array(Math.ceil(rows / 2 / PAIRS_AT_ONCE) * PAIRS_AT_ONCE * columns);
    this.#steps = new Float64Array(rows);
  }

  /**
   * Once for each row.
   * @param {number} row
   * @param {Int8Array} values From -127 to 127.
   * @param {number} step What a value of 1 stands for.
   */
  setRow(row, values, step) {
    const start = (row >> 1) * this.columns;
    const lane = row % 2 ? LANE : 1;
    for (let column = 0; column < values.length; column++)
      this.#pairs[start + column] += values[column] * lane;
    this.#steps[row] = step;
  }

  /**
   * sums += matrix × vector
   * @param {Float64Array} vector
   * @param {Float64Array} sums
   */
  addProduct(vector, sums) {
    const { rows, columns } = this;
    const pairs = this.#pairs;
    const unit = vector.reduce((sum, value) => sum + Math.abs(value), 0) / (MOST_FACTORS - columns) || 1;
    const factors = vector.map((value) => Math.round(value / unit));
    const totals = new Float64Array(pairs.length / columns);
    // Four pairs at a time share each load of a factor, and their additions need not wait for each other.
    for (let pair = 0; pair < totals.length; pair += PAIRS_AT_ONCE) {
      const start = pair * columns;
      let [first, second, third, fourth] = [0, 0, 0, 0];
      for (let column = 0; column < columns; column++) {
        const factor = factors[column];
        const at = (start + column) | 0;
        first += pairs[at] * factor;
        second += pairs[(at + columns) | 0] * factor;
        third += pairs[(at + 2 * columns) | 0] * factor;
        fourth += pairs[(at + 3 * columns) | 0] * factor;
      }
      totals[pair] = first;
      totals[pair + 1] = second;
      totals[pair + 2] = third;
      totals[pair + 3] = fourth;
    }
    for (let row = 0; row < rows; row++) sums[row] += partOf(totals[row >> 1], row) * unit * this.#steps[row];
  }

  /**
   * @param {Iterable<number>} rows
   */
  sumOfRows(rows) {
    const { columns } = this;
    const sums = new Float64Array(columns);
    for (const row of rows) {
      const start = (row >> 1) * columns;
      for (let column = 0; column < columns; column++)
        sums[column] += partOf(this.#pairs[start + column], row) * this.#steps[row];
    }
    return sums;
  }
}

/**
 * One row's part of a number that it shares.
 * @param {number} shared
 * @param {number} row
 */
function partOf(shared, row) {
  const odd = Math.round(shared / LANE);
  return row % 2 ? odd : shared - odd * LANE;
}
