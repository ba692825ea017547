pipeline:
  type: chain
  transforms:
    - type: ReadFromCsv
      config:
        path: src/test/resources/beam-yaml/orders.csv
    - type: Combine
      config:
        group_by: product
        combine:
          quantity: sum
          orders: {value: id, fn: count}
          cheapest: {value: price, fn: min}
          last_customer: {value: customer, fn: max}
          mean_quantity: {value: quantity, fn: {type: mean}}
    - type: LogForTesting
