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
      windowing:
        type: fixed
        size: 20s
        offset: 10s
    - type: Combine
      config:
        group_by: customer
        combine:
          quantity: sum
          first: {value: at, fn: min}
          last: {value: at, fn: max}
    - type: LogForTesting
