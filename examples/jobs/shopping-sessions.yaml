# What each shopper did in one visit. A visit ends after 30 minutes without a click.
#   cd examples/jobs && ../../tidemark run shopping-sessions.yaml
pipeline:
  type: chain
  transforms:
    - type: ReadFromCsv
      config:
        path: data/clicks.csv
        time: at
    - type: Aggregate
      name: Visits
      config:
        window: session:30m
        group_by: user
        aggregates: [count, distinct:product, sum:price]
    - type: WriteToStdout
