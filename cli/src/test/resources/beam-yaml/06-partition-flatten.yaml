pipeline:
  transforms:
    - type: Flatten
      name: NotBread
      input: [Partition.tea, Partition.rest]
    - type: ReadFromCsv
      config:
        path: src/test/resources/beam-yaml/orders.csv
    - type: Partition
      input: ReadFromCsv
      config:
        by: product
        outputs: [tea, bread]
        unknown_output: rest
    - type: LogForTesting
      input: NotBread
