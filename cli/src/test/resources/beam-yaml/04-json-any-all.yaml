pipeline:
  type: chain
  transforms:
    - type: ReadFromJson
      config:
        path: src/test/resources/beam-yaml/posts.json
    - type: Combine
      config:
        group_by: user
        combine:
          likes: sum
          any_public: {value: public, fn: any}
          all_public: {value: public, fn: all}
    - type: LogForTesting
