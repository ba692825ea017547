pipeline:
  type: chain
  source:
    type: ReadFromCsv
    config:
      path: src/test/resources/beam-yaml/orders.csv
  transforms:
    - type: Filter
      config:
        keep: price > 3.5
    - type: Filter
      config:
        keep: quantity < 4
  sink:
    type: LogForTesting
