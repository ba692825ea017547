pipeline:
  transforms:
    - type: chain
      name: Lines
      transforms:
        - type: ReadFromText
          config:
            path: src/test/resources/beam-yaml/tides.txt
        - type: MapToFields
          config:
            fields: {text: line, one: 1}
    - type: composite
      name: Tally
      input: Lines
      output: Combine
      transforms:
        - type: Combine
          input: input
          config:
            group_by: [text]
            combine:
              times: {value: one, fn: sum}
              ones: {value: one, fn: group}
    - type: LogForTesting
      input: Tally
