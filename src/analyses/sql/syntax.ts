/** The few types and functions that the dialects spell differently. */
export interface Syntax {
  text: string;
  double: string;
  whole: string;
  /** A type that takes a number of any size without an error. */
  anyNumber: string;
  matches(text: string, pattern: string): string;
  isText(column: string): string;
}

export const SYNTAX: Record<SqlDialect, Syntax> = {
  spark: {
    text: 'STRING',
    double: 'DOUBLE',
    whole: 'BIGINT',
    anyNumber: 'DOUBLE',
    matches: (text, pattern) => `${text} RLIKE ${pattern}`,
    isText: (column) => `TYPEOF(${column}) RLIKE 'string|char'`,
  },
  duckdb: {
    text: 'VARCHAR',
    double: 'DOUBLE',
    whole: 'BIGINT',
    anyNumber: 'DOUBLE',
    matches: (text, pattern) => `REGEXP_MATCHES(${text}, ${pattern})`,
    isText: (column) => `TYPEOF(${column}) = 'VARCHAR'`,
  },
  postgres: {
    text: 'TEXT',
    double: 'DOUBLE PRECISION',
    whole: 'BIGINT',
    anyNumber: 'NUMERIC',
    matches: (text, pattern) => `${text} ~ ${pattern}`,
    isText: (column) => `CAST(PG_TYPEOF(${column}) AS TEXT) ~ 'text|char'`,
  },
  bigquery: {
    text: 'STRING',
    double: 'FLOAT64',
    whole: 'INT64',
    anyNumber: 'FLOAT64',
    matches: (text, pattern) => `REGEXP_CONTAINS(${text}, ${pattern})`,
    isText: (column) => `TYPEOF(${column}) = 'STRING'`,
  },
};

export const SQL_DIALECTS = ['spark', 'duckdb', 'postgres', 'bigquery'] as const;
export type SqlDialect = (typeof SQL_DIALECTS)[number];

export const DIALECT_NAMES: Record<SqlDialect, string> = {
  spark: 'Spark',
  duckdb: 'DuckDB',
  postgres: 'PostgreSQL',
  bigquery: 'BigQuery',
};
