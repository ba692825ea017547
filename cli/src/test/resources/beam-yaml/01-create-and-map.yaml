pipeline:
  type: chain
  transforms:
    - type: Create
      config:
        elements:
          - {name: ada, age: 36, home: {city: London, zip: N1}, scores: [1, 2]}
          - {name: bo, age: 17, home: {city: Oslo, zip: "0150"}, scores: [3]}
    - type: MapToFields
      config:
        append: true
        drop: age
        fields:
          years: age
          adult: age > 17
          source: '"survey"'
          version: 2
          weight: 0.5
    - type: LogForTesting
