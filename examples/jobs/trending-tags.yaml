# The tags that were used more than once in the last ten minutes, every five minutes.
#   cd examples/jobs && ../../tidemark run trending-tags.yaml
pipeline:
  type: chain
  transforms:
    - type: ReadFromJson
      config:
        path: data/posts.jsonl
        time: at
    - type: MapToFields
      config:
        language: java
        fields:
          tag: text.toLowerCase().split("[^#\\w]+")
    - type: Explode
      config:
        fields: tag
    - type: Filter
      name: TagsOnly
      config:
        language: java
        keep: tag.startsWith("#")
    - type: Aggregate
      name: Uses
      config:
        window: sliding:10m/5m
        group_by: tag
    - type: Filter
      name: Trending
      config:
        keep: count > 1
    - type: WriteToStdout
