# Joins purchases to their buyers, and keeps the purchases of unknown buyers too.
#   cd examples/jobs && ../../tidemark run purchases-by-country.yaml
pipeline:
  transforms:
    - type: ReadFromCsv
      name: Clicks
      config:
        path: data/clicks.csv
    - type: ReadFromCsv
      name: Users
      config:
        path: data/users.csv
    - type: Filter
      name: Purchases
      input: Clicks
      config:
        keep: action == "buy"
    - type: Join
      input:
        purchase: Purchases
        buyer: Users
      config:
        type: left
        equalities: user
        fields:
          purchase: [user, product, price]
          buyer: [country]
    - type: WriteToStdout
      input: Join
