# The taxi job as a job file. Run it in a directory that holds taxis.csv.
pipeline:
  type: chain
  transforms:
    - type: ReadFromFiles
      config:
        path: taxis.csv
        time: pickup
    - type: Aggregate
      config:
        group_by: pickup_borough
        aggregates: [count, "sum:fare"]
        window: fixed:1h
    - type: WriteToFiles
      config:
        path: result.csv
