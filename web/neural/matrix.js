/** A matrix of bytes with a scale for each row, and the two products that the network needs. */

export class Matrix {
  /**
   * @param {Int8Array} values Row after row.
   * @param {Float64Array} steps By row: what a value of 1 stands for.
   */
  constructor(values, steps) {
    this.values = values;
    this.steps = steps;
    this.rows = steps.length;
    this.columns = values.length / steps.length;
  }

  /**
   * sums += matrix × vector
   * @param {Float64Array} vector
   * @param {Float64Array} sums
   */
  addProduct(vector, sums) {
    const { values, steps, rows, columns } = this;
    let row = 0;
    // Four rows at a time share each load from the vector, and their additions need not wait for each other.
    for (; row + 4 <= rows; row += 4) {
      const start = row * columns;
      let [first, second, third, fourth] = [0, 0, 0, 0];
      for (let column = 0; column < columns; column++) {
        const factor = vector[column];
        const at = (start + column) | 0;
        first += values[at] * factor;
        second += values[(at + columns) | 0] * factor;
        third += values[(at + 2 * columns) | 0] * factor;
        fourth += values[(at + 3 * columns) | 0] * factor;
      }
      sums[row] += first * steps[row];
      sums[row + 1] += second * steps[row + 1];
      sums[row + 2] += third * steps[row + 2];
      sums[row + 3] += fourth * steps[row + 3];
    }
    for (; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        sums[row] += values[row * columns + column] * vector[column] * steps[row];
      }
    }
  }

  /**
   * @param {Iterable<number>} rows
   */
  sumOfRows(rows) {
    const { values, steps, columns } = this;
    const sums = new Float64Array(columns);
    for (const row of rows) {
      for (let column = 0; column < columns; column++)
        sums[column] += values[row * columns + column] * steps[row];
    }
    return sums;
  }
}
