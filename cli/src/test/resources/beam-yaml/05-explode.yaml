pipeline:
  transforms:
    - type: Create
      config:
        elements:
          - {shop: north, sizes: [s, m], colours: [red, blue]}
          - {shop: south, sizes: [l], colours: [green]}
    - type: Explode
      name: Crossed
      input: Create
      config:
        fields: [sizes, colours]
        cross_product: true
    - type: Explode
      name: Zipped
      input: Create
      config:
        fields: [sizes, colours]
        cross_product: false
    - type: LogForTesting
      input: [Crossed, Zipped]
