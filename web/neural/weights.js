/** Fetches and unpacks a network's files. Written by lafz/neural/weights.py. */

import { breathe, gunzip } from "../engine/files.js";
import { Matrix } from "./matrix.js";

/**
 * @import { FetchFile, File } from "../engine/files.js"
 * @typedef {Header & Record<"input" | "recurrent" | "projection" | "table", Matrix>} Weights
 */

/**
 * @typedef {object} Header
 * @property {number} units Of the LSTM.
 * @property {number} width Of an embedding.
 * @property {number} vocabulary How many word ids there are.
 * @property {string[]} pieces
 * @property {number[]} gateBias
 * @property {number[]} projectionBias
 */

const ROWS_AT_A_TIME = 128;

/**
 * @param {Record<string, any>} files The `neural` part of a model's entry.
 * @param {FetchFile} fetchFile
 * @returns {Promise<Weights>}
 */
export async function fetchWeights(files, fetchFile) {
  /** @param {File} file */
  const read = async (file) => gunzip(await fetchFile(file));
  /** @type {Header} */
  const header = JSON.parse(new TextDecoder().decode(await read(files.header)));
  /** @type {(shards: File[], columns: number) => Promise<Matrix>} */
  const matrix = async (shards, columns) => joinShards(await Promise.all(shards.map(read)), columns);
  return {
    ...header,
    input: await matrix(files.input, header.width),
    recurrent: await matrix(files.recurrent, header.units),
    projection: await matrix(files.projection, header.units),
    table: await matrix(files.table, header.width),
  };
}

/**
 * @param {Uint8Array[]} shards Each holds a byte for the step of each of its rows, and then the rows.
 * @param {number} columns
 */
async function joinShards(shards, columns) {
  const matrix = new Matrix(
    shards.reduce((bytes, shard) => bytes + shard.length, 0) / (columns + 1),
    columns,
  );
  let first = 0;
  for (const shard of shards) {
    const rows = shard.length / (columns + 1);
    const values = new Int8Array(shard.subarray(rows));
    for (let row = 0; row < rows; row++) {
      matrix.setRow(first + row, values.subarray(row * columns, (row + 1) * columns), 2 ** (-shard[row] / 8));
      if (row % ROWS_AT_A_TIME === 0) await breathe();
    }
    first += rows;
  }
  return matrix;
}
