pipeline:
  type: chain
  transforms:
    - type: ReadFromKafka
      config:
        bootstrap_servers: ${BROKER}
        topic: ${INPUT}
        format: JSON
        schema:
          type: object
          properties:
            user: {type: string}
            at: {type: string, format: date-time}
            cents: {type: integer}
        time: at
        idle_timeout: 1h
    - type: MapToFields
      config:
        language: java
        fields:
          user: user.toUpperCase()
          cents: cents
    - type: Aggregate
      config:
        window: fixed:10s
        group_by: user
        aggregates: [count, sum:cents]
    - type: WriteToKafka
      config:
        bootstrap_servers: ${BROKER}
        topic: ${OUTPUT}
        format: JSON
