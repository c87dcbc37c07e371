"""Runs the queries that sql-engines.mjs lists on Spark in local mode, and saves each result as a folder of CSV."""

import json
import sys

from pyspark.sql import SparkSession

with open(sys.argv[1], encoding="utf-8") as file:
    runs = json.load(file)

spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.ui.enabled", "false")
    .config("spark.ui.showConsoleProgress", "false")
    # Several parts, as a large result has.
    .config("spark.sql.shuffle.partitions", "3")
    .config("spark.sql.adaptive.enabled", "false")
    .getOrCreate()
)
spark.sparkContext.setLogLevel("ERROR")
try:
    for run in runs:
        fields = range(len(run["names"]))
        rows = spark.read.schema(", ".join(f"_{at} STRING" for at in fields)).json(run["input"])
        typed = rows.selectExpr(*(f"CAST(_{at} AS {run['types'][at]})" for at in fields))
        typed.toDF(*run["names"]).createOrReplaceTempView(run["table"])
        spark.sql(run["query"]).write.csv(run["output"], header=True, escape='"')
    print(spark.version)
finally:
    spark.stop()
