# Revenue per hour, in Beam SQL.
#   cd examples/jobs && ../../tidemark run hourly-revenue-sql.yaml
pipeline:
  type: chain
  transforms:
    - type: ReadFromCsv
      config:
        path: data/clicks.csv
    - type: Sql
      config:
        query: >
          SELECT TUMBLE_START(`at`, INTERVAL '1' HOUR) AS since,
                 COUNT(*) AS purchases,
                 SUM(price) AS revenue
          FROM PCOLLECTION
          WHERE action = 'buy'
          GROUP BY TUMBLE(`at`, INTERVAL '1' HOUR)
    - type: WriteToStdout
