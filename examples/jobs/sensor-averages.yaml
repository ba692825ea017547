# Each sensor's mean per minute: early after every two readings, on time when the watermark passes,
# and again for each reading that is up to five minutes late. Add --explain to watch it happen.
#   cd examples/jobs && ../../tidemark run sensor-averages.yaml
pipeline:
  type: chain
  transforms:
    - type: ReadFromCsv
      config:
        path: data/readings.csv
        time: at
        watermark_delay: 10s
        batch_rows: 1
    - type: WindowInto
      windowing:
        type: fixed
        size: 1m
        trigger:
          after_watermark:
            early: {after_count: 2}
            late: {after_count: 1}
        allowed_lateness: 5m
        accumulation: accumulating
    - type: Combine
      name: Averages
      config:
        group_by: sensor
        combine:
          readings: count
          celsius: mean
    - type: ExtractWindowingInfo
      config:
        fields: {minute: window_start, pane: pane_timing}
    - type: WriteToStdout
