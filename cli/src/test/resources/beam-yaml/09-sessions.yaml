pipeline:
  type: chain
  transforms:
    - type: ReadFromCsv
      config:
        path: src/test/resources/beam-yaml/orders.csv
    - type: AssignTimestamps
      config:
        timestamp: at
    - type: WindowInto
      config:
        windowing:
          type: sessions
          gap: 17s
    - type: Combine
      config:
        group_by: customer
        combine:
          quantity: sum
          first: {value: at, fn: min}
          last: {value: at, fn: max}
    - type: LogForTesting
