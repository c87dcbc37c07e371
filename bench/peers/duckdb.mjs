import { DuckDBInstance } from '@duckdb/node-api';

const connection = await (await DuckDBInstance.create()).connect();

const path = `'${process.argv[2].replaceAll("'", "''")}'`;
export const TABLE = path.endsWith(".parquet'")
  ? `read_parquet(${path})`
  : `read_csv(${path}, header = true)`;
export const query = async (sql) => (await connection.runAndReadAll(sql)).getRows();
export const answer = (fields) => console.log(JSON.stringify(fields));

/** Loads the file as the table `people`, and returns its number of rows. */
export async function load() {
  const [[rows]] = await query(`CREATE TABLE people AS FROM ${TABLE}`);
  return Number(rows);
}
