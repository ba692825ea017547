pipeline:
  type: chain
  transforms:
    - type: ReadFromCsv
      config:
        path: src/test/resources/beam-yaml/orders.csv
    - type: AssignTimestamps
      config:
        timestamp: at
    - type: Combine
      windowing:
        type: sliding
        size: 0.5m
        period: 10
      config:
        group_by: product
        combine:
          quantity: sum
          first: {value: at, fn: min}
          last: {value: at, fn: max}
    - type: LogForTesting
