import { DuckDBInstance } from '@duckdb/node-api';

const connection = await (await DuckDBInstance.create()).connect();

export const CSV = `read_csv('${process.argv[2].replaceAll("'", "''")}', header = true)`;
export const query = async (sql) => (await connection.runAndReadAll(sql)).getRows();
export const answer = (fields) => console.log(JSON.stringify(fields));

/** Loads the file as the table `people`, and returns its number of rows. */
export async function load() {
  const [[rows]] = await query(`CREATE TABLE people AS FROM ${CSV}`);
  return Number(rows);
}
